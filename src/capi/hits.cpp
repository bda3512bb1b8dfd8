// The rules of a hit, and wrecks and glass as bytes.
#include "sunder/capi/hits.h"

#include "capi/glass.h"
#include "capi/structure.h"
#include "capi/world.h"
#include "sunder/asset/hits.h"
#include "sunder/glass/blows.h"

namespace sunder::capi {

SUNDER_HELD(Harm, HitEffects);

SUNDER_MIRROR(WreckShot, piece, point, direction, normal, speed, mass, breaks, damage);
SUNDER_MIRROR(StruckBody, pose, moves, island, mass, velocity_change, spin_change, step_seconds, grain, whole);
SUNDER_MIRROR(WreckContact, striker, piece, point, normal, speed, impulse, mass, bounds, rubble);
SUNDER_MIRROR(Rebound, contact, kept, snapped);
SUNDER_MIRROR(Mover, island, mass, velocity, angular_velocity, crushed, knocked_out);
SUNDER_MIRROR(Snap, usage, crushed, normal);
SUNDER_MIRROR(GlassContact, point, normal, speed, velocity, mass, center, radius, seed);

namespace {

using EffectsPtr = std::shared_ptr<HitEffects>;
using IslandList = std::span<const std::uint32_t>;

Result<std::vector<Rebound>> rebounds_of(Wreck& wreck, const StruckBody& body, std::span<const WreckContact> contacts,
                                         const EffectsPtr& harm, Executor* executor) {
    Result<ContactOutcome> outcome = take_contacts(wreck, body, contacts, *harm, executor);
    SUNDER_TRY(outcome);
    return std::move(outcome->rebounds);
}

Result<std::vector<Mover>> movers_of(const Wreck& wreck, const EffectsPtr& harm, bool standing, IslandList islands) {
    std::vector<Mover> movers;
    for (const std::uint32_t island : islands) {
        if (wreck.structure().pieces_of(island).empty()) return invalid("island ", island, " has no pieces");
        movers.push_back(mover_of(wreck, island));
    }
    share_pushes(wreck, harm->pushes, standing, movers);
    return movers;
}

}  // namespace
}  // namespace sunder::capi

using namespace sunder;
using namespace sunder::capi;

SUNDER_INIT(wreck_settings, WreckSettings)
SUNDER_INIT(glass_settings, GlassSettings)
SUNDER_INIT(wreck_shot, WreckShot)
SUNDER_INIT(struck_body, StruckBody)
SUNDER_INIT(glass_contact, GlassContact)
SUNDER_DESTROY(harm, Harm)

SunderStatus sunder_harm_create(SunderContext context, SunderHarm* harm) {
    return SUNDER_CALL(context, [] { return HitEffects(); }, Made(harm));
}

SunderStatus sunder_harm_clear(SunderHarm harm) {
    const auto work = [](HitEffects& of) {
        of = {};
        return Status();
    };
    return SUNDER_CALL(harm, work, none);
}

SunderStatus sunder_harm_struck(SunderHarm harm, uint32_t* pieces, uint32_t capacity, uint32_t* count) {
    const auto work = [](const HitEffects& of) { return std::span(of.struck); };
    return SUNDER_CALL(harm, work, List(pieces, capacity, count));
}

SunderStatus sunder_wreck_take_shot(SunderWreck wreck, const SunderWreckShot* shot, SunderHarm harm,
                                    float* exit_speed) {
    const auto work = [](Wreck& of, const WreckShot& cause, const EffectsPtr& to, Executor* executor) {
        return take_shot(of, cause, *to, executor);
    };
    return SUNDER_CALL(wreck, work, Maybe(exit_speed), shot, harm, own_context);
}

SunderStatus sunder_wreck_take_blow(SunderWreck wreck, const SunderBlow* blow, SunderVec3 impulse, SunderHarm harm) {
    const auto work = [](Wreck& of, const Blow& cause, const Vec3& push, const EffectsPtr& to, Executor* executor) {
        return take_blow(of, cause, push, *to, executor);
    };
    return SUNDER_CALL(wreck, work, none, blow, impulse, harm, own_context);
}

