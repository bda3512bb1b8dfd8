// Moving the origin of a world with one of everything.
#include "street.h"
#include "sunder/world/chains.h"
#include "town.h"

namespace sunder::test {
namespace {

/// Where every body, point of the wire and bone of the tongue is, and the player.
std::vector<Vec3> places_in(const Street& street, ChainId tongue) {
    std::vector<BodyId> bodies;
    street.world.physics().list_bodies(bodies);
    const std::span<const Vec3> wire = street.world.cables().points(street.wire);
    std::vector<Vec3> places(wire.begin(), wire.end());
    for (const BodyId body : bodies) places.push_back(street.state(body).center);
    for (const Pose& bone : must(street.world.chains().bones(tongue))) places.push_back(bone.position);
    places.push_back(must(street.world.characters().state(street.player)).root.position);
    return places;
}

TEST(Origin, AShiftMovesEverythingAndChangesNothing) {
    const Vec3 offset(64, -8, 32);
    Street still;
    Street shifted;
    ChainId tongue;
    for (Street* street : {&still, &shifted}) {
        tongue = must(street->world.add(ChainDef{.mouth = {.frame = {{0, 4, 6}}}, .length = 2, .bones = 4}));
        must(street->world.chains().grab(tongue, street->player, {}));
        street->run(30);
    }
    ASSERT_TRUE(ok(shifted.world.shift_origin(offset)));
    EXPECT_EQ(shifted.world.origin(), DVec3(offset));
    for (const int steps : {0, 20}) {
        for (Street* street : {&still, &shifted}) street->run(steps);
        const std::vector<Vec3> wanted = places_in(still, tongue);
        const std::vector<Vec3> found = places_in(shifted, tongue);
        ASSERT_EQ(found.size(), wanted.size());
        for (std::size_t i = 0; i < found.size(); ++i)
            EXPECT_LT(glm::distance(found[i] + offset, wanted[i]), 0.01F) << i;
    }
    must(shifted.world.shoot({Vec3(4.2F, 1.3F, 3) - offset}));
    const Glass& glass = *shifted.world.panes().glass(shifted.pane);
    EXPECT_NE(glass.shards()[glass.shard_at({0.2F, 0.1F})].state, ShardState::held);
}

TEST(Origin, FarOutRubbleRestsAndPeersMayEachHaveTheirOwn) {
    const AssetPtr asset = slab({2, 2, 0.3F}, {.pieces = 30}, "brick");
    const Vec3 far(20'000, 0, 20'000);
    const auto build = [&](LoggedWorld& peer) {
        const Vec3 place(DVec3(far) - peer.world.origin());
        must(peer.world.add(BodyDef{
            .setup = must(make_setup(Box{{40, 1, 40}})), .pose = {place - Vec3(0, 0.5F, 0)}, .motion = Motion::fixed}));
        must(peer.world.add(standing_at(asset, place, 1)));
        must(peer.world.add(PaneDef{.pose = {place + Vec3(1.8F, 1.5F, 0)}}));
    };
    Yard authority;
    Yard replica(as_replica);
    ASSERT_TRUE(ok(replica.world.shift_origin(far + Vec3(100, 0, -50))));
    for (Yard* peer : {&authority, &replica}) build(*peer);
    ASSERT_TRUE(ok(authority.world.shift_origin(far)));
    ASSERT_TRUE(ok(authority.world.explode({{0.8F, 1.5F, 0.2F}, 1.2F, 3})));
    run_until_rest(authority, 1200);

    ASSERT_TRUE(ok(authority.world.shift_origin({10, 0, 0})));
    authority.run(3);
    EXPECT_EQ(authority.world.physics().awake_count(), 0U);
    ASSERT_TRUE(ok(deliver_all(authority.world, replica.world)));
    replica.run(20);
    EXPECT_TRUE(is_alike(authority.world, replica.world, 1));

    Yard loaded;
    ASSERT_TRUE(ok(loaded.world.shift_origin(far)));
    build(loaded);
    ASSERT_TRUE(ok(loaded.world.replication().catch_up(authority.world.replication().damage_state())));
    EXPECT_TRUE(is_alike(authority.world, loaded.world, 1));
}

}  // namespace
}  // namespace sunder::test
