// Shatters a leaning pyramid, and prints each piece. fracture.cpp and fracture.c print the same.
using System;
using System.Runtime.InteropServices;
using Sunder;

static class Fracture
{
    // Changes with any bit of any position, and with any index.
    static uint Checksum(SunderMeshArrays mesh)
    {
        uint sum = 0;
        foreach (uint bits in MemoryMarshal.Cast<SunderVec3, uint>(mesh.Positions)) sum = 31 * sum + bits;
        foreach (uint index in mesh.Indices) sum = 31 * sum + index;
        return sum;
    }

    static unsafe SunderSolid Pyramid(SunderContext context)
    {
        SunderVec3* positions = stackalloc SunderVec3[]
        {
            new(0, 0, 0), new(2, 0, 0), new(2, 0, 1), new(0, 0, 1), new(0.5f, 3, 0.25f),
        };
        uint* indices = stackalloc uint[] { 0, 1, 2, 0, 2, 3, 1, 0, 4, 2, 1, 4, 3, 2, 4, 0, 3, 4 };
        SunderMesh mesh = SunderMesh.Default;
        mesh.VertexCount = 5;
        mesh.TriangleCount = 6;
        mesh.Positions = positions;
        mesh.Indices = indices;
        return Api.SolidPrepare(context, mesh);
    }

    static void Main()
    {
        using SunderContext context = Api.ContextCreate();
        using SunderSolid solid = Pyramid(context);

        SunderPatternDef pattern = SunderPatternDef.Default;
        pattern.Pieces = 12;
        pattern.Seed = 7;
        using SunderFragments fragments = Api.Shatter(solid, pattern);

        uint number = 0;
        foreach (SunderPiece piece in Api.FragmentsPieces(fragments))
        {
            uint sum = Checksum(SunderMeshArrays.Of(fragments, number++));
            Console.WriteLine(FormattableString.Invariant(
                $"{piece.Mass,10:F6} kg at {piece.Center.X:F6} {piece.Center.Y:F6} {piece.Center.Z:F6}, mesh {sum:x8}"));
        }
    }
}
