// What every build must agree on. compare.cmake runs it for each, and holds their files against each other.
//
//     same_bits write FOLDER        writes hashes, a snapshot, a damage state and a cooked asset
//     same_bits open FOLDER         opens those of another build, and prints hashes of what they became
//
// A hash whose name starts with "jolt" holds only between builds with the same version and precision of Jolt.
#include "cable/state.h"
#include "core/archive.h"
#include "core/hasher.h"
#include "mesh/transfer.h"
#include "platforms/level.h"
#include "sunder/asset/cooked.h"
#include "sunder/cable/tube.h"
#include "sunder/fracture/fracture.h"
#include "sunder/world/replication.h"

#include <Jolt/Core/Core.h>

#include <cinttypes>
#include <string>

namespace sunder::test {
namespace {

using Bytes = std::vector<std::byte>;

void print(const char* name, std::uint64_t hash) {
    std::printf("%s %016" PRIx64 "\n", name, hash);
}

void print(const char* name, const Bytes& bytes) {
    Hasher hasher;
    hasher.add_bytes(bytes);
    print(name, hasher.value());
}

/// Its asserts and its vector width are left out, as they must change nothing.
void print_jolt_version() {
    print("jolt_version", JPH_VERSION_FEATURE_BIT_1 << 8 | JPH_VERSION_MAJOR << 4 | JPH_VERSION_MINOR);
}

void print_fracture(Executor* executor) {
    Mesh mesh = torus_mesh(1, 0.4F, 24, 12);
    append(mesh, cylinder_mesh(0.7F, 1.5F, 12));
    mesh.triangles.pop_back();  // For the repair to close.
    const Solid solid = need(Solid::prepare(mesh));
    Archive pieces;
    for (const Pattern kind : {Pattern::uniform, Pattern::impact, Pattern::clustered, Pattern::radial,
                               Pattern::splinters, Pattern::slabs, Pattern::grid, Pattern::bricks}) {
        Fragments fragments = need(shatter(solid, {.kind = kind, .pieces = 24}, {.roughness = 0.5F}, executor));
        pieces(fragments);
    }
    Fragments halves = need(slice(solid, {0.1, 0, 0}, {1, 2, 3}));
    pieces(halves);
    print("fracture", pieces.written());
    print("asset", need(cook(*need(Asset::shatter(mesh, {.pieces = 40}, {}, executor)))));
}

void print_glass() {
    Archive shards;
    for (const GlassKind kind : {GlassKind::web, GlassKind::annealed, GlassKind::tempered, GlassKind::laminated}) {
        Glass glass = need(Glass::create({.kind = kind, .size = {0.8F, 0.6F}}));
        for (const GlassHit& hit :
             {GlassHit{{0.1F, 0.2F}}, GlassHit{.point = {-0.3F, -0.1F}, .speed = 20, .mass = 1}}) {
            GlassBreak broken = need(glass.hit(hit));
            for (ReleasedShard& shard : broken.released) shards(shard.piece, shard.velocity, shard.spin);
            shards(broken.remainder.mesh, broken.remainder.hulls);
        }
    }
    print("glass", shards.written());
}

void print_cables(Executor* executor) {
    CableSolver solver = need(CableSolver::create({.executor = executor}));
    const Geometry ball = Sphere{0.5F};
    const std::vector<CableCollider> colliders{{&ball, {}, {{0, 0.8F, 0.1F}}}};
    std::vector<CableId> cables;
    for (std::uint32_t i = 0; i < 11; ++i) {
        const CableLayout layout{
            .start = {-1, 2, 0}, .end = Vec3{1.5F, 2, 0.5F}, .end_pinned = i % 2 == 0, .length = 4, .segments = 5 + i};
        cables.push_back(
            need(solver.add(layout, {.bending = i % 3 == 0 ? 0.1F : 0, .wind = {0, 0, i}, .gusts = 0.5F})));
    }
    // Its swing dies away through the subnormal numbers.
    need(solver.add({.start = {4, 2, 0}, .end = Vec3{4, 1, 1e-30F}, .end_pinned = false}, {.damping = 50}));
    for (int step = 0; step < 60; ++step) {
        for (const CableId cable : cables) need(solver.set_colliders(cable, colliders));
        need(solver.step(0.016F));
    }
    Archive state;
    Mesh tube = need(need(CableTube::create({.smoothing = 2}, 6)).mesh(solver.points(cables[0])));
    state(solver, tube);
    print("cables", state.written());
}

void print_stress(Executor* executor) {
    const AssetPtr beam = need(Asset::shatter(box_mesh({12, 0.6F, 0.6F}), {.pieces = 400}));
    Wreck wreck = need(Wreck::create({.asset = beam, .anchors = {{{-7, -1, -1}, {-5.8F, 1, 1}}}, .stress = true}));
    Archive forces;
    for (int step = 0; step < 6; ++step) {
        for (std::uint32_t bond = 0; bond < beam->graph()->bond_count(); ++bond) {
            BondStress stress = wreck.structure().stress()->stress(bond);
            forces(stress.force, stress.moment, stress.usage);
        }
        need(wreck.structure().advance(0.016F, executor));
        wreck.structure().update();
    }
    print("stress", forces.written());
}

void save(const std::string& path, const Bytes& bytes) {
    std::FILE* file = std::fopen(path.c_str(), "wb");
    const bool whole = file != nullptr && std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    if (!whole || std::fclose(file) != 0) need(Error{ErrorCode::system, "cannot write " + path});
}

Bytes load(const std::string& path) {
    std::FILE* file = std::fopen(path.c_str(), "rb");
    if (file == nullptr) need(Error{ErrorCode::not_found, "cannot read " + path});
    Bytes bytes(1 << 22);
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file));
    std::fclose(file);
    return bytes;
}

