#include "core/random.h"
#include "feed/scene_graph.h"
#include "rig/samples.h"
#include "sunder/mesh/primitives.h"
#include "sunder/world/cables.h"
#include "sunder/world/chains.h"
#include "sunder/world/characters.h"
#include "sunder/world/debris.h"
#include "sunder/world/destructibles.h"
#include "sunder/world/panes.h"
#include "support/allocations.h"
#include "support/feed_reader.h"
#include "world/core/yard.h"

namespace sunder::test {
namespace {

const AssetPtr& wall_asset() {
    static const AssetPtr asset = must(Asset::shatter(box_mesh({4, 2, 0.2F}), {.pieces = 120}));
    return asset;
}

bool is_empty(const Changes& c) {
    return c.meshes.empty() && c.instances.empty() && c.moves.empty() && c.removed_instances.empty() &&
           c.removed_meshes.empty() && c.colliders.empty() && c.collider_moves.empty() && c.removed_colliders.empty();
}

/// The triangles of a node, in the world.
Mesh drawn(const FeedMesh& mesh, const Transform& place, std::span<const Transform> joints) {
    Mesh placed = mesh.rig ? must(skinned_mesh(mesh.rig->skeleton, mesh.rig->skin, joints)) : *mesh.mesh;
    transform(placed, to_matrix(place));
    return placed;
}

double volume_of(const Mesh& mesh) {
    double volume = 0;
    for (const auto& [a, b, c] : mesh.triangles) {
        volume +=
            glm::dot(DVec3(mesh.positions[a]), glm::cross(DVec3(mesh.positions[b]), DVec3(mesh.positions[c]))) / 6;
    }
    return volume;
}

struct Level : Yard {
    using Yard::Yard;

    DestructibleId add_wall(float x, std::uint64_t key = 0) {
        DestructibleDef def{wall_asset(), {{x, 1, 0}}, {}, {}, {{{-2, -1.1F, -1}, {2, -0.95F, 1}}}};
        def.refracture = {1, 6};
        def.least_size = 0;
        def.key = key;
        return must(world.add(def));
    }

    void add_every_kind() {
        wall = add_wall(0);
        pane = must(world.add(PaneDef{.glass = {.size = {1.5F, 1}}, .pose = {{5, 1.5F, 0}}}));
        cable = must(world.add(CableDef{.start = {.frame = {{8, 5, 0}}}, .end = Attachment{.frame = {{11, 5, 0}}}}));
        figure = must(world.add(CharacterDef{must(CharacterAsset::create(sample_figure())), {{-5, 0, 0}}}));
        tongue = must(world.add(ChainDef{.mouth = {.frame = {{-5.5F, 4, 0}}}}));
        crate = add(Box{Vec3(0.5F)}, {-8, 9, 0});
        ASSERT_TRUE(ok(world.feeds().set_look(crate, {std::make_shared<Mesh>(box_mesh(Vec3(0.5F)))})));
    }

    void stir_every_kind() {
        ASSERT_TRUE(ok(world.shoot({.from = {0, 1.4F, 5}, .speed = 150, .mass = 6})));
        ASSERT_TRUE(ok(world.shoot({.from = {5, 1.5F, 5}})));
        ASSERT_TRUE(ok(world.cables().cut(cable, 0.4F)));
        ASSERT_TRUE(ok(world.characters().play(figure, "struggle")));
        ASSERT_TRUE(ok(world.chains().grab(tongue, figure, {.simulate_below = {"thigh_l"}})));
        ASSERT_TRUE(ok(world.chains().reel(tongue, 1, 1)));
    }

    Changes read() {
        const Changes changes = world.changes();
        reader.follow(changes);
        return changes;
    }

