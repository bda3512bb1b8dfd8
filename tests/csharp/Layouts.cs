// Compares the binding with the C headers, and both with what earlier versions shipped.
using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Sunder;
using static Program;

static class Layouts
{
    static readonly Assembly Binding = typeof(Api).Assembly;
    static readonly string Headers = string.Concat(Directory.GetFiles("include/sunder/capi").Order().Select(File.ReadAllText));

    static IEnumerable<Match> InHeaders(string pattern) => Regex.Matches(Headers, pattern, RegexOptions.Multiline);
    static Type Bound(string name) => Binding.GetType("Sunder." + name) ?? throw new Exception($"{name} is not bound: run generate.py");
    static string InC(FieldInfo field) => Regex.Replace(field.Name, "(?<!^)[A-Z]", "_$0").ToLowerInvariant();
    static int Offset(FieldInfo field) => (int)Marshal.OffsetOf(field.DeclaringType, field.Name);
    static int Size(Type type) => type.IsPointer ? IntPtr.Size : RuntimeHelpers.SizeOf(type.TypeHandle);

    /// Assertions of every size, offset and constant as .NET has it, for a C compiler to check.
    public static IEnumerable<string> AsC()
    {
        string Assert(string expression, long value) => $"_Static_assert({expression} == {value}, \"differs in C#\");";
        yield return "#include <stddef.h>\n#include <sunder/sunder.h>";
        foreach (Match found in InHeaders(@"^(?:typedef struct |SUNDER_HANDLE\()(\w+)"))
        {
            Type type = Bound(found.Groups[1].Value);
            Expect(Marshal.SizeOf(type) == Size(type), $"{type} is blittable");
            GCHandle.Alloc(Activator.CreateInstance(type), GCHandleType.Pinned).Free();
            yield return Assert($"sizeof({type.Name})", Size(type));
            foreach (FieldInfo field in type.GetFields())
            {
                string member = $"(({type.Name}*)0)->{InC(field)}";
                bool real = field.FieldType == typeof(float) || field.FieldType == typeof(double);
                yield return Assert($"offsetof({type.Name}, {InC(field)})", Offset(field));
                yield return Assert($"sizeof({member})", Size(field.FieldType));
                yield return Assert($"_Generic({member}, float: 1, double: 1, default: 0)", real ? 1 : 0);
            }
        }
        foreach (Match found in InHeaders(@"^typedef struct (\w+) \{([\s\S]*?)^\}"))
        {
            int fields = Regex.Replace(found.Groups[2].Value, "///.*", "").Count(c => c is ',' or ';');
            Expect(Bound(found.Groups[1].Value).GetFields().Length == fields, $"{found.Groups[1]} has all its fields");
        }
        foreach (Match found in InHeaders(@"^typedef uint32_t (\w+);\nenum \{([^}]*)"))
        {
            uint[] values = (uint[])Enum.GetValuesAsUnderlyingType(Bound(found.Groups[1].Value));
            MatchCollection names = Regex.Matches(found.Groups[2].Value, @"SUNDER_\w+");
            Expect(names.Count == values.Length, $"{found.Groups[1]} has all its values");
            foreach (var (name, value) in names.Zip(values)) yield return Assert(name.Value, value);
        }
    }

    public static void EveryFunctionIsBoundAndLinks()
    {
        foreach (Match found in InHeaders(@"^SUNDER_API [^(]*\b(sunder_\w+)\("))
        {
            Expect(typeof(Native).GetMethod(found.Groups[1].Value) != null, $"{found.Groups[1]} is bound");
        }
        Marshal.PrelinkAll(typeof(Native));
    }

    /// A line of the file is a struct's name and size, and the offset of each field, as version 1 had them.
    public static void NothingThatShippedHasMoved()
    {
        if (IntPtr.Size != 8) return;
        foreach (string[] words in File.ReadLines("tests/csharp/layouts.v1.txt").Select(line => line.Split(' ')))
        {
            Type type = Bound(words[0]);
            int size = int.Parse(words[1]);
            var shipped = type.GetFields().Where(field => Offset(field) < size).Select(field => $"{InC(field)}:{Offset(field)}");
            Expect(shipped.SequenceEqual(words[2..]), $"{type} keeps its fields, and has no new one within its old size");
            Expect(Size(type) == size || type.GetField("StructSize") != null, $"{type} is no def, and keeps its size");
        }
    }

    /// The runtime's netstandard.dll lists the types of .NET Standard 2.1.
    public static void UsesOnlyTypesOfNetStandard()
    {
        using var file = new PEReader(File.OpenRead(Binding.Location));
        MetadataReader metadata = file.GetMetadataReader();
        Assembly standard = Assembly.Load("netstandard");
        foreach (TypeReference used in metadata.TypeReferences.Select(metadata.GetTypeReference))
        {
            string space = metadata.GetString(used.Namespace);
            string name = $"{space}.{metadata.GetString(used.Name)}";
            bool fromCompiler = space == "" || (space == "System.Runtime.CompilerServices" && name.EndsWith("Attribute"));
            Expect(fromCompiler || standard.GetType(name) != null, $"{name} is in .NET Standard 2.1");
        }
    }
}
