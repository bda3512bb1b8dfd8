// Usage, from the root of the checkout: Tests FILE.c, which it writes for a C compiler to check.
using System.Runtime.InteropServices;
using Sunder;

static unsafe class Program
{
    public static void Expect(bool holds, string claim)
    {
        if (!holds) throw new Exception("It is not true that " + claim);
    }

    static void Main(string[] arguments)
    {
        File.WriteAllLines(arguments[0], Layouts.AsC());
        Action[] tests =
        [
            Layouts.EveryFunctionIsBoundAndLinks, Layouts.NothingThatShippedHasMoved, Layouts.UsesOnlyTypesOfNetStandard,
            AShotBreaksAPane, AProxyBreaksAPaneInTheFeed, ErrorsThrowAndAreLogged, TasksRunOnManagedThreads, ConvertsToUnity,
        ];
        foreach (Action test in tests)
        {
            test();
            Console.WriteLine($"passed: {test.Method.Name}");
        }
    }

    static void AShotBreaksAPane()
    {
        using SunderContext context = Api.ContextCreate();
        using SunderWorld world = Api.WorldCreate(context);
        SunderPaneId pane = Api.WorldAddPane(world);
        Expect(Api.WorldContains(world, pane), "the pane is there");

        SunderShotDef shot = SunderShotDef.Default;
        shot.From = new(0.1f, 0.2f, 5);
        Span<SunderShotHit> hits = stackalloc SunderShotHit[4];
        Expect(Api.WorldShoot(world, shot, hits) == 1 && hits[0].Hit.Object.Bits == pane.Bits, "the shot hits the pane");
        Expect(Api.Text(hits[0].Hit.Material) == "glass", "it is of glass");

        Api.WorldStep(world);
        Expect(Api.WorldEvents(world).Any(e => e.Type == SunderEventType.Broke), "it breaks");
        Expect(Api.PanesCracks(world, pane, new SunderCrack[1]) > 1, "a short span still gives the count");
        using SunderFragments meshes = Api.PanesMeshes(world, pane);
        SunderMeshArrays held = SunderMeshArrays.Of(meshes, 0);
        Expect(held.Normals.Length == held.Positions.Length && held.UvSets.Length > 0, "its mesh can be drawn");

        ulong hash = Api.WorldHash(world);
        byte[] saved = Api.WorldSnapshot(world);
        Api.WorldStep(world);
        Api.WorldRestore(world, saved);
        Expect(Api.WorldHash(world) == hash, "a snapshot takes it back");
    }

    static void AProxyBreaksAPaneInTheFeed()
    {
        using SunderContext context = Api.ContextCreate();
        using SunderWorld world = Api.WorldCreate(context);
        Api.FeedsSetUserData(world, Api.WorldAddPane(world), 7);
        SunderChanges changes = Api.WorldChanges(world);
        Expect(changes.InstancesSpan.Length == 1 && changes.InstancesSpan[0].Owner.UserData == 7, "the pane is announced");
        Expect(changes.MeshesSpan[0].Mesh->TriangleCount > 0 && changes.CollidersSpan[0].ShapesSpan.Length == 1, "it has a shape");

        SunderProxyDef def = SunderProxyDef.Default;
        def.Setup = Api.MakeSetup(context, [new SunderShape { Kind = SunderShapeKind.Sphere, Radius = 0.1f }]);
        def.Motion = SunderMotion.Dynamic;
        SunderProxyState ball = new() { Body = Api.WorldAddProxy(world, def), Velocity = new(0, 0, -10) };
        ball.Pose.Position = new(0, 0, 0.11f);
        Api.PhysicsMoveProxies(world, [ball]);
        Api.WorldStep(world);
        Expect(Api.PhysicsTakeProxyImpulses(world).ImpulsesSpan[0].Impulse.Z > 0, "the window slows the ball");
        Expect(Api.WorldChanges(world).MovesSpan.Length > 5, "the shards are placed");
    }

    static void ErrorsThrowAndAreLogged()
    {
        var logged = new List<string>();
        SunderLogHook log = (_, _, message) => logged.Add(Api.Text(message));
        SunderContextDef def = SunderContextDef.Default;
        def.Log = Marshal.GetFunctionPointerForDelegate(log);
        using SunderContext context = Api.ContextCreate(def);
        SunderGlassDef glass = SunderGlassDef.Default;
        glass.Thickness = float.NaN;
        try
        {
            Api.GlassCreate(context, glass);
            Expect(false, "it throws");
        }
        catch (SunderException error)
        {
            Expect(error.Status == SunderStatus.InvalidArgument && error.Message.Contains("thickness"), "it names the cause");
            Expect(logged.Single() == error.Message, "the log hears of it");
        }
        GC.KeepAlive(log);
    }

    static void TasksRunOnManagedThreads()
    {
        int batches = 0;
        SunderRunHook run = (_, count, pointer, taskContext) =>
        {
            Interlocked.Increment(ref batches);
            SunderTask task = Marshal.GetDelegateForFunctionPointer<SunderTask>(pointer);
            Parallel.For(0, 2, worker =>
            {
                for (uint index = (uint)worker; index < count; index += 2) task(taskContext, index, (uint)worker);
            });
        };
        SunderContextDef def = SunderContextDef.Default;
        def.WorkerCount = 2;
        def.Run = Marshal.GetFunctionPointerForDelegate(run);
        using (SunderContext context = Api.ContextCreate(def))
        {
            using SunderFragments pane = Api.GlassRemainder(Api.GlassCreate(context));
            using SunderJob job = Api.ShatterLater(Api.SolidPreparePiece(pane, 0));
            Task.Run(() => Api.JobRun(job)).Wait();
            SunderFragments now = Api.Shatter(Api.SolidPreparePiece(pane, 0));
            Expect(Api.FragmentsBonds(now).SequenceEqual(Api.FragmentsBonds(Api.JobResult(job))), "threads change nothing");
        }
        Expect(batches > 0, "the hook ran tasks");
        GC.KeepAlive(run);
    }

    static void ConvertsToUnity()
    {
        SunderVec3[] spins = [new(1, 2, 3)];
        Api.ConvertVectors(Api.ConventionsNamed("unity"), SunderWay.ToHost, SunderQuantity.AngularVelocity, spins);
        Expect(spins[0].Equals(new SunderVec3(1, -2, -3)), "a spin turns the other way in a mirror");
    }
}