/// What a damage state must bring back, on any Jolt.
std::uint64_t damage_hash(const World& world) {
    Hasher hasher;
    std::vector<DestructibleId> objects;
    world.destructibles().list(objects);
    for (const DestructibleId id : objects) {
        const Structure& structure = world.destructibles().wreck(id)->structure();
        for (std::uint32_t bond = 0; bond < structure.graph().bond_count(); ++bond) hasher.add(structure.holds(bond));
    }
    std::vector<PaneId> panes;
    world.panes().list(panes);
    for (const PaneId id : panes) hasher.add(world.panes().glass(id)->held_area());
    return hasher.value();
}

void write(const std::string& folder) {
    ThreadPool pool(2);
    print_fracture(&pool);
    print_glass();
    print_cables(&pool);
    print_stress(&pool);

    EveryKind level(&pool);
    level.fight();
    save(folder + "/world.snapshot", level.world.snapshot());
    save(folder + "/world.damage", level.world.replication().damage_state());
    save(folder + "/ring.sunder", need(cook(*level.ring)));
    print("cooked", level.ring->fingerprint());
    print("jolt_damage", damage_hash(level.world));
    print("jolt_saved", level.world.hash());
    level.run(30);
    print("jolt_later", level.world.hash());
}

void open(const std::string& folder) {
    print("cooked", need(load_cooked(load(folder + "/ring.sunder")))->fingerprint());
    EveryKind joined;
    need(joined.world.replication().catch_up(load(folder + "/world.damage")));
    print("jolt_damage", damage_hash(joined.world));
    EveryKind restored;
    need(restored.world.restore(load(folder + "/world.snapshot")));
    print("jolt_saved", restored.world.hash());
    restored.run(30);
    print("jolt_later", restored.world.hash());
}

}  // namespace
}  // namespace sunder::test

int main(int count, char** words) {
    const std::string verb = count == 3 ? words[1] : "";
    if (verb != "write" && verb != "open") return 2;
    sunder::test::print_jolt_version();
    (verb == "write" ? sunder::test::write : sunder::test::open)(words[2]);
    return 0;
}
