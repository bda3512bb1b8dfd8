// Shatters a leaning pyramid, and prints each piece. fracture.cpp and csharp/Fracture.cs print the same.
#include <sunder/sunder.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(SunderStatus status) {
    if (status == SUNDER_OK) return;
    fprintf(stderr, "%s\n", sunder_last_error());
    exit(1);
}

/// Changes with any bit of any position, and with any index.
static uint32_t checksum(const SunderMeshBuffer* mesh) {
    uint32_t sum = 0;
    for (uint32_t i = 0; i < mesh->vertex_count; ++i) {
        uint32_t bits[3];
        memcpy(bits, &mesh->positions[i], sizeof bits);
        for (int axis = 0; axis < 3; ++axis) sum = 31 * sum + bits[axis];
    }
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; ++i) sum = 31 * sum + mesh->indices[i];
    return sum;
}

static void print_piece(SunderFragments fragments, uint32_t number, const SunderPiece* piece) {
    SunderMeshBuffer mesh;
    check(sunder_mesh_buffer_init(&mesh, sizeof mesh));
    mesh.vertex_capacity = piece->vertex_count;
    mesh.triangle_capacity = piece->triangle_count;
    mesh.positions = malloc(piece->vertex_count * sizeof *mesh.positions);
    mesh.indices = malloc(3 * sizeof *mesh.indices * piece->triangle_count);
    check(sunder_fragments_mesh(fragments, number, &mesh));

    printf("%10.6f kg at %.6f %.6f %.6f, mesh %08x\n", piece->mass, piece->center.x, piece->center.y, piece->center.z,
           checksum(&mesh));
    free(mesh.positions);
    free(mesh.indices);
}

int main(void) {
    const SunderVec3 positions[] = {{0, 0, 0}, {2, 0, 0}, {2, 0, 1}, {0, 0, 1}, {0.5F, 3, 0.25F}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 1, 0, 4, 2, 1, 4, 3, 2, 4, 0, 3, 4};
    const SunderMesh pyramid = {.struct_size = sizeof pyramid,
                                .vertex_count = 5,
                                .triangle_count = 6,
                                .positions = positions,
                                .indices = indices};

    SunderContext context;
    SunderSolid solid;
    check(sunder_context_create(NULL, &context));
    check(sunder_solid_prepare(context, &pyramid, NULL, &solid));

    SunderPatternDef pattern;
    check(sunder_pattern_def_init(&pattern, sizeof pattern));
    pattern.pieces = 12;
    pattern.seed = 7;
    SunderFragments fragments;
    check(sunder_shatter(solid, &pattern, NULL, &fragments));

    SunderPiece pieces[64];
    uint32_t count;
    check(sunder_fragments_pieces(fragments, pieces, 64, &count));
    for (uint32_t i = 0; i < count; ++i) print_piece(fragments, i, &pieces[i]);

    check(sunder_context_destroy(context));  // And all that was made in it.
    return 0;
}
