// Jolt puts touching bodies to sleep all at once, and wakes them all at once, so one rolling stone keeps a heap awake.
// Here the calm part of a heap is frozen: it sleeps, and for the length of each update it is static, so that what stirs
// on it does not wake it. At all other times it is a sleeping body like any other, which whatever wakes those wakes
// too.
#pragma once

#include "core/initial_capacity.h"
#include "physics/body_table.h"
#include "physics/proxies.h"
#include "physics/touches.h"

namespace sunder {

class SleepManager {
public:
    SleepManager(const JoltSystem& system, BodyTable& bodies, const Proxies& proxies)
        : system_(system), bodies_(bodies), proxies_(proxies) {
        reserve_initial_capacity(frozen_, pinned_, islands_, group_, ready_);
    }

    /// Finds the frozen bodies that must be free to move in this step, as something that could push them is near.
    /// Steps are counted from one.
    void begin_step(std::uint64_t step, std::span<const BodyId> awake, float seconds);
    /// Round Jolt's update.
    void pin();
    void unpin();
    /// Wakes the frozen bodies whose supports have moved, and stops those that have been calm for long enough.
    void end_step(std::span<const BodyId> moved, std::span<const Touch> touches, float seconds);

    /// And some that no longer are, until the next step.
    std::span<const BodyId> frozen() const { return frozen_; }
    /// For a dynamic body with no joints, calm or not.
    void freeze(BodyId id, BodyRecord& record);
    /// After the records were replaced.
    void list_frozen();

private:
    struct Island {
        std::uint32_t bodies = 0;
        bool stirs = false;  ///< Some of it stays awake.
        bool on_frozen = false;
        bool has_others = false;  ///< Than debris and bones.
    };

    void thaw(BodyRecord& record);
    void free_round(const JPH::Body& mover, const BodyRecord* record, float seconds);
    void time_calm(BodyRecord& record, float seconds) const;
    void note_place(const Touch& touch);
    bool is_buried(const BodyRecord& record) const;
    void feel(const Touch& touch);
    void wake_over(const BodyRecord& lift);
    bool is_ready(BodyId id, const BodyRecord& record) const;
    bool gather_ready_joints(BodyId id);
    Island& island_of(const BodyRecord& record);

    const JoltSystem& system_;
    BodyTable& bodies_;
    const Proxies& proxies_;
    std::vector<BodyId> frozen_;
    Aabb frozen_bounds_;  ///< Or wider. It spares a search for most of a host's bodies.
    std::uint64_t step_ = 0;
    float crowding_ = 0;      ///< From zero to one, in this step.
    float burial_speed_ = 0;  ///< In this step, for what has fallen since `burial_start_`.
    std::uint64_t burial_start_ = 0;

    // Scratch.
    std::vector<JPH::Body*> pinned_;
    std::vector<Island> islands_;
    std::vector<BodyId> group_;
    std::vector<BodyId> ready_;
    JPH::BodyIDVector active_;
};

}  // namespace sunder
