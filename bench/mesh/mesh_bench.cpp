#include "harness.h"
#include "models.h"
#include "sunder/fracture/fracture.h"
#include "sunder/mesh/colliders.h"
#include "sunder/mesh/primitives.h"

#include <string>

namespace sunder::bench {
namespace {

/// Balls in a row that overlap, each with a hole in it.
Mesh dirty_balls(int count) {
    Mesh mesh;
    for (int i = 0; i < count; ++i) {
        Mesh ball = sphere_mesh(1, 24);
        ball.triangles.pop_back();
        transform(ball, to_matrix(Pose{Vec3(1.3F, 0.1F, 0.2F) * static_cast<float>(i)}));
        append(mesh, ball);
    }
    return mesh;
}

/// A block of boxes that touch face to face.
Mesh voxels(const glm::ivec3& count) {
    Mesh mesh;
    for (int i = 0; i < count.x * count.y * count.z; ++i) {
        Mesh box = box_mesh(Vec3(1));
        const glm::ivec3 place(i % count.x, i / count.x % count.y, i / (count.x * count.y));
        transform(box, to_matrix(Pose{Vec3(place)}));
        append(mesh, box);
    }
    return mesh;
}

Trial preparing(const Mesh& mesh) {
    return [mesh] { return time_to_make([&] { return expect(Solid::prepare(mesh)); }); };
}

SUNDER_BENCHMARK(meshes, prepare) {
    add_cost("Prepare koala.obj", cost_of(9, preparing(koala())), 5);
    add_growth("triangles", 5, preparing(knobbly_ring(30000)), preparing(knobbly_ring(300000)));
}

SUNDER_BENCHMARK(meshes, hollow) {
    const Mesh mesh = koala();
    const RepairDef def{.hollow = 0.02F * glm::length(bounds(mesh).size())};
    add_cost("Hollow koala.obj to 2% of its diagonal",
             cost_of(3, [&] { return time_to_make([&] { return expect(Solid::prepare(mesh, def)); }); }));
}

SUNDER_BENCHMARK(meshes, balls) {
    const Trial few = preparing(dirty_balls(20));
    add_cost("Cap and unite 20 balls of 500 triangles", cost_of(9, few));
    add_growth("balls", 3, few, preparing(dirty_balls(200)));
}

SUNDER_BENCHMARK(meshes, voxels) {
    const Cost cost = cost_of(3, preparing(voxels({5, 8, 5})));
    add_cost("Unite 200 boxes that touch", cost);
    add_growth("boxes", cost, cost_of(1, preparing(voxels({10, 20, 10}))));
}

void add_piece_colliders(const std::string& name, const Mesh& mesh, std::uint32_t count, int rounds) {
    std::vector<Piece> pieces = expect(shatter(expect(Solid::prepare(mesh)), {.pieces = count})).pieces;
    add_time("Colliders: " + name,
             median_time(rounds, [&] { return time_of([&] { expect(add_colliders(pieces)); }); }));
    double hulls = 0;
    for (const Piece& piece : pieces) hulls += static_cast<double>(piece.hulls.size());
    add_figure("  their hulls", hulls, "hulls");
}

SUNDER_BENCHMARK(meshes, piece_colliders) {
    add_piece_colliders("a cube, 1,000 pieces", box_mesh(Vec3(1)), 1000, 15);
    add_piece_colliders("spot.obj, 100 pieces", spot(), 100, 31);
    add_piece_colliders("teaset.glb, 100 pieces", model("teaset.glb", 50000), 100, 5);
}

void add_whole_collider(const std::string& name, const Mesh& mesh, int rounds) {
    add_time("Colliders: " + name + " unbroken",
             median_time(rounds, [&] { return time_to_make([&] { return expect(fit_hulls(mesh)); }); }));
}

SUNDER_BENCHMARK(meshes, whole_colliders) {
    add_whole_collider("spot.obj", spot(), 9);
    add_whole_collider("koala.obj", koala(), 1);
}

}  // namespace
}  // namespace sunder::bench
