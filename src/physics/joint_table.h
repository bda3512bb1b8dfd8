// The records of joints, and Jolt's constraints for them.
#pragma once

#include "core/archive.h"
#include "physics/body_table.h"
#include "physics/linkages.h"
#include "physics/ropes.h"
#include "physics/springs.h"

#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>

namespace sunder {

struct JointRecord {
    JointDef def;
    JPH::Ref<JPH::TwoBodyConstraint> constraint;  ///< Null while one of its bodies has no simulation state.
    /// The impulses of the last step, in N s and N m s, but for those of its last collision step, which Jolt has.
    float earlier_push = 0;
    float earlier_twist = 0;
    float sway_damping = 0;  ///< See RopeDef.
    std::vector<RopeWrap> wraps;
    /// The impulse that a linkage put on its second body in the last collision step, on top of the constraint's own.
    /// The torque is about the joint. Ropes keep theirs in the constraint and the wraps.
    Wrench borne;

    /// Forgets the impulses that the next step would start from.
    void start_cold() {
        if (constraint != nullptr) constraint->ResetWarmStart();
        for (RopeWrap& wrap : wraps) wrap.impulse = 0;
        borne = {};
    }
};

class JointTable : public SlotMap<JointId, JointRecord> {
public:
    /// Forces are impulses over `step_seconds`, which must outlive it.
    JointTable(const JoltSystem& system, BodyTable& bodies, const float& step_seconds)
        : system_(system), bodies_(bodies), step_seconds_(step_seconds) {}

    /// Enters a record that was added or read with its bodies, and makes its constraint.
    void connect(JointId id, JointRecord& joint);
    /// Each wakes the bodies.
    void change(JointId id, JointRecord& joint, const JointDef& def);
    JointBreak break_joint(JointId id);
    void set_wraps(JointRecord& rope, std::span<const RopeWrap> wraps);
    void wake_bodies_of(const JointRecord& joint) const;

    /// The joints of a body wait while it has no simulation state, and are made anew when it has another.
    void suspend(const BodyRecord& body);
    void rebuild(const BodyRecord& body);
    /// Breaks the joint of a body that is going, for the next step to report.
    void lose(JointId id) { lost_.push_back(break_joint(id)); }

    /// Its force and torque are the means over the last step.
    JointState state_of(const JointRecord& joint) const;

    /// For a body that has become dynamic, or is so no longer.
    void note_motion(const BodyRecord& body);

    void begin_step(StepReport& report) {
        report.broken_joints.swap(lost_);
        linkages_.begin_step();
    }
    /// For a host that splits its update. `left` counts this one.
    void begin_collision_step(bool first, std::uint32_t left);
    void break_overloaded(StepReport& report);

    /// Moves what is given in world space.
    void shift(const Vec3& by);
    void clear();
    void transfer_lost(Archive& archive);
    /// Wraps, and what linkages start from.
    void transfer_linked(Archive& archive);

private:
    void unlink(JointId id, const JointDef& def);
    void create_constraint(JointId id, JointRecord& joint);
    void destroy_constraint(JointRecord& joint);

    const JoltSystem& system_;
    BodyTable& bodies_;
    const float& step_seconds_;
    std::vector<JointBreak> lost_;  ///< With their bodies, since the last step.
    bool had_breakable_ = false;
    bool had_wraps_ = false;
    Linkages linkages_{system_, *this, bodies_};
};

}  // namespace sunder
