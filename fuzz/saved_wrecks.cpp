// Saved wrecks and saved glass, sealed anew. One that loads must take more hits.
#include "sunder/asset/hits.h"
#include "sunder/glass/glass.h"
#include "sunder/mesh/primitives.h"
#include "worlds.h"

namespace sunder::fuzz {
namespace {

WreckDef pillar(std::uint32_t courses) {
    static std::array<AssetPtr, 4> assets;
    AssetPtr& asset = assets.at(courses);
    if (!asset) asset = *Asset::shatter(box_mesh(Vec3(1)), {.kind = Pattern::grid, .counts = {1, courses, 1}});
    return {.asset = asset, .anchors = {{Vec3(-1), {1, -0.4F, 1}}}, .stress = true, .refracture = {2, 2}};
}

/// The first byte of an input is a GlassKind, or else it is a wreck.
constexpr int kinds_of_glass = 4;

GlassDef window(int kind) {
    return {.kind = static_cast<GlassKind>(kind), .min_area = 0.01F, .web = {4, 2}, .clump_area = 0.3F};
}

void shoot(Wreck& wreck, const Vec3& point) {
    HitEffects effects;
    (void)take_shot(wreck, {.piece = wreck.piece_at(point), .point = point, .mass = 0.5F}, effects);
    (void)wreck.structure().advance(0.1F);
    wreck.structure().update();
}

std::vector<Bytes> saved_wreck_seeds() {
    std::vector<Bytes> all;
    const auto add = [&](int kind, const Bytes& saved) {
        all.push_back(unsealed(saved));
        all.back().insert(all.back().begin(), static_cast<std::byte>(kind));
    };
    for (int kind = 0; kind < kinds_of_glass; ++kind) {
        Glass glass = *Glass::create(window(kind));
        (void)glass.crack({.point = {0.1F, 0.2F}, .speed = 10});
        add(kind, glass.save());
    }
    for (const std::uint32_t courses : {3, 2}) {
        Wreck wreck = *Wreck::create(pillar(courses));
        shoot(wreck, {0.1F, 0.4F, 0.5F});
        (void)wreck.structure().collapse({});
        add(kinds_of_glass, wreck.save());
    }
    return all;
}

Verdict run_saved_wreck(Input input) {
    if (input.empty()) return {};
    if (const int kind = std::to_integer<int>(input[0]); kind < kinds_of_glass) {
        Result<Glass> glass = Glass::load(window(kind), sealed({"", {'S', 'G', 'L', 'S'}, 1}, input.subspan(1)));
        if (!glass) return refused(glass.error());
        (void)glass->hit({.point = {-0.2F, 0}});
        (void)glass->outline(glass->shard_at({0.3F, 0.3F}));
        (void)glass->cracks();
        (void)glass->bonds();
        (void)glass->let_go();
        return {true};
    }
    Result<Wreck> wreck = Wreck::load(pillar(3), sealed({"", {'S', 'W', 'R', 'K'}, 1}, input.subspan(1)));
    if (!wreck) return refused(wreck.error());
    shoot(*wreck, {0, 0.2F, 0.5F});
    (void)wreck->merged();
    return {true};
}

}  // namespace

const Target wrecks{"wrecks", false, saved_wreck_seeds, run_saved_wreck};

}  // namespace sunder::fuzz
