// Keys, streaming, outboxes and the origin.
#include "capi/host.h"

namespace sunder::test {
namespace {

class Saves : public Host {
protected:
    SunderWorld world_as(SunderNetworkRole role) const {
        SunderWorldSettings settings = defaults(sunder_world_settings_init);
        settings.joining_lumps = 1;
        SunderWorldDef def = defaults(sunder_world_def_init);
        def.role = role;
        def.settings = &settings;
        return get<SunderWorld>(sunder_world_create, context, &def);
    }

    static SunderPaneId add_pane(SunderWorld world, uint64_t key) {
        SunderPaneDef def = defaults(sunder_pane_def_init);
        def.pose.position.x = 3 * static_cast<float>(key);
        def.key = key;
        return get<SunderPaneId>(sunder_world_add_pane, world, &def);
    }

    static void shoot(SunderWorld world, float x) {
        SunderShotDef shot = defaults(sunder_shot_def_init);
        shot.from = {x, 0, 2};
        OK(sunder_world_shoot(world, &shot, nullptr, 0, nullptr));
    }

    /// A whole pane has next to nothing to save.
    static bool is_cracked(SunderWorld world, uint64_t key) {
        const SunderPaneId pane{get<SunderObjectId>(sunder_world_find, world, key).bits};
        const SunderSaveDef def = defaults(sunder_save_def_init);
        return all<uint8_t>(sunder_replication_damage_of, world, SunderObjectId{pane.bits}, &def).size() > 1000;
    }

    static uint32_t size_of(const std::vector<uint8_t>& data) { return static_cast<uint32_t>(data.size()); }
};

TEST_F(Saves, AKeyedPaneIsStreamedAfterAShiftOfTheOrigin) {
    const SunderWorld world = world_as(SUNDER_ROLE_AUTHORITY);
    const SunderObjectId pane{add_pane(world, 1).bits};
    EXPECT_EQ(get<uint64_t>(sunder_world_key_of, world, pane), 1U);
    OK(sunder_world_shift_origin(world, {100, 0, 0}));
    EXPECT_EQ(get<SunderDVec3>(sunder_world_origin, world).x, 100);
    shoot(world, -97);
    const std::vector<uint8_t> damage = all<uint8_t>(sunder_replication_damage_of, world, pane, nullptr);
    OK(sunder_world_remove(world, pane));
    const SunderObjectId again{add_pane(world, 1).bits};
    EXPECT_FALSE(is_cracked(world, 1));
    OK(sunder_replication_load_damage(world, again, damage.data(), size_of(damage)));
    EXPECT_TRUE(is_cracked(world, 1));
    EXPECT_TRUE(refused(sunder_replication_forget(world, 1), SUNDER_INVALID_ARGUMENT, "key 1"));
}

TEST_F(Saves, AReplicaJoinsAndThenFollowsAnOutbox) {
    const SunderWorld authority = world_as(SUNDER_ROLE_AUTHORITY);
    const SunderWorld replica = world_as(SUNDER_ROLE_REPLICA);
    for (const uint64_t key : {1, 2}) {
        add_pane(authority, key);
        add_pane(replica, 3 - key);
    }
    shoot(authority, 3);
    const auto outbox = get<SunderOutbox>(sunder_outbox_create, context, nullptr);
    const auto welcome =
        all<uint8_t>(sunder_packets_read, get<SunderPackets>(sunder_replication_welcome, authority, outbox), 0U);
    OK(sunder_replication_join(replica, welcome.data(), size_of(welcome)));
    EXPECT_EQ(get<uint64_t>(sunder_replication_joining_count, replica), 1U);
    OK(sunder_world_step(replica));
    EXPECT_TRUE(is_cracked(replica, 1));
    EXPECT_FALSE(is_cracked(replica, 2));

    shoot(authority, 6);
    OK(sunder_replication_send(authority, outbox));
    const auto records = get<SunderPackets>(sunder_outbox_records, outbox);
    ASSERT_EQ(get<uint32_t>(sunder_packets_count, records), 1U);
    const std::vector<uint8_t> record = all<uint8_t>(sunder_packets_read, records, 0U);
    OK(sunder_replication_apply_record(replica, record.data(), size_of(record)));
    EXPECT_TRUE(is_cracked(replica, 2));
}

}  // namespace
}  // namespace sunder::test
