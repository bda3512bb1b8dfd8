// Meshes, shapes, materials, and the pieces that things break into.
#ifndef SUNDER_CAPI_MESH_H
#define SUNDER_CAPI_MESH_H

#include "sunder/capi/conventions.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The group of the faces that a fracture makes.
#define SUNDER_CUT_GROUP 0xFFFFU

/// A mesh in your arrays. All but `positions` and `indices` may be null.
typedef struct SunderMesh {
    uint32_t struct_size;
    uint32_t vertex_count;
    uint32_t triangle_count;
    uint32_t uv_set_count;
    const SunderVec3* positions;
    const SunderVec3* normals;
    const SunderVec4* tangents;            ///< `w` is the sign of the bitangent.
    const SunderVec4* colors;              ///< Linear RGBA.
    const SunderVec2* uv_sets;             ///< One set after another, `vertex_count` in each.
    const uint32_t* indices;               ///< Three for each triangle.
    const uint16_t* materials;             ///< One for each triangle.
    const uint16_t* groups;                ///< Your own labels, one for each triangle.
    const SunderConventions* conventions;  ///< Those of these arrays. Null is Sunder's.
} SunderMesh;
SUNDER_API SunderStatus sunder_mesh_init(SunderMesh* def, uint32_t struct_size);

/// Your arrays, for a mesh to be read into. Null ones are skipped, so with none a read only counts. What the mesh
/// lacks is left as it was, but for materials and groups, which are zero. If it does not fit, no array is written.
typedef struct SunderMeshBuffer {
    uint32_t struct_size;
    uint32_t vertex_capacity;
    uint32_t triangle_capacity;
    uint32_t uv_set_capacity;  ///< Later sets are left out.
    SunderVec3* positions;
    SunderVec3* normals;
    SunderVec4* tangents;
    SunderVec4* colors;
    SunderVec2* uv_sets;  ///< One set after another, `vertex_count` in each.
    uint32_t* indices;
    uint16_t* materials;
    uint16_t* groups;
    const SunderConventions* conventions;  ///< To convert to. Null is Sunder's.
    uint32_t vertex_count;                 ///< A read sets this field and those below.
    uint32_t triangle_count;
    uint32_t uv_set_count;
    SunderFlag has_normals;
    SunderFlag has_tangents;
    SunderFlag has_colors;
} SunderMeshBuffer;
SUNDER_API SunderStatus sunder_mesh_buffer_init(SunderMeshBuffer* def, uint32_t struct_size);

/// Copies a mesh from its conventions to the buffer's. They may share their arrays.
SUNDER_API SunderStatus sunder_convert_mesh(const SunderMesh* mesh, SunderMeshBuffer* buffer);

typedef uint32_t SunderShapeKind;
enum {
    SUNDER_SHAPE_SPHERE,
    SUNDER_SHAPE_BOX,
    SUNDER_SHAPE_CAPSULE,
    SUNDER_SHAPE_HULL,
    SUNDER_SHAPE_TRIANGLE_MESH,
    SUNDER_SHAPE_HEIGHT_FIELD
};

/// Start from all zeros, and set the fields of its kind.
typedef struct SunderShape {
    SunderShapeKind kind;
    SunderPose pose;
    float radius;     ///< Of a sphere or capsule.
    float length;     ///< Between the centres of a capsule's ends, along Y.
    SunderVec3 size;  ///< The full sides of a box.
    uint32_t points_count;
    uint32_t triangle_count;
    uint32_t columns;
    uint32_t rows;
    SunderVec2 spacing;        ///< Of a height field's columns along X, and its rows along Z.
    const SunderVec3* points;  ///< Of a hull or triangle mesh.
    const uint32_t* indices;   ///< Three for each triangle.
    const float* heights;      ///< Row by row.
} SunderShape;

/// What a thing is made of.
typedef struct SunderMaterial {
    char name[32];
    float density;                      ///< kg/m³.
    float tension, compression, shear;  ///< Strengths in pascals.
    float friction;
    float restitution;
    float solidity;  ///< The closing speed, in m/s, of the gentlest contact that does damage.
} SunderMaterial;

/// "stone", "concrete", "brick", "ceramic", "wood", "glass" or "steel".
SUNDER_API SunderStatus sunder_built_in_material(const char* name, SunderMaterial* material);

/// One closed lump. Its meshes and hulls have their origin at its centre of mass, and the source's axes.
typedef struct SunderPiece {
    SunderDVec3 center;  ///< Of mass, in the source's space.
    double volume;
    double mass;
    SunderMat3 inertia;  ///< About the centre of mass.
    uint32_t vertex_count;
    uint32_t triangle_count;
    uint32_t hull_count;
} SunderPiece;

/// All the surface that two pieces share, in the source's space.
typedef struct SunderBond {
    uint32_t a, b;
    float area;
    SunderVec3 center;
    SunderVec3 normal;   ///< From `a` to `b`.
    SunderMat3 section;  ///< The integral of r rᵀ over the area, with r from `center`.
} SunderBond;

typedef struct SunderColliderDef {
    uint32_t struct_size;
    uint32_t max_points;  ///< In each hull: from 8 to 255.
    uint32_t max_hulls;   ///< For each piece: from 1 to 256.
    float tolerance;      ///< How far a hull may stand off the solid, as a share of its diagonal.
} SunderColliderDef;
SUNDER_API SunderStatus sunder_collider_def_init(SunderColliderDef* def, uint32_t struct_size);

/// Pieces and their bonds. Every call that gives pieces gives them as this.
SUNDER_HANDLE(SunderFragments);
SUNDER_API SunderStatus sunder_fragments_destroy(SunderFragments handle);
SUNDER_API SunderStatus sunder_fragments_pieces(SunderFragments fragments, SunderPiece* pieces, uint32_t capacity,
                                                uint32_t* count);
SUNDER_API SunderStatus sunder_fragments_bonds(SunderFragments fragments, SunderBond* bonds, uint32_t capacity,
                                               uint32_t* count);
SUNDER_API SunderStatus sunder_fragments_mesh(SunderFragments fragments, uint32_t piece, SunderMeshBuffer* buffer);
/// Flat things that lie on the piece and have no inside: decals, leaves.
SUNDER_API SunderStatus sunder_fragments_detail(SunderFragments fragments, uint32_t piece, SunderMeshBuffer* buffer);
/// The corners of a convex collider, each once, and triangles between them.
SUNDER_API SunderStatus sunder_fragments_hull(SunderFragments fragments, uint32_t piece, uint32_t hull,
                                              SunderMeshBuffer* buffer);
/// Gives every piece its hulls.
SUNDER_API SunderStatus sunder_add_colliders(SunderFragments fragments, const SunderColliderDef* def);
/// Converts the pieces, meshes, hulls and bonds into new fragments, which are only good for reading.
SUNDER_API SunderStatus sunder_convert_fragments(SunderFragments fragments, const SunderConventions* host,
                                                 SunderFragments* converted);

#ifdef __cplusplus
}
#endif
#endif
