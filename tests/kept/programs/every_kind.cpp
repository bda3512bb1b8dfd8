// A level with every kind of thing that can be saved, written to build against any release.
//
//     every_kind write FOLDER SEED    plays a fight and saves it: between a blast and the next step, and later
//     every_kind check FOLDER SEED    opens the saves, and compares them with what was there when they were made
#include "rig/samples.h"

#include <sunder/mesh/primitives.h>
#include <sunder/world/cables.h>
#include <sunder/world/chains.h>
#include <sunder/world/characters.h>
#include <sunder/world/destructibles.h>
#include <sunder/world/links.h>
#include <sunder/world/panes.h>
#include <sunder/world/replication.h>
#include <sunder/world/world.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <map>
#include <string>

namespace {

using namespace sunder;
using Bytes = std::vector<std::byte>;
using Facts = std::map<std::string, double>;

void must(const Status& status) {
    if (status) return;
    std::printf("%s\n", status.error().message.c_str());
    std::exit(1);
}

template <class T>
T must(Result<T> result) {
    if (!result) must(Status(result.error()));
    return *std::move(result);
}

struct Level {
    World world;
    std::vector<DestructibleId> objects;
    std::vector<PaneId> panes;
    CableId cable;
    LinkId link;

    Level(std::uint32_t seed, NetworkRole role)
        : world(must(
              World::create({.physics = {.max_bodies = 2048, .max_contacts = 4096}, .seed = seed, .role = role}))) {
        must(world.add(
            BodyDef{.setup = must(make_setup(Box{{80, 2, 80}})), .pose = {{0, -1, 0}}, .motion = Motion::fixed}));
        const AssetPtr wall =
            must(Asset::shatter(box_mesh({2, 2, 0.2F}), {.pieces = 14, .seed = seed}, {*built_in_material("brick")}));
        const std::vector<Aabb> footing{{{-2, -1.1F, -1}, {2, -0.9F, 1}}};
        for (DestructibleDef def :
             {DestructibleDef{.anchors = footing, .stress = true, .refracture = {2, 3}},
              {.anchors = footing, .activation = {.by_lost_connection = false}, .cosmetic_size = 0.2F},
              {.anchors = footing, .activation = {.floating = true}},
              {}}) {
            def.asset = wall;
            def.pose.position = {5 * static_cast<float>(objects.size()), 1, 0};
            objects.push_back(must(world.add(def)));
        }
        for (const GlassKind kind : {GlassKind::web, GlassKind::annealed, GlassKind::tempered, GlassKind::laminated}) {
            panes.push_back(must(
                world.add(PaneDef{.glass = {.kind = kind, .size = {0.5F, 0.5F}, .min_area = 4e-3F, .clump_area = 0.1F},
                                  .pose = {{-3 - 2 * static_cast<float>(panes.size()), 1.2F, 0}},
                                  .shards = {.rebreak_area = 0.01F, .cosmetic_area = 0.008F},
                                  .mount = panes.empty() ? ObjectId(objects[1]) : ObjectId()})));
        }
        cable = must(world.add(CableDef{.start = {.frame = {{0, 5, 4}}}, .length = 2, .segments = 6}));
        const BodyId ball = must(world.add(BodyDef{.setup = must(make_setup(Sphere{0.2F})), .pose = {{3, 3, 4}}}));
        link = must(world.add(LinkDef{{.frame = {{3, 3, 4}}}, {ball}, FixedJoint(), 10}));
        static const auto figure = must(CharacterAsset::create(sample_figure()));
        const CharacterId victim = must(world.add(CharacterDef{.asset = figure, .root = {{8, 0, 6}}}));
        must(world.chains().grab(must(world.add(ChainDef{.mouth = {.frame = {{8, 4, 6}}}, .bones = 3})), victim, {}));
    }

    void run(int steps) {
        for (; steps > 0; --steps) must(world.step());
    }

    /// It ends with hits that no step has followed.
    void fight(std::uint32_t seed) {
        const float aside = 0.02F * static_cast<float>(seed % 7);
        must(world.panes().resize(panes[1], {0.6F, 0.4F}));
        for (const float x : {0.0F, 5.0F, 10.0F, 15.0F})
            must(world.shoot({.from = {x + aside, 1.3F, 3}, .speed = 150, .mass = 1}));
        for (const float x : {-3.0F, -5.0F, -7.0F, -9.0F}) must(world.shoot({.from = {x + aside, 1.2F, 3}}));
        must(world.cables().cut(cable, 0.5F));
        run(20 + static_cast<int>(seed % 5) * 9);
        must(world.destructibles().slice(objects[3], {{15, 1, 0}, {1, 0, 0}}, 1));
        must(world.shoot({.from = {9.4F, 1.7F, 3}, .speed = 150, .mass = 1}));
        must(world.explode({{-0.6F, 1.6F, 0.2F}, 0.8F, 9}));
    }

