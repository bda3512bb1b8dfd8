namespace Sunder
{
    /// <summary>A mesh in new managed arrays. To read into memory of your own, fill a SunderMeshBuffer.</summary>
    public sealed class SunderMeshArrays
    {
        public delegate void Reader(ref SunderMeshBuffer buffer);

        /// <summary>Those that the mesh lacks are empty.</summary>
        public SunderVec3[] Positions, Normals;
        public SunderVec4[] Tangents, Colors;
        /// <summary>One set after another.</summary>
        public SunderVec2[] UvSets;
        public uint[] Indices;
        public ushort[] Materials, Groups;

        public static SunderMeshArrays Of(SunderFragments fragments, uint piece, SunderConventions? conventions = null) =>
            Read((ref SunderMeshBuffer buffer) => Api.FragmentsMesh(fragments, piece, ref buffer), conventions);

        /// <summary>Calls <paramref name="read"/> twice: to count, and then to fill.</summary>
        public static unsafe SunderMeshArrays Read(Reader read, SunderConventions? conventions = null)
        {
            SunderMeshBuffer buffer = SunderMeshBuffer.Default;
            read(ref buffer);
            uint vertices = buffer.VertexCapacity = buffer.VertexCount;
            uint triangles = buffer.TriangleCapacity = buffer.TriangleCount;
            buffer.UvSetCapacity = buffer.UvSetCount;
            var mesh = new SunderMeshArrays
            {
                Positions = new SunderVec3[vertices],
                Normals = new SunderVec3[buffer.HasNormals ? vertices : 0],
                Tangents = new SunderVec4[buffer.HasTangents ? vertices : 0],
                Colors = new SunderVec4[buffer.HasColors ? vertices : 0],
                UvSets = new SunderVec2[buffer.UvSetCount * vertices],
                Indices = new uint[3 * triangles],
                Materials = new ushort[triangles],
                Groups = new ushort[triangles],
            };
            SunderConventions host = conventions.GetValueOrDefault();
            fixed (SunderVec3* positions = mesh.Positions, normals = mesh.Normals)
            fixed (SunderVec4* tangents = mesh.Tangents, colors = mesh.Colors)
            fixed (SunderVec2* uvSets = mesh.UvSets)
            fixed (uint* indices = mesh.Indices)
            fixed (ushort* materials = mesh.Materials, groups = mesh.Groups)
            {
                buffer.Positions = positions;
                buffer.Normals = normals;
                buffer.Tangents = tangents;
                buffer.Colors = colors;
                buffer.UvSets = uvSets;
                buffer.Indices = indices;
                buffer.Materials = materials;
                buffer.Groups = groups;
                buffer.Conventions = conventions.HasValue ? &host : null;
                read(ref buffer);
            }
            return mesh;
        }
    }
}
