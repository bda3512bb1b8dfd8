// An authority and its replicas, over a wire that delays, repeats and reorders.
#include "core/random.h"
#include "street.h"
#include "sunder/world/replication.h"

#include <list>
#include <map>

namespace sunder::test {
namespace {

struct Client : Street {
    Client(const Vec3& player_at, std::uint64_t seed) : Street({.role = NetworkRole::replica}, player_at), luck(seed) {}

    /// A record arrives once or twice, within half a second. One in four packets of poses is lost.
    void send(const Packet& packet, bool is_record) {
        for (std::uint32_t copies = is_record ? 1 + luck.below(2) : std::min(luck.below(4), 1U); copies > 0; --copies) {
            wire.insert({world.step_count() + luck.below(30), {packet, is_record}});
        }
    }

    void receive() {
        for (; !wire.empty() && wire.begin()->first <= world.step_count(); wire.erase(wire.begin())) {
            const auto& [packet, is_record] = wire.begin()->second;
            ASSERT_TRUE(
                ok(is_record ? world.replication().apply_record(packet) : world.replication().apply_poses(packet)));
        }
    }

    Random luck;
    std::multimap<std::uint64_t, std::pair<Packet, bool>> wire;
};

void expect_same_damage(const Street& copy, const Street& original) {
    const Structure& ours = copy.world.destructibles().wreck(copy.tower)->structure();
    const Structure& theirs = original.world.destructibles().wreck(original.tower)->structure();
    ASSERT_EQ(ours.graph().piece_count(), theirs.graph().piece_count());
    ASSERT_EQ(ours.graph().bond_count(), theirs.graph().bond_count());
    for (std::uint32_t i = 0; i < ours.graph().piece_count(); ++i)
        EXPECT_EQ(ours.has_piece(i), theirs.has_piece(i)) << i;
    for (std::uint32_t i = 0; i < ours.graph().bond_count(); ++i) EXPECT_EQ(ours.holds(i), theirs.holds(i)) << i;

    const auto essence = [](const Shard& shard) { return std::pair(shard.area, shard.state == ShardState::held); };
    EXPECT_TRUE(std::ranges::equal(copy.world.panes().glass(copy.pane)->shards(),
                                   original.world.panes().glass(original.pane)->shards(), {}, essence, essence));
    EXPECT_EQ(copy.world.cables().strand_count(copy.wire), original.world.cables().strand_count(original.wire));
    EXPECT_EQ(copy.world.links().holds(copy.hinge), original.world.links().holds(original.hinge));
}

float worst_shard_gap(const Street& copy, const Street& original) {
    std::vector<PanePiece> pieces;
    EXPECT_TRUE(ok(original.world.panes().list_pieces(original.pane, pieces)));
    std::erase_if(pieces, [&](const PanePiece& piece) {
        return piece.shard == no_index || must(original.world.physics().def(piece.body)).properties.cosmetic;
    });
    EXPECT_FALSE(pieces.empty());
    float worst = 0;
    for (const PanePiece& piece : pieces) {
        const BodyId twin = copy.world.panes().body_of(copy.pane, piece.shard);
        worst = std::max(worst,
                         twin ? glm::distance(copy.state(twin).center, original.state(piece.body).center) : infinity);
    }
    return worst;
}

/// How far any corner of any piece of a large lump is from where the original has it.
float worst_gap(const Street& copy, const Street& original) {
    const Wreck& wreck = *original.world.destructibles().wreck(original.tower);
    float worst = 0;
    int compared = 0;
    for (const LumpInfo& lump : must(original.world.destructibles().lumps(original.tower))) {
        if (must(original.world.physics().def(lump.body)).properties.cosmetic) continue;
        compared += lump.standing ? 0 : 1;
        for (const std::uint32_t piece : lump.pieces) {
            for (const Vec3& corner : {wreck.bounds_of(piece).min, wreck.bounds_of(piece).max}) {
                const Attachment point{original.tower, piece, {corner}};
                worst = std::max(worst, glm::distance(copy.world.locate(point).value().world.position,
                                                      original.world.locate(point).value().world.position));
            }
        }
    }
    EXPECT_GE(compared, 5);
    return std::max(worst, worst_shard_gap(copy, original));
}

/// Only a pose at rest is sent exactly, and how long a heap takes to settle is a matter of luck.
bool rubble_rests(const Street& street) {
    std::vector<BodyId> awake;
    street.world.physics().list_awake(awake);
    return std::ranges::none_of(awake, [&](BodyId body) {
        const BodyDef def = must(street.world.physics().def(body));
        const ObjectId owner = ObjectId::unpacked(def.tag.owner);
        return (owner == street.tower || owner == street.pane) && !def.properties.cosmetic;
    });
}

constexpr std::uint64_t most_steps_to_rest = 3600;

TEST(Replicas, EndWithTheAuthoritysPiecesBondsAndLumps) {
    Street authority;
    const Replication& outgoing = authority.world.replication();
    std::list<Client> clients;
    clients.emplace_back(Vec3(1.5F, 0, 0.5F), 1);
    clients.emplace_back(Vec3(-1, 0, -1), 2);
    for (std::uint64_t step = 0, last_stir = 0; step < last_stir + 120; ++step) {
        ASSERT_LT(step, most_steps_to_rest);
        if (!rubble_rests(authority)) last_stir = step;
        if (step == 60) {
            ASSERT_TRUE(
                ok(clients.emplace_back(Vec3(0, 0, -2), 3).world.replication().catch_up(outgoing.damage_state())));
        }
        const std::uint64_t sent = outgoing.record_count();
        authority.play(1);
        for (Client& client : clients) {
            for (const Packet& record : outgoing.records(sent)) client.send(record, true);
            // With no acknowledgements, each pose is sent for two seconds.
            if (step % 6 == 0) {
                for (const Packet& poses : outgoing.poses(step < 120 ? 0 : step - 120)) client.send(poses, false);
            }
            client.receive();
            if (step % 50 == 7) must(client.world.shoot({.from = {0.1F, 0.7F, 3}, .mass = 0.5F}));
            client.run(1);
        }
    }
    ASSERT_GT(authority.world.destructibles().wreck(authority.tower)->piece_count(), 32U);
    for (const Client& client : clients) {
        EXPECT_EQ(client.world.replication().record_count(), outgoing.record_count());
        expect_same_damage(client, authority);
        EXPECT_LT(worst_gap(client, authority), 1e-4);
    }
}

TEST(Replicas, FollowABuildingThatStressAndContactsBringDown) {
    const AssetPtr block = must(Asset::shatter(box_mesh({3, 8, 3}), {.pieces = 200}));
    const DestructibleDef def{
        .asset = block, .pose = {{0, 4, 0}}, .anchors = {{{-2, -5, -2}, {2, -3.9F, 2}}}, .stress = true};
    Yard authority;
    Yard replica({.role = NetworkRole::replica});
    const DestructibleId id = must(authority.world.add(def));
    ASSERT_EQ(must(replica.world.add(def)), id);
    ASSERT_TRUE(ok(authority.world.explode({{1, 2, 0}, 2.2F, 6})));
    ASSERT_TRUE(ok(authority.world.remove_pieces({{-0.2F, 1, -2}, {2, 2.5F, 2}})));  // Or its rubble props it up.
    const Replication& outgoing = authority.world.replication();
    Replication& incoming = replica.world.replication();
    for (std::uint64_t step = 0; step < 1200; step += 6) {
        authority.run(6);
        for (const Packet& poses : outgoing.poses(step)) {
            ASSERT_LE(poses.size(), 1200U);
            ASSERT_TRUE(ok(incoming.apply_poses(poses)));
        }
        for (const Packet& record : outgoing.records(incoming.record_count()))
            ASSERT_TRUE(ok(incoming.apply_record(record)));
        replica.run(6);
    }
    EXPECT_GT(outgoing.record_count(), 4U);
    EXPECT_EQ(replica.world.physics().body_count(), authority.world.physics().body_count());
    for (std::uint32_t piece = 0; piece < block->piece_count(); ++piece) {
        const Attachment center{id, piece, {Vec3(block->data().pieces[piece].center)}};
        const auto wanted = authority.world.locate(center);
        const auto found = replica.world.locate(center);
        ASSERT_EQ(found.has_value(), wanted.has_value());
        if (found) EXPECT_LT(glm::distance(found->world.position, wanted->world.position), 0.01F) << piece;
    }
}

TEST(Replicas, NeverStartABreak) {
    Street replica({.role = NetworkRole::replica});
    replica.add(Sphere{}, {0, 2, 3}, {.velocity = {0, 0, -20}});
    replica.add(Sphere{}, {4, 1.5F, 3}, {.velocity = {0, 0, -20}});
    replica.play(100);
    EXPECT_EQ(replica.count(EventType::broke), 0U);
    expect_same_damage(replica, Street());
}

TEST(Replicas, RefuseWhatIsForAnotherAsset) {
    Street authority;
    ASSERT_TRUE(ok(authority.world.explode({{0, 1, 0}})));
    authority.run(1);
    Street replica({.role = NetworkRole::replica}, {0, 0, 6}, 9);
    const std::vector<std::byte> before = replica.world.snapshot();
    const Replication& outgoing = authority.world.replication();
    EXPECT_TRUE(fails_with(replica.world.replication().apply_record(outgoing.records().front()), "another asset"));
    EXPECT_TRUE(fails_with(replica.world.replication().catch_up(outgoing.damage_state()), "another asset"));
    EXPECT_TRUE(replica.world.snapshot() == before);
}

TEST(DamageState, LoadsASavedGameWithNoFall) {
    Street played;
    for (played.play(800); !rubble_rests(played); played.play(1)) {
        ASSERT_LT(played.world.step_count(), most_steps_to_rest);
    }
    Street loaded;
    ASSERT_TRUE(ok(loaded.world.replication().catch_up(played.world.replication().damage_state())));
    expect_same_damage(loaded, played);
    EXPECT_LT(worst_gap(loaded, played), 1e-4);
    loaded.run(1);
    EXPECT_EQ(loaded.count(EventType::broke) + loaded.count(EventType::dust), 0U);

    // It goes on as an authority, and can be saved again.
    ASSERT_TRUE(ok(loaded.world.explode({{0, 0.5F, 0}, 3, 3})));
    loaded.run(30);
    Street again({.role = NetworkRole::replica});
    ASSERT_TRUE(ok(again.world.replication().catch_up(loaded.world.replication().damage_state())));
    expect_same_damage(again, loaded);
}

TEST(Bytes, AShotAtAPaneTakesUnder64) {
    for (const GlassKind kind : {GlassKind::web, GlassKind::annealed, GlassKind::tempered, GlassKind::laminated}) {
        Yard yard;
        must(yard.world.add(PaneDef{.glass = {.kind = kind}, .pose = {{0, 1, 0}}}));
        must(yard.world.shoot({{0.1F, 1.1F, 3}, {0.01F, 0.02F, -1}}));
        const std::vector<Packet> records = yard.world.replication().records();
        ASSERT_EQ(records.size(), 1U);
        EXPECT_LT(records[0].size(), 64U);
    }
}

TEST(Links, FollowTheirPieceAsItFallsAndLetGoWhenItIsDeleted) {
    Street street;
    street.run(5);
    ASSERT_TRUE(ok(street.world.remove_pieces({{-1, 0.6F, -1}, {1, 0.9F, 1}})));
    street.run(40);
    const Attachment on_tower = must(street.world.pinned({street.tower, no_index, {{0.49F, 1.6F, 0.1F}}}));
    EXPECT_LT(street.world.locate(on_tower).value().world.position.y, 1.2F);
    EXPECT_TRUE(street.world.links().holds(street.hinge));
    EXPECT_GT(must(street.world.links().state(street.hinge)).force, 10);
    ASSERT_TRUE(ok(street.world.destructibles().remove_piece(street.tower, on_tower.part)));
    street.run(3);
    EXPECT_FALSE(street.world.links().holds(street.hinge));
}

}  // namespace
}  // namespace sunder::test