    Facts facts(bool with_places) const {
        Facts facts{{"strands", world.cables().strand_count(cable)}, {"link", world.links().holds(link)}};
        for (std::size_t i = 0; i < objects.size(); ++i) {
            const std::string name = "object" + std::to_string(i);
            const Wreck& wreck = *world.destructibles().wreck(objects[i]);
            facts[name + ".pieces"] = wreck.piece_count();
            for (std::uint32_t k = 0; k < wreck.structure().graph().bond_count(); ++k) {
                facts[name + ".bonds"] += wreck.structure().holds(k) ? k : 0;
            }
            for (std::uint32_t k = 0; with_places && k < wreck.piece_count(); ++k) {
                const BodyId body = world.destructibles().body_of(objects[i], k);
                if (!body || must(world.physics().def(body)).properties.cosmetic) continue;
                const Vec3 at = must(world.physics().pose(body)).apply(Vec3(wreck.piece(k).center));
                facts[name + ".mass_times_distance"] += wreck.piece(k).mass * glm::length(at);
            }
        }
        for (std::size_t i = 0; i < panes.size(); ++i) {
            const Glass& glass = *world.panes().glass(panes[i]);
            facts["pane" + std::to_string(i) + ".shards"] = static_cast<double>(glass.shards().size());
            facts["pane" + std::to_string(i) + ".held"] = glass.held_area();
        }
        return facts;
    }
};

void save(const std::string& path, const Bytes& bytes, const Facts& facts) {
    std::ofstream(path, std::ios::binary).write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    std::ofstream file(path + ".txt");
    for (const auto& [name, value] : facts) file << name << ' ' << value << '\n';
}

Bytes load(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    const std::string text(std::istreambuf_iterator<char>(file), {});
    const auto bytes = std::as_bytes(std::span(text));
    return {bytes.begin(), bytes.end()};
}

int count_differences(const Level& level, const std::string& path) {
    Facts found = level.facts(true);
    std::ifstream file(path + ".txt");
    std::string name;
    int compared = 0;
    int wrong = 0;
    for (double kept = 0; file >> name >> kept; ++compared) {
        if (std::abs(found[name] - kept) <= 1e-3 * std::abs(kept)) continue;
        std::printf("%s: %s is %g, and was %g\n", path.c_str(), name.c_str(), found[name], kept);
        ++wrong;
    }
    return compared == 0 ? 1 : wrong;
}

void write(const std::string& stem, std::uint32_t seed) {
    Level level(seed, NetworkRole::authority);
    level.fight(seed);
    save(stem + ".struck.snapshot", level.world.snapshot(), level.facts(false));
    level.run(25 + 40 * static_cast<int>(seed % 4));
    const Replication& authority = level.world.replication();
    save(stem + ".damage", authority.damage_state(), level.facts(true));
    Level replica(seed, NetworkRole::replica);
    must(replica.world.replication().catch_up(authority.damage_state()));
    must(level.world.explode({{15, 0.5F, 0}, 2, 3}));
    level.run(5);
    for (const Packet& poses : authority.poses()) must(replica.world.replication().apply_poses(poses));
    save(stem + ".replica.snapshot", replica.world.snapshot(), replica.facts(true));
}

/// Each save is also saved anew and loaded again, and then played on.
int check(const std::string& stem, std::uint32_t seed) {
    int wrong = 0;
    for (const std::string ending : {".struck.snapshot", ".replica.snapshot", ".damage"}) {
        const NetworkRole role = ending == ".replica.snapshot" ? NetworkRole::replica : NetworkRole::authority;
        Level level(seed, role);
        const Bytes bytes = load(stem + ending);
        must(ending == ".damage" ? level.world.replication().catch_up(bytes) : level.world.restore(bytes));
        Level restored(seed, role);
        Level joined(seed, NetworkRole::replica);
        must(restored.world.restore(level.world.snapshot()));
        must(joined.world.replication().catch_up(level.world.replication().damage_state()));
        for (Level* each : {&level, &restored, &joined}) {
            wrong += count_differences(*each, stem + ending);
            each->run(10);
        }
    }
    return wrong;
}

}  // namespace

int main(int count, char** words) {
    if (count != 4) return 2;
    const std::string stem = std::string(words[2]) + "/" + words[3];
    const auto seed = static_cast<std::uint32_t>(std::stoul(words[3]));
    const bool writes = std::string(words[1]) == "write";
    if (writes) write(stem, seed);
    const int wrong = writes ? 0 : check(stem, seed);
    std::printf("%d facts differ\n", wrong);
    return wrong == 0 ? 0 : 1;
}
