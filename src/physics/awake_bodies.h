// Which bodies are awake, and the waking of those that are not.
#pragma once

#include "core/archive.h"
#include "core/initial_capacity.h"
#include "physics/body_table.h"

namespace sunder {

class AwakeBodies {
public:
    AwakeBodies(const JoltSystem& system, const BodyTable& bodies) : system_(system), bodies_(bodies) {
        reserve_initial_capacity(awake_, recalled_, before_);
    }

    void wake_in(const Aabb& box);
    /// The boxes in which bodies were woken before the last step.
    std::span<const Aabb> disturbed_before() const { return disturbed_before_; }

    /// In order of ids, as are all these lists.
    void list_awake(std::vector<BodyId>& ids) const;
    /// The same, but next to free if no body has woken or slept since the last call. Valid until the next.
    std::span<const BodyId> recall_awake();
    /// For when a new body may have the same id in Jolt as an old one.
    void forget_awake();
    std::span<const BodyId> awake_after_last_step() const { return awake_; }

    /// Gives those that are awake as it begins.
    std::span<const BodyId> begin_step();
    std::span<const BodyId> awake_before_step() const { return before_; }
    /// Fills in `moved` and `woke`.
    void report_moves(StepReport& report);
    /// Fills in `fell_asleep`. Bodies that were woken since report_moves() are left to the next step.
    void end_step(StepReport& report);

    void shift(const Vec3& by);
    void clear();
    void transfer_awake(Archive& archive) { archive(awake_); }
    void transfer_disturbed(Archive& archive) { archive(disturbed_); }

private:
    void list_ours(std::span<const JPH::BodyID> jolts, std::vector<BodyId>& ids) const;

    const JoltSystem& system_;
    const BodyTable& bodies_;
    std::vector<BodyId> awake_;    ///< After the last step.
    std::vector<Aabb> disturbed_;  ///< Since the last step.
    std::vector<Aabb> disturbed_before_;

    JPH::BodyIDVector recalled_active_;  ///< Jolt's list when it was last sorted into `recalled_`.
    std::vector<BodyId> recalled_;

    // Scratch.
    std::vector<BodyId> before_;
    JPH::BodyIDVector jolt_ids_;
};

}  // namespace sunder
