// The rules of a hit on a wreck, for any physics engine. Every cause goes the same way:
//
//     HitEffects effects;
//     take_shot(wreck, shot, effects);                        // Damage.
//     for (island : wreck.structure().update().islands)    // What comes loose.
//         movers.push_back(mover_of(wreck, island));       // Leave out those that are held, or empty.
//     share_pushes(wreck, effects.pushes, standing, movers);  // Debris: give each mover a body.
//
// Everything is in the asset's space unless it says otherwise.
#pragma once

#include "sunder/asset/launch.h"
#include "sunder/asset/wreck.h"

#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

/// What causes have done to one body, besides the damage to its wreck. Each call adds to it.
struct HitEffects {
    std::vector<Push> pushes;
    std::vector<std::uint32_t> struck;  ///< Pieces that took damage themselves, and did not just lose their support.
    float energy = 0;                   ///< The joules that blows spent on them.
};

struct WreckShot {
    std::uint32_t piece = 0;
    Vec3 point{0};
    Vec3 direction{0, 0, -1};  ///< Of unit length.
    Vec3 normal{0, 0, 1};      ///< Of the surface: the way that chips fly if the shot stops.
    float speed = 350;
    float mass = 0.008F;
    bool breaks = true;  ///< If not, it only pushes.
    float damage = 1;    ///< Multiplies what it can break out.
};

/// Gives the speed at which the shot goes on.
Result<float> take_shot(Wreck& wreck, const WreckShot& shot, HitEffects& effects, Executor* executor = nullptr);
/// `impulse`, in N s, is shared by what comes loose.
Status take_blow(Wreck& wreck, const Blow& blow, const Vec3& impulse, HitEffects& effects,
                 Executor* executor = nullptr);
/// Breaks `islands`, which are those of one body, and pushes that.
Status take_blast(Wreck& wreck, std::span<const std::uint32_t> islands, const BlastDef& blast, HitEffects& effects,
                  Executor* executor = nullptr);
/// The two sides part at `speed`.
Status take_slice(Wreck& wreck, std::span<const std::uint32_t> islands, const Blade& blade, float speed,
                  HitEffects& effects);
/// As Wreck::apply(), but the subpieces do not hold on to each other, and fly apart at up to `speed`.
Result<std::uint32_t> take_cut(Wreck& wreck, const CutJob& job, float speed, HitEffects& effects,
                               Executor* executor = nullptr);

/// A body that carries pieces of a wreck, after a step in which it had contacts. In world space.
struct StruckBody {
    Pose pose;                 ///< Takes the asset's space to the world's.
    bool moves = false;        ///< It is dynamic. If not, the next four do not matter.
    std::uint32_t island = 0;  ///< That it carries.
    LumpMass mass;             ///< As the physics has it, in the asset's space.
    Vec3 velocity_change{0};   ///< Over the step.
    Vec3 spin_change{0};
    float step_seconds = 1.0F / 60;
    std::uint8_t grain = 0;  ///< As in Blow.
    bool whole = false;      ///< It has lost nothing yet, so that what is not rubble frees single pieces at any grain.
};

/// Something that has run into it, and that the physics has stopped. In world space.
struct WreckContact {
    std::uint32_t piece = 0;
    Vec3 point{0};
    Vec3 normal{0, 1, 0};  ///< Out of the wreck.
    float speed = 0;       ///< At which the two closed.
    float impulse = 0;     ///< N s, as if the two touched nothing else.

    std::uint64_t striker = 0;  ///< Any number that tells it from the other bodies.
    float mass = infinity;      ///< Of the striker.
    Aabb bounds;                ///< Of the striker. Empty if they are not known.
    bool rubble = false;        ///< It can break too, so the two share the energy.
};

/// A contact in which something gave way. Both bodies keep a share of the motion that the physics took from them.
struct Rebound {
    std::uint32_t contact = 0;
    float kept = 0;
    bool snapped = false;  ///< The struck body broke through, which limits the force of all its contacts together.
};

struct ContactOutcome {
    std::uint32_t cause = no_index;  ///< The hardest contact that did any damage.
    std::vector<Rebound> rebounds;
};

/// Dents a body where it was struck, and snaps a loose one that is too weak for the shock. `contacts` are all that it
/// had in one step, with those of one striker together and the hardest of them first.
Result<ContactOutcome> take_contacts(Wreck& wreck, const StruckBody& body, std::span<const WreckContact> contacts,
                                     HitEffects& effects, Executor* executor = nullptr);

}  // namespace sunder