    FeedReader reader;
    DestructibleId wall;
    PaneId pane;
    CableId cable;
    CharacterId figure;
    ChainId tongue;
    BodyId crate;
};

TEST(Feed, AHitOnCrackedGlassSendsOnlyTheGlassNearIt) {
    Level level;
    const PaneId pane = must(level.world.add(PaneDef{.glass = {.kind = GlassKind::laminated, .size = {3, 2}}}));
    const Glass& glass = *level.world.panes().glass(pane);
    SceneGraph graph;
    Random random(1);
    std::size_t sent = 0;
    for (int hit = 0; hit < 40; ++hit) {
        const Vec3 point{random.between(-1.4F, 1.4F), random.between(-0.9F, 0.9F), 0};
        ASSERT_TRUE(ok(level.world.panes().hit(pane, {.point = point})));
        const Changes changes = level.read();
        graph.follow(changes);
        for (const FeedMesh& mesh : changes.meshes) sent += mesh.mesh->triangles.size();
    }
    Mesh held;
    std::size_t shown = 0;
    for (const auto& [id, node] : graph.nodes) {
        const FeedInstance& about = level.reader.nodes.at(id).about;
        const Mesh& mesh = *graph.meshes.at(node.mesh).mesh;
        shown += mesh.triangles.size();
        if (about.part == no_index && !about.detail) append(held, mesh);
    }
    ASSERT_GT(glass.held_area(), 5);
    EXPECT_NEAR(volume_of(held), glass.held_area() * glass.def().thickness, 1e-6);
    EXPECT_LT(glm::distance(bounds(held).max, Vec3(1.5F, 1, glass.def().thickness / 2)), 1e-6F);
    EXPECT_LT(sent, 6 * shown) << "the whole pane at each hit would be twenty times what is shown";
}

TEST(Feed, TheExamplesGraphShowsEveryKindWhereTheWorldHasIt) {
    Level level;
    SceneGraph graph;
    level.add_every_kind();
    graph.follow(level.read());
    EXPECT_EQ(graph.nodes.size(), 6U);
    level.stir_every_kind();
    for (int frame = 0; frame < 100; ++frame) {
        ASSERT_TRUE(ok(level.world.advance(1.0 / 144)));
        graph.follow(level.read());
    }
    ASSERT_TRUE(ok(level.world.set_blend(1)));
    graph.follow(level.read());

    std::map<ObjectId, Mesh> seen;
    for (const auto& [id, node] : graph.nodes) {
        const FeedInstance& about = level.reader.nodes.at(id).about;
        if (!about.detail)
            append(seen[about.owner.object], drawn(graph.meshes.at(node.mesh), node.transform, node.joints));
    }
    const World& world = level.world;
    EXPECT_NEAR(volume_of(seen[level.wall]), 4 * 2 * 0.2, 1e-3);
    EXPECT_NEAR(volume_of(seen[level.pane]), 1.5 * world.panes().glass(level.pane)->def().thickness, 1e-4);
    EXPECT_LT(glm::distance(bounds(seen[level.crate]).center(), level.state(level.crate).center), 1e-4F);
    EXPECT_TRUE(
        bounds(seen[level.figure]).contains(must(world.characters().bone(level.figure, "head")).world.position));
    EXPECT_NEAR(bounds(seen[level.tongue]).min.y, must(world.chains().bones(level.tongue)).back().position.y, 0.1F);
    Aabb points;
    for (const std::uint32_t strand : {0, 1}) {
        for (const Vec3& point : world.cables().points({level.cable, strand})) points.include(point);
    }
    EXPECT_LT(glm::distance(bounds(seen[level.cable]).min, points.min), 0.03F);

    std::vector<Transform> places;
    ASSERT_TRUE(ok(world.destructibles().piece_transforms(level.wall, places)));
    EXPECT_GT(places.size(), 120U) << "the shot has cut pieces again";
    for (const FeedReader::Node& node : level.reader.nodes_of(level.wall)) {
        const Vec3 center = world.destructibles().wreck(level.wall)->piece(node.about.part).center;
        EXPECT_LT(glm::distance(node.transform.position, places[node.about.part].apply(center)), 1e-5F);
    }
    EXPECT_EQ(level.reader.difference_from_a_new_reader(level.world), "");
}

TEST(Feed, EveryKindMovesInEveryFrameAt144Hz) {
    Level level;
    level.add_every_kind();
    level.read();
    level.stir_every_kind();
    level.run(3);
    std::map<ObjectId, int> frames;
    for (int frame = 0; frame < 78; ++frame) {
        ASSERT_TRUE(ok(level.world.advance(1.0 / 144)));
        const FeedReader before = level.reader;
        std::set<ObjectId> moved;
        const Changes changes = level.read();
        for (const InstanceMove& move : changes.moves) {
            if (std::ranges::count(changes.instances, move.id, &FeedInstance::id) == 0) {
                const FeedReader::Node& old = before.nodes.at(move.id);
                EXPECT_FALSE(old.transform == move.transform && std::ranges::equal(old.joints, move.joints));
            }
            moved.insert(level.reader.nodes.at(move.id).about.owner.object);
        }
        for (const ObjectId object : moved) ++frames[object];
    }
    EXPECT_EQ(frames.size(), 6U);
    for (const auto& [object, count] : frames) EXPECT_EQ(count, 78) << static_cast<int>(object.kind);
}

TEST(Feed, AWalkerIsBlendedEvenlyAndATeleportIsNot) {
    Level level;
    const CharacterId figure = must(level.world.add(CharacterDef{must(CharacterAsset::create(sample_figure()))}));
    const auto x_at = [&](float blend) {
        EXPECT_TRUE(ok(level.world.set_blend(blend)));
        level.read();
        return level.reader.nodes_of(figure).at(0).transform.position.x;
    };
    level.read();
    ASSERT_TRUE(ok(level.world.characters().move(figure, {{0.1F, 0, 0}})));
    level.run(1);
    for (const float blend : {0.0F, 0.25F, 1.0F, 0.5F}) EXPECT_NEAR(x_at(blend), 0.1F * blend, 1e-6F);
    ASSERT_TRUE(ok(level.world.characters().teleport(figure, {{1, 0, 0}})));
    EXPECT_EQ(x_at(0.5F), 1);
    level.run(1);
    EXPECT_EQ(x_at(0.25F), 1);
}

TEST(Feed, ItMissesNothingBetweenSteps) {
    Level level;
    level.add_every_kind();
    level.read();
    ASSERT_TRUE(ok(level.world.shoot({.from = {5, 1.5F, 5}})));
    EXPECT_GT(level.read().instances.size(), 5U);
    ASSERT_TRUE(ok(level.world.physics().teleport(level.crate, {{1, 2, 3}})));
    EXPECT_EQ(level.read().moves.size(), 1U);
    ASSERT_TRUE(ok(level.world.physics().remove(level.crate)));
    EXPECT_EQ(level.read().removed_colliders.size(), 1U);

    const CableId loose =
        must(level.world.add(CableDef{.start = {.frame = {{0, 9, 0}}}, .length = 2.0F, .segments = 3}));
    level.read();
    ASSERT_TRUE(ok(level.world.cables().attach(loose, 1, {.frame = {{0.6F, 8, 0.8F}}})));
    EXPECT_EQ(level.read().moves.size(), 1U);
    ASSERT_TRUE(ok(level.world.remove(loose)));
    level.read();

    const std::vector<std::byte> saved = level.world.snapshot();
    const auto asset = must(level.world.characters().asset(level.figure));
    const std::size_t count = level.reader.nodes.size();
    for (const ObjectId object :
         std::vector<ObjectId>{level.wall, level.pane, level.cable, level.figure, level.tongue, level.floor}) {
        ASSERT_TRUE(ok(level.world.remove(object)));
    }
    level.read();
    EXPECT_EQ(level.reader.nodes.size() + level.reader.meshes.size() + level.reader.colliders.size(), 0U);
    ASSERT_TRUE(ok(level.world.restore(saved)));
    level.read();
    EXPECT_EQ(level.reader.nodes.size(), count);
    EXPECT_EQ(level.reader.difference_from_a_new_reader(level.world), "");
}

TEST(Feed, CopiesShareMeshesAndOnlyWhatChangedIsListed) {
    Level level;
    for (int i = 0; i < 10; ++i) level.add_wall(5.0F * static_cast<float>(i), 100 + i);
    const Changes first = level.read();
    EXPECT_EQ(first.meshes.size(), 1U);
    EXPECT_EQ(first.instances.size(), 10U);
    EXPECT_EQ(first.instances[0].material->name, "stone");

    const auto wall = level.world.find(103).as<DestructibleId>();
    const auto take_out = [&](DestructibleId from, const Vec3& point) {
        Destructibles& all = level.world.destructibles();
        EXPECT_TRUE(ok(all.remove_piece(from, all.wreck(from)->piece_at(point))));
        level.run(1);
        return level.read();
    };
    EXPECT_EQ(take_out(wall, {0, 0.5F, 0}).meshes.size(), 119U);
    EXPECT_EQ(take_out(level.world.find(104).as<DestructibleId>(), {0, 0.5F, 0}).meshes.size(), 0U);
    const Changes chip = take_out(wall, {1, 0.5F, 0});
    EXPECT_EQ(chip.removed_instances.size(), 1U);
    EXPECT_TRUE(chip.instances.empty() && chip.moves.empty());
    ASSERT_EQ(chip.colliders.size(), 1U);
    EXPECT_EQ(chip.colliders[0].owner.key, 103U);
    EXPECT_FALSE(chip.colliders[0].new_setup);
    EXPECT_EQ(chip.colliders[0].switched.size(), 1U);

    for (int frame = 0; frame < 8; ++frame) {
        ASSERT_TRUE(ok(level.world.advance(0.01)));
        const long before = allocations;
        EXPECT_TRUE(is_empty(level.world.changes()));
        EXPECT_TRUE(frame == 0 || allocations == before);
    }
}

TEST(Feed, AMergedWreckIsOneSharedMeshAndLaterCutsAreAppended) {
    Level level;
    const DestructibleId wall = level.add_wall(0);
    level.add_wall(5);
    const FeedDef def{.wrecks = WreckStyle::merged};
    const FeedId feed = must(level.world.feeds().open(def));
    FeedReader merged;
    const auto read = [&] {
        const Changes changes = must(level.world.feeds().read(feed));
        merged.follow(changes);
        return changes;
    };
    EXPECT_EQ(read().meshes.size(), 2U) << "the whole, and the pieces that will be needed";

    std::vector<Vec3> earlier;
    for (const float x : {-1.0F, 1.0F}) {
        ASSERT_TRUE(ok(level.world.shoot({.from = {x, 1.4F, 5}, .speed = 150, .mass = 6})));
        level.run(10);
        const Changes changes = read();
        ASSERT_EQ(changes.meshes.size(), 1U);
        const FeedMesh& cuts = changes.meshes[0];
        EXPECT_EQ(cuts.added, earlier.empty());
        ASSERT_EQ(cuts.first_new_vertex, earlier.size());
        EXPECT_TRUE(std::ranges::equal(earlier, std::span(cuts.mesh->positions).first(earlier.size())));
        earlier = cuts.mesh->positions;

        level.read();
        Mesh by_joints;
        Mesh by_pieces;
        EXPECT_EQ(merged.nodes_of(wall).size(), 2U);
        for (const auto& [reader, all] : {std::tie(merged, by_joints), std::tie(level.reader, by_pieces)}) {
            for (const auto& node : reader.nodes_of(wall)) {
                append(all, drawn(reader.meshes.at(node.about.mesh), node.transform, node.joints));
            }
        }
        EXPECT_NEAR(volume_of(by_joints), 4 * 2 * 0.2, 1e-3);
        EXPECT_NEAR(bounds(by_joints).min.z, bounds(by_pieces).min.z, 1e-4F);
    }
    EXPECT_EQ(merged.difference_from_a_new_reader(level.world, def), "");
}

TEST(Feed, UserDataAndLooksChangeInstancesAndCollidersInPlace) {
    Level level;
    level.add_every_kind();
    level.stir_every_kind();
    level.run(5);
    level.read();
    const auto palette = std::make_shared<const Palette>(2);
    for (const ObjectId object :
         std::vector<ObjectId>{level.wall, level.pane, level.cable, level.figure, level.tongue}) {
        ASSERT_TRUE(ok(level.world.feeds().set_user_data(object, object.packed())));
        ASSERT_TRUE(ok(level.world.feeds().set_look(object, {.palette = palette})));
    }
    const Changes changes = level.read();
    EXPECT_TRUE(changes.removed_instances.empty() && std::ranges::none_of(changes.instances, &FeedInstance::added));
    for (const auto& [id, node] : level.reader.nodes) {
        if (node.about.owner.object == level.crate) continue;
        EXPECT_EQ(node.about.owner.user_data, node.about.owner.object.packed());
        EXPECT_EQ(level.reader.meshes.at(node.about.mesh).palette, palette);
    }
    EXPECT_EQ(level.reader.difference_from_a_new_reader(level.world), "");

    EXPECT_TRUE(fails_with(level.world.feeds().set_look(level.wall, {.tube = TubeDef{}}), "only a cable"));
    EXPECT_TRUE(fails_with(level.world.feeds().set_look(level.cable, {.tube = TubeDef{.sides = 1}}), "3 sides"));
    EXPECT_TRUE(fails_with(level.world.feeds().set_user_data(PaneId{9, 9}, 1), "stale"));
    EXPECT_TRUE(fails_with(level.world.feeds().read({5, 5}), "no such feed"));
}

TEST(Feed, FadingDebrisShrinksInEveryFrameAndThenGoes) {
    Level level;
    const DestructibleId wall = level.add_wall(0);
    ASSERT_TRUE(ok(level.world.shoot({.from = {0, 1.4F, 5}, .speed = 150, .mass = 6})));
    level.run(120);
    level.read();
    const std::size_t before = level.reader.nodes_of(wall).size();
    ASSERT_TRUE(ok(level.world.debris().set_budget({.max_total = 0})));
    level.run(2);
    float last = 1;
    for (int frame = 0; frame < 50; ++frame) {
        ASSERT_TRUE(ok(level.world.advance(1.0 / 144)));
        level.read();
        float least = 1;
        for (const auto& node : level.reader.nodes_of(wall)) least = std::min(least, node.transform.scale.x);
        EXPECT_LT(least, std::exchange(last, least));
    }
    level.run(30);
    level.read();
    EXPECT_LT(level.reader.nodes_of(wall).size(), before);
    EXPECT_EQ(level.reader.difference_from_a_new_reader(level.world), "");
}

TEST(Feed, AServerGetsTheSameCollidersAndNothingToDraw) {
    Level game;
    Level server({.server = true});
    for (Level* level : {&game, &server}) {
        level->add_every_kind();
        ASSERT_TRUE(ok(level->world.add(ProxyDef{.setup = must(make_setup(Sphere{})), .pose = {{20, 0, 0}}})));
        level->read();
        EXPECT_EQ(level->reader.colliders.size(), 4U) << "the floor, wall, pane and crate: no bone, and no proxy";
        level->stir_every_kind();
        level->run(20);
        level->read();
    }
    EXPECT_TRUE(server.reader.nodes.empty() && server.reader.meshes.empty());
    EXPECT_GT(server.reader.colliders.size(), 4U);
    EXPECT_EQ(server.reader.colliders.size(), game.reader.colliders.size());
    EXPECT_EQ(server.world.hash(), game.world.hash());
}

TEST(Feed, ASmoothedTubeFollowsItsSplineAndAReeledOneKeepsItsTexture) {
    Level level;
    const Attachment end{.frame = {{2, 5, 0}}};
    const CableId cable =
        must(level.world.add(CableDef{.start = {.frame = {{0, 5, 0}}}, .end = end, .length = 3, .segments = 8}));
    const TubeDef tube{.smoothing = 3};
    ASSERT_TRUE(ok(level.world.feeds().set_look(cable, {.tube = tube})));
    level.read();
    ASSERT_TRUE(ok(level.world.cables().reel(cable, 2.6F, 1)));
    level.run(60);
    level.read();

    const FeedReader::Node node = level.reader.nodes_of(cable).at(0);
    const Mesh skinned = drawn(level.reader.meshes.at(node.about.mesh), node.transform, node.joints);
    const std::span<const Vec3> points = level.world.cables().points(cable);
    CableTube exact = must(CableTube::create(tube, static_cast<std::uint32_t>(points.size())));
    const Mesh expected = must(exact.mesh(points, level.world.cables().distances(cable)));
    ASSERT_EQ(skinned.uv_sets, expected.uv_sets);
    for (std::size_t ring = 0; ring < exact.ring_count(); ++ring) {
        Vec3 off(0);
        for (std::size_t v = ring * 9; v < ring * 9 + 8; ++v)
            off += (skinned.positions[v] - expected.positions[v]) / 8.0F;
        EXPECT_LT(glm::length(off), 0.005F) << ring;
    }
}

}  // namespace
}  // namespace sunder::test
