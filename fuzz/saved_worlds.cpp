// Snapshots, records, poses and saved damage, all sealed anew. A world that takes one must be able to run on.
#include "network/packets.h"
#include "rig/samples.h"
#include "sunder/mesh/primitives.h"
#include "sunder/world/cables.h"
#include "sunder/world/chains.h"
#include "sunder/world/characters.h"
#include "sunder/world/destructibles.h"
#include "sunder/world/links.h"
#include "sunder/world/panes.h"
#include "sunder/world/replication.h"
#include "worlds.h"

namespace sunder::fuzz {
namespace {

/// One small thing of each kind that can break.
struct Level {
    explicit Level(NetworkRole role, std::uint32_t courses = 3) : world(small_world(role)) {
        static std::array<AssetPtr, 4> assets;
        AssetPtr& blocks = assets.at(courses);
        if (!blocks) blocks = *Asset::shatter(box_mesh(Vec3(1)), {.kind = Pattern::grid, .counts = {1, courses, 1}});
        tower = *world.add(DestructibleDef{.asset = blocks,
                                           .pose = {{0, 0.5F, 0}},
                                           .anchors = {{Vec3(-1), {1, -0.4F, 1}}},
                                           .stress = true,
                                           .refracture = {1, 2},
                                           .key = 1});
        const GlassDef glass{.kind = GlassKind::web, .min_area = 0.01F, .web = {3, 2}, .meshes = false};
        pane = *world.add(PaneDef{.glass = glass, .pose = {{2, 1, 0}}, .shards = {.cosmetic_area = 0.05F}});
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
        if (act % 3 == 0) all.push_back(unsealed(level.world.snapshot({.lasting = act == 3})));
    }
    return all;
}

Verdict run_snapshot(Input input) {
    Level level(NetworkRole::authority);
    level.add_rigs();
    World& world = level.world;
    const std::uint64_t before = world.hash();
    if (const Status restored = world.restore(sealed({"", {'S', 'N', 'A', 'P'}, 2}, input)); !restored) {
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
    std::uint8_t type = 0;  ///< A PacketType.
    Bytes contents;

    friend void transfer(Archive& archive, Message& message) { archive(message.type, message.contents); }
};

Message opened(PacketType type, const Packet& packet) {
    return {static_cast<std::uint8_t>(type), {packet.begin() + 2, packet.end() - sizeof(std::uint32_t)}};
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
    }
    // A record that holds a state.
    (void)level.world.replication().load_damage(level.tower, *authority.damage_of(level.tower));
    all.push_back(joined({opened(PacketType::record, authority.records().back())}));
    return all;
}

/// Its first byte says what is done with the rest.
enum class Use : std::uint8_t { load_game, catch_up, join, load_tower, load_pane, load_cable, version_1, count };

std::vector<Bytes> damage_seeds() {
    std::vector<Bytes> all;
    const auto add = [&](Use use, const Packet& packet) {
        all.push_back(unsealed(packet));
        all.back().insert(all.back().begin(), static_cast<std::byte>(use));
    };
    // The second level has another fracture, so its asset is taken from the save.
    for (const std::uint32_t courses : {3, 2}) {
        Level level(NetworkRole::authority, courses);
        const Replication& saves = level.world.replication();
        for (int act = 1; act < Level::acts; ++act) {
            level.play(act);
            add(static_cast<Use>(act % 3), saves.damage_state({.lasting = courses != 3}));
            if (act % 2 == 0 || courses != 3) continue;
            add(Use::load_tower, *saves.damage_of(level.tower, {.lasting = false}));
            add(Use::load_pane, *saves.damage_of(level.pane));
            add(Use::load_cable, *saves.damage_of(level.cable));
        }
    }
    return all;
}

Status use_damage(Level& level, Use use, Input contents) {
    Replication& saves = level.world.replication();
    const Bytes state = sealed({"", {'S', 'D', 'M', 'G'}, use == Use::version_1 ? 1U : 2U}, contents);
    if (use == Use::join) return saves.join(state);
    if (use < Use::join || use == Use::version_1) return saves.catch_up(state);
    const std::array<ObjectId, 3> objects{level.tower, level.pane, level.cable};
    const ObjectId object = objects.at(static_cast<std::size_t>(use) - static_cast<std::size_t>(Use::load_tower));
    return saves.load_damage(object, sealed({"", {'S', 'O', 'B', 'J'}, 1}, contents));
}

Verdict run_damage(Input input) {
    if (input.empty()) return {};
    const auto use = static_cast<Use>(std::to_integer<int>(input[0]) % static_cast<int>(Use::count));
    Level level(use == Use::catch_up || use == Use::join ? NetworkRole::replica : NetworkRole::authority);
    const std::uint64_t before = level.world.hash();
    if (const Status loaded = use_damage(level, use, input.subspan(1)); !loaded) {
        // A replica applies the changes that come with a state afterwards, and one of those may fail.
        const bool unchanged = level.world.hash() == before || use == Use::catch_up;
        return unchanged ? refused(loaded.error()) : Verdict{false, "a refusal changed the world"};
    }
    for (const int act : {1, 3, 6}) level.play(act);
    (void)level.world.replication().damage_state({.lasting = false});
    return runs_on(level.world);
}

Status deliver(Message& message, Replication& replica) {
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
const Target damage{"damage", false, damage_seeds, run_damage};
const Target records{"records", false, record_seeds, run_records};

}  // namespace sunder::fuzz
