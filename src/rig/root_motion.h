// Where a character's root goes when no chain places it: where the game or the network says, or down.
#pragma once

#include "core/archive.h"
#include "rig/easing.h"
#include "rig/environment.h"
#include "sunder/rig/role.h"

#include <optional>

namespace sunder {

Pose blend(const Pose& a, const Pose& b, float weight);

/// The last root that the owner sent, and a smooth path that keeps up with such reports.
struct RemoteRoot {
    Pose guess;  ///< The report, carried on at its velocity.
    Vec3 velocity{0};
    float age = 0;
    Pose smoothed;

    void advance(Environment& environment, const Shape& bulk, float seconds);
};

struct FreeFall {
    Pose root;
    Vec3 velocity{0};
};

struct RootMotion {
    Pose root;
    Vec3 velocity{0};
    CharacterRole role = CharacterRole::owner;

    std::optional<Pose> goal;  ///< From the game.
    float time_to_goal = 0;
    std::optional<RemoteRoot> remote;
    std::optional<FreeFall> fall;
    Fade trust = Fade::held_at(1);  ///< In `remote` against `fall`, for an observer after a release.
    Pose lean;                      ///< What is drawn, in the root's space, when `leaning` is at one.
    Fade leaning;

    Pose shown() const { return leaning.done() ? root : root * blend(Pose{}, lean, leaning.value()); }
    /// Whether what is received places the root even while it is held.
    bool overrules_hold() const { return role == CharacterRole::server && remote; }
    bool moving() const { return goal || remote || fall || !leaning.done() || velocity != Vec3(0); }

    void advance(Environment& environment, const Shape& bulk, bool held, float seconds);
    void teleport(const Pose& to);
    /// A chain takes over, from where it is drawn.
    void take_hold();
    /// The chain lets go. The root becomes `upright`, and what is drawn eases to it.
    void let_go(const Pose& upright, const Vec3& with_velocity);

private:
    Pose next_root(float seconds);
};

void transfer(Archive& archive, Fade& fade);
void transfer(Archive& archive, RootMotion& motion);

}  // namespace sunder
