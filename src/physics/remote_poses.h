// Bodies that two machines share. One notes which have news, and the other has its own follow the poses that it is
// sent.
#pragma once

#include "core/archive.h"
#include "core/initial_capacity.h"
#include "sunder/physics/physics.h"

#include <algorithm>
#include <functional>
#include <vector>

namespace sunder {

/// As in WorldSettings.
struct RemoteTuning {
    float ease_seconds = 0;
    float farthest_eased = 0;
    float calm_distance = 0;
    std::uint32_t calm_steps = 0;
};

/// A body as the other machine has it.
struct RemoteState {
    BodyId body;
    Pose pose;
    bool resting = false;
    Vec3 velocity{0};
    Vec3 spin{0};
};

class RemotePoses {
public:
    RemotePoses(Physics& physics, const RemoteTuning& given) : physics_(physics), tuning_(given) {
        reserve_initial_capacity(notes_);
    }

    // On the machine that sends

    /// After each step, for the bodies that are `shared`.
    void note_moves(std::uint64_t step, const std::function<bool(const BodyTag&)>& shared);
    /// Whether a pose that was sent after step `since` is out of date.
    bool has_news(BodyId body, bool awake, std::uint64_t since) const;
    /// A heap stays awake as a whole, though most of it barely moves.
    bool is_calm(BodyId body) const { return noted(body).calm_steps >= std::max(tuning_.calm_steps, 1U); }

    // On the one that follows

    /// For a state of the sender's `step`. A static body, or one that has had a newer state, is left alone.
    Status follow(const RemoteState& state, std::uint64_t step, float step_seconds);
    /// Before each step. It also puts back a resting body that a local shot or blast has set moving.
    Status ease();

    // On either

    /// Puts a body that has just been loaded in its place. If it rests and `follows`, it becomes kinematic.
    Status jump(const RemoteState& state, bool follows, std::uint64_t step);
    /// Those that rest may have been woken by the loading of others.
    Status finish_jumps();
    void shift_origin(const Vec3& offset);
    friend void transfer(Archive& archive, RemotePoses& poses);

private:
    struct Note {
        BodyId body;
        /// On a sender, when it was last not calm. On a follower, when the newest state that it was given was taken.
        std::uint64_t step = 0;
        std::uint64_t moved = 0;       ///< On a sender, when it last moved at all.
        Pose seen;                     ///< Where it was at `step`.
        std::uint32_t calm_steps = 0;  ///< For how long it has stayed about there.
        std::optional<Pose> rest;      ///< On a follower, where the sender has it lying.
        std::uint32_t steps_left = 0;  ///< Of the way there.
    };

    Note noted(BodyId body) const;
    Note& note_of(BodyId body);
    bool can_move(const RemoteState& state) const;
    Status steer(const RemoteState& state);
    Status settle(const RemoteState& state, std::uint32_t steps);
    Status ease(Note& note);

    Physics& physics_;
    RemoteTuning tuning_;
    std::vector<Note> notes_;     ///< By the index of the body.
    std::vector<BodyId> jumped_;  ///< To rest. Empty between calls.
    std::vector<BodyId> awake_;   ///< Scratch.
};

}  // namespace sunder
