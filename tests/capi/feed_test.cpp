#include "capi/host.h"
#include "feed/c/scene_graph.h"

#include <algorithm>
#include <set>
#include <span>

namespace sunder::test {
namespace {

class CFeed : public Host {
protected:
    void SetUp() override {
        Host::SetUp();
        world = get<SunderWorld>(sunder_world_create, context, nullptr);
    }

    SunderBodySetup setup_of(const SunderShape& shape) {
        return get<SunderBodySetup>(sunder_make_setup, context, &shape, 1U);
    }

    /// Each has its place in the list as its user data.
    std::vector<SunderObjectId> add_every_kind() {
        SunderDestructibleDef wreck = defaults(sunder_destructible_def_init);
        wreck.asset = asset();
        SunderPaneDef pane = defaults(sunder_pane_def_init);
        pane.pose.position.x = 5;
        SunderBodyDef body = defaults(sunder_body_def_init);
        body.setup = setup_of({.kind = SUNDER_SHAPE_SPHERE, .radius = 0.5F});
        body.pose.position.x = 10;
        SunderChainDef chain = defaults(sunder_chain_def_init);
        chain.mouth.frame.position.x = 15;
        SunderCableDef cable = defaults(sunder_cable_def_init);
        cable.start.frame.position.x = 20;
        const SunderBone bone{"hips", SUNDER_NO_INDEX, {{}, {}, {1, 1, 1}}};
        const SunderRigDef rig{.struct_size = sizeof(rig), .skeleton = {&bone, 1}};
        SunderCharacterDef figure = defaults(sunder_character_def_init);
        figure.asset =
            get<SunderCharacterAsset>(sunder_character_asset_create, get<SunderRig>(sunder_rig_create, context, &rig),
                                      get<SunderPhysicsAsset>(sunder_physics_asset_create, context, nullptr));
        const std::vector<SunderObjectId> objects{
            {get<SunderDestructibleId>(sunder_world_add_destructible, world, &wreck).bits},
            {get<SunderPaneId>(sunder_world_add_pane, world, &pane).bits},
            {get<SunderBodyId>(sunder_world_add_body, world, &body).bits},
            {get<SunderChainId>(sunder_world_add_chain, world, &chain).bits},
            {get<SunderCableId>(sunder_world_add_cable, world, &cable).bits},
            {get<SunderCharacterId>(sunder_world_add_character, world, &figure).bits}};
        for (std::size_t i = 0; i < objects.size(); ++i) {
            EXPECT_EQ(sunder_feeds_set_user_data(world, objects[i], i), SUNDER_OK);
        }
        const SunderMesh mesh = pyramid();
        SunderLook look = defaults(sunder_look_init);
        look.mesh = &mesh;
        EXPECT_EQ(sunder_feeds_set_look(world, objects[2], &look), SUNDER_OK);
        return objects;
    }