SunderStatus sunder_wreck_take_blast(SunderWreck wreck, const uint32_t* islands, uint32_t islands_count,
                                     const SunderBlastDef* blast, SunderHarm harm) {
    const auto work = [](Wreck& of, IslandList list, const BlastDef& cause, const EffectsPtr& to, Executor* executor) {
        return take_blast(of, list, cause, *to, executor);
    };
    return SUNDER_CALL(wreck, work, none, Items(islands, islands_count), blast, harm, own_context);
}

SunderStatus sunder_wreck_take_slice(SunderWreck wreck, const uint32_t* islands, uint32_t islands_count,
                                     const SunderBlade* blade, float speed, SunderHarm harm) {
    const auto work = [](Wreck& of, IslandList list, const Blade& cause, float parting, const EffectsPtr& to) {
        return take_slice(of, list, cause, parting, *to);
    };
    return SUNDER_CALL(wreck, work, none, Items(islands, islands_count), blade, speed, harm);
}

SunderStatus sunder_wreck_take_contacts(SunderWreck wreck, const SunderStruckBody* body,
                                        const SunderWreckContact* contacts, uint32_t contacts_count, SunderHarm harm,
                                        SunderRebound* rebounds, uint32_t capacity, uint32_t* count) {
    return SUNDER_CALL(wreck, &rebounds_of, List(rebounds, capacity, count), body, Items(contacts, contacts_count),
                       harm, own_context);
}

SunderStatus sunder_wreck_share_pushes(SunderWreck wreck, SunderHarm harm, SunderFlag standing, const uint32_t* islands,
                                       uint32_t islands_count, SunderMover* movers, uint32_t capacity,
                                       uint32_t* count) {
    return SUNDER_CALL(wreck, &movers_of, List(movers, capacity, count), harm, standing, Items(islands, islands_count));
}

SunderStatus sunder_structure_shock(SunderStructure structure, uint32_t island, const SunderPointLoad* loads,
                                    uint32_t loads_count, uint32_t grain, SunderSnap* snap) {
    return SUNDER_CALL(structure, &Structure::shock, Maybe(snap), island, Items(loads, loads_count), grain);
}

SunderStatus sunder_wreck_save(SunderWreck wreck, uint8_t* bytes, uint32_t capacity, uint32_t* count) {
    return SUNDER_CALL(wreck, &Wreck::save, List(bytes, capacity, count));
}

SunderStatus sunder_wreck_load(SunderContext context, const SunderWreckDef* def, const uint8_t* bytes,
                               uint32_t bytes_count, SunderWreck* wreck) {
    return SUNDER_CALL(context, &Wreck::load, Made(wreck), def, Items(bytes, bytes_count));
}

SunderStatus sunder_glass_take_contact(SunderGlass glass, const SunderGlassContact* contact,
                                       const SunderGlassSettings* settings, SunderGlassBreak* result) {
    return SUNDER_CALL(glass, &take_contact, Made(result), contact, settings);
}

SunderStatus sunder_glass_take_blast(SunderGlass glass, const SunderBlastDef* blast, uint32_t seed,
                                     const SunderGlassSettings* settings, SunderGlassBreak* result) {
    const auto work = [](Glass& of, const BlastDef& cause, std::uint32_t luck, const GlassSettings& tuning) {
        return take_blast(of, cause, luck, tuning);
    };
    return SUNDER_CALL(glass, work, Made(result), blast, seed, settings);
}

SunderStatus sunder_glass_save(SunderGlass glass, uint8_t* bytes, uint32_t capacity, uint32_t* count) {
    return SUNDER_CALL(glass, &Glass::save, List(bytes, capacity, count));
}

SunderStatus sunder_glass_load(SunderContext context, const SunderGlassDef* def, const uint8_t* bytes,
                               uint32_t bytes_count, SunderGlass* glass) {
    return SUNDER_CALL(context, &Glass::load, Made(glass), def, Items(bytes, bytes_count));
}
