// Snapshots, records, poses and damage states, all sealed anew. A world that takes one must be able to run on.
#include "rig/samples.h"
#include "sunder/mesh/primitives.h"
#include "sunder/world/cables.h"
#include "sunder/world/chains.h"
#include "sunder/world/characters.h"
#include "sunder/world/destructibles.h"
#include "sunder/world/links.h"
#include "sunder/world/panes.h"
#include "sunder/world/replication.h"
#include "world/replication/packets.h"
#include "worlds.h"

namespace sunder::fuzz {
namespace {

/// One small thing of each kind that can break.
struct Level {
    explicit Level(NetworkRole role) : world(small_world(role)) {
        static const AssetPtr blocks = *Asset::shatter(box_mesh(Vec3(1)), {.kind = Pattern::grid, .counts = {1, 3, 1}});
        tower = *world.add(DestructibleDef{.asset = blocks,
                                           .pose = {{0, 0.5F, 0}},
                                           .anchors = {{Vec3(-1), {1, -0.4F, 1}}},
                                           .stress = true,
                                           .refracture = {1, 2}});
        const GlassDef glass{.kind = GlassKind::web, .min_area = 0.01F, .web = {3, 2}, .meshes = false};
        pane = *world.add(PaneDef{.glass = glass, .pose = {{2, 1, 0}}});
        const Attachment top{tower, no_index, {{0, 0.4F, 0}}};
        cable = *world.add(CableDef{.start = top, .end = Attachment{.frame = {{-2, 1, 0}}}, .segments = 4});
        (void)world.add(LinkDef{top, {.frame = {{0, 2, 0}}}, DistanceJoint{.max_length = 1.2F}, 100});
    }

    void add_rigs() {
        static const auto worm = [] {
            Rig rig = sample_tongue(0.6F, 2, 0.05F);
            PhysicsAsset physics = *generate_chain(rig.skeleton, {.first = "tongue_0", .last = "tongue_2"});
            return *CharacterAsset::create(std::move(rig), std::move(physics));
        }();
        victim = *world.add(CharacterDef{worm, {{0, 1, 3}}});
        tongue = *world.add(ChainDef{.mouth = {.frame = {{0, 2, 3}}}, .length = 1, .bones = 2});
    }

    /// Does one thing to it, and takes a step.
    void play(int act) {
        if (act == 0) (void)world.chains().grab(tongue, victim, {.simulate_below = {"tongue_1"}, .weighted = true});
        if (act == 1) (void)world.shoot({.from = {2.1F, 1.1F, 3}});
        if (act == 2) (void)world.cables().cut(cable, 0.5F);
        if (act == 3) (void)world.shoot({.from = {0.1F, 0.9F, 2}, .mass = 0.5F});
        if (act == 4) (void)world.destructibles().slice(tower, {{0, 0.5F, 0}, {1, 0, 0}});
        if (act == 5) (void)world.destructibles().collapse(tower);
        if (act == 6) (void)world.panes().shatter(pane);
        if (act == 7) (void)world.remove_pieces({{-1, 0.8F, -1}, {0, 2, 1}});
        (void)world.step();
    }

    static constexpr int acts = 8;
    World world;
    DestructibleId tower;
    PaneId pane;
    CableId cable;
    CharacterId victim;
    ChainId tongue;
};

std::vector<Bytes> snapshot_seeds() {
    Level level(NetworkRole::authority);
    level.add_rigs();
    std::vector<Bytes> all;
    for (int act = 0; act < Level::acts; ++act) {
        level.play(act);
        if (act % 3 == 0) all.push_back(unsealed(level.world.snapshot()));
    }
    return all;
}

Verdict run_snapshot(Input input) {
    Level level(NetworkRole::authority);
    level.add_rigs();
    World& world = level.world;
    const std::uint64_t before = world.hash();
    if (const Status restored = world.restore(sealed({"", {'S', 'N', 'A', 'P'}, 1}, input)); !restored) {
        return world.hash() == before ? refused(restored.error()) : Verdict{false, "a refusal changed the world"};
    }
    (void)world.step();
    (void)world.explode({{1, 1, 0}, 2});
    (void)world.remove(level.victim);
    (void)world.snapshot();
    return runs_on(world);
}

/// An input for `records` is a list of these.
struct Message {
    std::uint8_t type = 0;  ///< A PacketType, or zero for a damage state.
    Bytes contents;

    friend void transfer(Archive& archive, Message& message) { archive(message.type, message.contents); }
};

Message opened(PacketType type, const Packet& packet) {
    return {static_cast<std::uint8_t>(type), {packet.begin() + 1, packet.end() - sizeof(std::uint32_t)}};
}

Bytes joined(std::vector<Message> messages) {
    Archive archive;
    archive(messages);
    return archive.written();
}

std::vector<Bytes> record_seeds() {
    Level level(NetworkRole::authority);
    const Replication& authority = level.world.replication();
    std::vector<Bytes> all;
    for (int act = 1; act < Level::acts; ++act) {
        level.play(act);
        std::vector<Message> messages;
        for (const Packet& record : authority.records()) messages.push_back(opened(PacketType::record, record));
        for (const Packet& poses : authority.poses()) messages.push_back(opened(PacketType::poses, poses));
        all.push_back(joined(std::move(messages)));
        all.push_back(joined({{0, unsealed(authority.damage_state())}}));
    }
    return all;
}

Status deliver(Message& message, Replication& replica) {
    if (message.type == 0) return replica.catch_up(sealed({"", {'S', 'D', 'M', 'G'}, 1}, message.contents));
    Archive archive;
    archive.raw(message.contents.data(), message.contents.size());
    const auto type = static_cast<PacketType>(message.type);
    const Packet packet = seal_packet(type, archive);
    return type == PacketType::record ? replica.apply_record(packet) : replica.apply_poses(packet);
}

Verdict run_records(Input input) {
    std::vector<Message> messages;
    Archive archive(input);
    archive(messages);
    Level level(NetworkRole::replica);
    bool accepted = archive.ok();
    for (Message& message : messages) accepted = deliver(message, level.world.replication()) && accepted;
    return {accepted, runs_on(level.world).fault};
}

}  // namespace

const Target snapshots{"snapshots", false, snapshot_seeds, run_snapshot};
const Target records{"records", false, record_seeds, run_records};

}  // namespace sunder::fuzz