    SunderWorld world{};
};

TEST_F(CFeed, TheExamplesGraphEqualsAFullListingForEveryKind) {
    std::vector<uint32_t> meshes(4096);
    std::vector<GraphNode> nodes(4096);
    const auto read = [&] {
        const auto changes = get<SunderChanges>(sunder_world_changes, world);
        follow(meshes.data(), nodes.data(), &changes);
        return changes;
    };
    const std::vector<SunderObjectId> objects = add_every_kind();
    const SunderChanges first = read();
    ASSERT_EQ(first.instances_count, 6U);
    for (const SunderFeedInstance& instance : std::span(first.instances, 6)) {
        EXPECT_EQ(instance.owner.object.bits, objects.at(instance.owner.user_data).bits);
    }

    for (const float x : {0.6F, 5.0F}) {
        const SunderBlastDef blast{sizeof(blast), {x, 0.2F, 0.3F}, 1, 5, 1};
        OK(sunder_world_explode(world, &blast));
    }
    for (int frame = 0; frame < 30; ++frame) {
        OK(sunder_world_advance(world, 0.01, nullptr));
        read();
    }
    OK(sunder_world_set_blend(world, 1));
    read();

    using Entry = std::tuple<uint32_t, float, float, float>;
    std::multiset<Entry> kept;
    for (const GraphNode& node : nodes) {
        if (node.mesh == nullptr) continue;
        const SunderVec3& place = node.transform.position;
        kept.emplace(*node.mesh, place.x, place.y, node.joints != nullptr ? node.joints[0].position.x : 0);
    }
    const auto feed = get<SunderFeedId>(sunder_feeds_open, world, nullptr);
    const auto all = get<SunderChanges>(sunder_feeds_read, world, feed);
    std::multiset<Entry> listed;
    for (const SunderInstanceMove& move : std::span(all.moves, all.moves_count)) {
        const SunderFeedMesh& mesh = all.meshes[all.instances[move.id.index].mesh.index];
        EXPECT_EQ(move.joints_count, mesh.skeleton.bones_count);
        listed.emplace(mesh.mesh->triangle_count, move.transform.position.x, move.transform.position.y,
                       move.joints_count > 0 ? move.joints[0].position.x : 0);
    }
    EXPECT_GT(listed.size(), 20U);
    EXPECT_EQ(kept, listed);
    OK(sunder_feeds_close(world, feed));
    EXPECT_TRUE(refused(sunder_feeds_close(world, feed), SUNDER_STALE_ID, "no such feed"));

    for (const SunderObjectId object : objects) OK(sunder_world_remove(world, object));
    read();
    EXPECT_TRUE(std::ranges::none_of(nodes, &GraphNode::mesh));
}

TEST_F(CFeed, ACollidersShapesComeBackAsTheyWereGiven) {
    const float heights[16]{0, 1, 2, 3};
    SunderBodyDef terrain = defaults(sunder_body_def_init);
    terrain.motion = SUNDER_MOTION_FIXED;
    terrain.setup =
        setup_of({.kind = SUNDER_SHAPE_HEIGHT_FIELD, .columns = 4, .rows = 4, .spacing = {2, 2}, .heights = heights});
    OK(sunder_world_add_body(world, &terrain, nullptr));
    terrain.pose.position.x = 6;
    OK(sunder_world_add_body(world, &terrain, nullptr));
    SunderFeedDef def = defaults(sunder_feed_def_init);
    def.instances = 0;
    const auto changes =
        get<SunderChanges>(sunder_feeds_read, world, get<SunderFeedId>(sunder_feeds_open, world, &def));
    ASSERT_EQ(changes.colliders_count, 2U);
    const SunderColliderShape& shape = changes.colliders[1].shapes[0];
    EXPECT_EQ(shape.geometry, changes.colliders[0].shapes[0].geometry);
    EXPECT_EQ(shape.shape.rows, 4U);
    EXPECT_EQ(shape.shape.heights[3], 3);
    EXPECT_EQ(changes.colliders[1].modes[0], SUNDER_COLLISION_BOTH);
    EXPECT_EQ(changes.collider_moves[1].pose.position.x, 6);
}

TEST_F(CFeed, AProxyIsSlowedByTheWindowThatItBreaks) {
    const auto pane = get<SunderPaneId>(sunder_world_add_pane, world, nullptr);
    SunderProxyDef def = defaults(sunder_proxy_def_init);
    def.setup = setup_of({.kind = SUNDER_SHAPE_SPHERE, .radius = 0.1F});
    def.motion = SUNDER_MOTION_DYNAMIC;
    def.user_data = 42;
    const auto ball = get<SunderBodyId>(sunder_world_add_proxy, world, &def);
    const SunderProxyState state{
        .body = ball, .pose = {{0, 0, 0.11F}}, .velocity = {0, 0, -10}, .has_mass = 1, .mass = 2};
    OK(sunder_physics_move_proxies(world, &state, 1));
    OK(sunder_world_step(world));
    const auto taken = get<SunderProxyImpulses>(sunder_physics_take_proxy_impulses, world);
    ASSERT_EQ(taken.impulses_count, 1U);
    EXPECT_EQ(taken.impulses[0].user_data, 42U);
    EXPECT_GT(taken.impulses[0].impulse.z, 0);
    EXPECT_LT(taken.impulses[0].impulse.z, 2 * 10);
    EXPECT_FALSE(all<SunderCrack>(sunder_panes_cracks, world, pane).empty());
}

}  // namespace
}  // namespace sunder::test
