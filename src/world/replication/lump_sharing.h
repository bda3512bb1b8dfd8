// The poses of large lumps: an authority offers them, and replicas ease to them.
#pragma once

#include "world/part.h"

#include <vector>

namespace sunder {

struct LumpPose {
    SharedLump lump;
    Pose pose;  ///< Of the space of the piece, which is the same whatever body carries it.
    bool resting = false;
    Vec3 velocity{0};
    Vec3 spin{0};
};

struct PoseOffer {
    std::uint64_t step = 0;     ///< The authority's.
    std::uint64_t records = 0;  ///< How many it had made by then.
    std::vector<LumpPose> poses;
};

/// The pose of a resting lump is stored exactly, and the rotation and velocities of a moving one roughly.
void transfer(Archive& archive, LumpPose& pose);
void transfer(Archive& archive, PoseOffer& offer);

class LumpSharing {
public:
    explicit LumpSharing(WorldCore& core) : core_(core) {}

    /// After each step.
    void note_moves();
    std::vector<LumpPose> poses(std::uint64_t since) const;

    void offer(PoseOffer offer);
    /// Acts on the offers whose records have been applied.
    void take_due_offers();
    void jump_to(const PoseOffer& offer);
    /// Before each step.
    void ease();

    friend void transfer(Archive& archive, LumpSharing& sharing);

private:
    struct Note {
        BodyId body;
        /// On an authority, when it last moved. On a replica, when the newest pose that it was given was taken.
        std::uint64_t step = 0;
        Pose seen;                     ///< On an authority, where it was then.
        std::uint32_t calm_steps = 0;  ///< For how long it has stayed about there.
        std::optional<Pose> rest;      ///< On a replica, where the authority has it lying.
        std::uint32_t steps_left = 0;  ///< Of the way there.
    };

    struct Goal {
        BodyId body;
        Pose pose;
    };

    std::uint64_t stamp_of(BodyId body) const;
    void stamp(BodyId body, std::uint64_t step);
    /// Nothing if the lump is not loose here, or has had a newer pose.
    std::optional<Goal> claim(const LumpPose& pose, std::uint64_t step);
    void steer(const Goal& goal, const LumpPose& pose);
    void settle(const Goal& goal, float seconds);

    WorldCore& core_;
    std::vector<Note> notes_;  ///< By the index of the body.
    std::vector<PoseOffer> early_;
    std::vector<BodyId> awake_;  ///< Scratch.
};

}  // namespace sunder
