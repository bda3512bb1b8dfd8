// The poses of large lumps: an authority offers them, and replicas ease to them.
#pragma once

#include "network/outbox_data.h"
#include "world/part.h"

#include <vector>

namespace sunder {

class LumpSharing {
public:
    explicit LumpSharing(WorldCore& core) : core_(core) {}

    /// After each step.
    void note_moves();
    /// Those of an object that have moved since a step; with zero, all. They have no name or version yet.
    std::vector<LumpOffer> offers(ObjectId object, std::uint64_t since) const;

    /// For a pose that the authority had at `step`.
    void follow(ObjectId object, const LumpPose& pose, std::uint64_t step);
    /// Before each step.
    void ease();
    /// Puts a lump that has just been loaded in its place.
    void jump(ObjectId object, const LumpPose& pose);
    /// Those that rest may have been woken by the loading of others.
    void finish_jumps();

    void shift_origin(const Vec3& offset);
    friend void transfer(Archive& archive, LumpSharing& sharing);

private:
    struct Note {
        BodyId body;
        /// On an authority, when it was last not calm. On a replica, when the newest pose that it was given was taken.
        std::uint64_t step = 0;
        std::uint64_t moved = 0;       ///< On an authority, when it last moved at all.
        Pose seen;                     ///< Where it was at `step`.
        std::uint32_t calm_steps = 0;  ///< For how long it has stayed about there.
        std::optional<Pose> rest;      ///< On a replica, where the authority has it lying.
        std::uint32_t steps_left = 0;  ///< Of the way there.
    };

    struct Goal {
        BodyId body;
        Pose pose;
    };

    Note& note_of(BodyId body);
    /// Nothing if the lump is not loose here, or has had a newer pose.
    std::optional<Goal> claim(ObjectId object, const LumpPose& pose, std::uint64_t step);
    Status steer(const Goal& goal, const LumpPose& pose);
    Status settle(const Goal& goal, float seconds);
    Status ease(Note& note);

    WorldCore& core_;
    std::vector<Note> notes_;     ///< By the index of the body.
    std::vector<BodyId> jumped_;  ///< To rest. Empty between calls.
    std::vector<BodyId> awake_;   ///< Scratch.
};

}  // namespace sunder
