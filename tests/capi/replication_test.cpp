// Records, poses, damage states and outboxes between two worlds.
#include "capi/world_fixture.h"

namespace sunder::test {
namespace {

using Bytes = std::vector<uint8_t>;

std::vector<Bytes> read_packets(SunderPackets packets) {
    std::vector<Bytes> read(get<uint32_t>(sunder_packets_count, packets));
    for (uint32_t i = 0; i < read.size(); ++i) read[i] = all<uint8_t>(sunder_packets_read, packets, i);
    return read;
}

/// Both worlds have the pyramid. The authority's has been sliced twice.
class CReplication : public CWorld {
protected:
    void SetUp() override {
        CWorld::SetUp();
        SunderWorldDef def = defaults(sunder_world_def_init);
        def.role = SUNDER_ROLE_REPLICA;
        replica = get<SunderWorld>(sunder_world_create, context, &def);
        stone = add_pyramid(world);
        add_pyramid(replica);
        for (const float height : {2.0F, 1.0F}) {
            const SunderBlade blade{{0, height, 0}, {0.5F, 1, 0}};
            OK(sunder_destructibles_slice(world, stone, &blade, 2));
            run(10);
        }
    }

    float integrity(SunderWorld of) const { return get<float>(sunder_destructibles_integrity, of, stone); }

    void apply(const Bytes& record) { OK(sunder_replication_apply_record(replica, record.data(), record.size())); }

    SunderWorld replica{};
    SunderDestructibleId stone{};
};

TEST_F(CReplication, RecordsWaitForAMissingOneAndPosesFollow) {
    const auto records = read_packets(get<SunderPackets>(sunder_replication_records, world, 0U));
    ASSERT_GE(records.size(), 2);
    EXPECT_EQ(get<uint64_t>(sunder_replication_record_count, world), records.size());
    for (const Bytes& record : std::span(records).subspan(1)) apply(record);
    EXPECT_EQ(get<uint64_t>(sunder_replication_waiting_count, replica), records.size() - 1);
    apply(records[0]);
    EXPECT_EQ(get<uint64_t>(sunder_replication_waiting_count, replica), 0);

    // Only the authority's lumps are carried off, so the replica's can follow only by the poses.
    for (const SunderWorld one : {world, replica}) OK(sunder_physics_set_gravity(one, {}));
    for (const float speed : {6.0F, 0.0F}) {
        for (const SunderBodyId body : all<SunderBodyId>(sunder_physics_list_awake, world)) {
            OK(sunder_physics_set_velocity(world, body, {0, speed, 0}, {}));
        }
        run(10);
    }
    const auto place = [&](SunderWorld in) {
        const auto wreck = get<SunderWreck>(sunder_destructibles_wreck, in, stone);
        const auto tip = get<uint32_t>(sunder_wreck_piece_at, wreck, SunderVec3{0.5F, 2.9F, 0.25F});
        const auto body = get<SunderBodyId>(sunder_destructibles_body_of, in, stone, tip);
        const SunderVec3 center = all<SunderBodyState>(sunder_physics_states, in, &body, 1U).at(0).center;
        return SunderDVec3{center.x, center.y, center.z};
    };
    EXPECT_FALSE(is_at(place(replica), place(world), 0.3));
    for (const Bytes& poses : read_packets(get<SunderPackets>(sunder_replication_poses, world, 0U))) {
        OK(sunder_replication_apply_poses(replica, poses.data(), poses.size()));
    }
    for (int step = 0; step < 30; ++step) OK(sunder_world_step(replica));
    EXPECT_TRUE(is_at(place(replica), place(world), 0.03));
}

TEST_F(CReplication, ADamageStateIsCaughtUpWithAndALastingSaveHasItsAsset) {
    const Bytes state = all<uint8_t>(sunder_replication_damage_state, world);
    OK(sunder_replication_catch_up(replica, state.data(), state.size()));
    EXPECT_LT(integrity(replica), 100);
    EXPECT_EQ(integrity(replica), integrity(world));

    SunderSaveDef def = defaults(sunder_save_def_init);
    def.lasting = 0;
    const std::size_t brief = all<uint8_t>(sunder_replication_damage_state_with, world, &def).size();
    const std::size_t brief_snapshot = all<uint8_t>(sunder_world_snapshot_with, world, &def).size();
    def.lasting = 1;
    EXPECT_GT(all<uint8_t>(sunder_replication_damage_state_with, world, &def).size(), brief + 10'000);
    const Bytes snapshot = all<uint8_t>(sunder_world_snapshot_with, world, &def);
    EXPECT_GT(snapshot.size(), brief_snapshot + 10'000);
    const auto hash = get<uint64_t>(sunder_world_hash, world);
    run(5);
    OK(sunder_world_restore(world, snapshot.data(), snapshot.size()));
    EXPECT_EQ(get<uint64_t>(sunder_world_hash, world), hash);
}

TEST_F(CReplication, AnOutboxSendsNearPosesAndResendsRecords) {
    SunderOutboxDef def = defaults(sunder_outbox_def_init);
    def.place = {1000, 0, 0};
    def.radius = 50;
    const auto outbox = get<SunderOutbox>(sunder_outbox_create, context, &def);
    const auto send = [&](auto part) {
        run(6);
        EXPECT_EQ(sunder_replication_send(world, outbox), SUNDER_OK);
        return read_packets(get<SunderPackets>(part, outbox));
    };
    const std::vector<Bytes> records = send(sunder_outbox_records);
    EXPECT_FALSE(records.empty());
    EXPECT_TRUE(send(sunder_outbox_poses).empty());
    def.place = {};
    OK(sunder_outbox_set_def(outbox, &def));
    EXPECT_FALSE(send(sunder_outbox_poses).empty());
    OK(sunder_outbox_resend_from(outbox, 0));
    EXPECT_EQ(send(sunder_outbox_records).at(0), records.at(0));
}

}  // namespace
}  // namespace sunder::test
