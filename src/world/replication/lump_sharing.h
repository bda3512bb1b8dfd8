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

/// Velocities are stored to a few millimetres a second.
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
    /// On an authority, when a body last moved. On a replica, when the newest pose that it was given was taken.
    struct Stamp {
        BodyId body;
        std::uint64_t step = 0;
    };

    struct Settling {
        BodyId body;
        Pose target;
        std::uint32_t steps_left = 0;
    };

    std::uint64_t stamp_of(BodyId body) const;
    void stamp(BodyId body, std::uint64_t step);
    /// Nothing if the lump is not loose here, or has had a newer pose.
    std::optional<Settling> claim(const LumpPose& pose, std::uint64_t step);
    void steer(const Settling& goal, const LumpPose& pose);

    WorldCore& core_;
    std::vector<Stamp> stamps_;  ///< By the index of the body.
    std::vector<PoseOffer> early_;
    std::vector<Settling> settling_;
};

}  // namespace sunder
