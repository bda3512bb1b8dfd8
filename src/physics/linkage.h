// Bodies that are joined to each other, solved as one. Jolt solves one joint at a time, and so hands a heavy load on
// through a light body only a little in each pass. A linkage is one more constraint, which goes first in every pass and
// meets all its joints exactly. Jolt's own constraints still see to limits, motors and friction; ropes are wholly its.
//
// Tension stiffens a joint sideways, and that is implicit too, or light bodies under it would shake (Tournier, Nesme,
// Gilles and Faure, "Stable constrained dynamics", 2015).
#pragma once

#include "physics/body_table.h"
#include "physics/impulse_system.h"
#include "physics/slots.h"

#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>

namespace sunder {

class JointTable;
struct JointRecord;

class Linkage final : public JPH::TwoBodyConstraint {
public:
    /// `joints` are in an order in which those of any one body are close together.
    Linkage(JointTable& table, const BodyTable& bodies, std::span<const JointId> joints);

    /// Before a step: false if a body that one of its ropes ran over is gone. Wakes all its bodies if one is awake.
    bool follow_wraps(const BodyTable& bodies, const JoltSystem& system) const;

    JPH::EConstraintSubType GetSubType() const override { return rope_slot(); }
    bool IsActive() const override;
    void BuildIslands(JPH::uint32 index, JPH::IslandBuilder& builder, JPH::BodyManager& manager) override;
    JPH::uint BuildIslandSplits(JPH::LargeIslandSplitter& splitter) const override;
    void SetupVelocityConstraint(float seconds) override;
    bool SolveVelocityConstraint(float seconds) override;
    bool SolvePositionConstraint(float seconds, float baumgarte) override;
    /// It starts from the last impulses in its first pass, where rounding cannot lose a light body's velocity.
    void WarmStartVelocityConstraint(float ratio) override { warmth_ = ratio; }
    void ResetWarmStart() override {}
    void NotifyShapeChanged(const JPH::BodyID& /*body*/, JPH::Vec3Arg /*shift*/) override {}
    void SaveState(JPH::StateRecorder& stream) const override;
    void RestoreState(JPH::StateRecorder& stream) override;
    JPH::Ref<JPH::ConstraintSettings> GetConstraintSettings() const override;
    JPH::Mat44 GetConstraintToBody1Matrix() const override { return JPH::Mat44::sIdentity(); }
    JPH::Mat44 GetConstraintToBody2Matrix() const override { return JPH::Mat44::sIdentity(); }
#ifdef JPH_DEBUG_RENDERER
    void DrawConstraint(JPH::DebugRenderer* /*renderer*/) const override {}
#endif

private:
    struct Member {
        JointId id;
        std::vector<std::uint32_t> stops;  ///< Its first body, those of any wraps, and its second.

        // For one collision step.
        JointRecord* joint = nullptr;
        bool is_rope = false;  ///< Or a rod.
        bool pushes = false;
        bool taut = false;
        double overlong = 0;    ///< Metres, of a rope with wraps, which cannot be measured again within a step.
        ConstraintRowRun held;  ///< What it holds: the legs of a rope. Soft freedoms follow, up to `end`.
        std::uint32_t end = 0;
    };
    struct Leg {
        std::array<std::uint32_t, 2> bodies;
        std::array<DVec3, 2> points;

        double length() const { return glm::distance(points[0], points[1]); }
        DVec3 direction() const { return normalize_or(points[1] - points[0], DVec3(0, -1, 0)); }
    };

    // linkage_rows.cpp
    void read_masses();
    Leg leg_of(const Member& rope, std::size_t index) const;
    double length_of(const Member& rope) const;
    ConstraintRow parting(const Leg& leg, const DVec3& direction) const;
    void add_joint(const Member& member, bool for_positions);
    void add_rope(Member& rope, float seconds);
    void add_rope_error(const Member& rope);
    void add_sway(const Member& rope, float seconds);
    void add_turning(const Member& member, float seconds);

    // linkage_ropes.cpp
    void list_runs();
    void list_runs(const Member& rope);
    bool revise(Member& rope, bool one_change);

    // linkage.cpp
    void settle();
    void keep_impulses();

    JointTable& table_;
    std::vector<JPH::Body*> bodies_;
    std::vector<Member> members_;
    std::vector<std::pair<BodyId, const JPH::Body*>> wrapped_;

    ImpulseSystem system_;
    std::vector<double> leverage_;  ///< For each body: the impulses on it, times their arms.
    std::vector<Twist> kept_velocities_;
    std::vector<double> kept_impulses_;
    float warmth_ = 0;
    bool started_ = false;
    bool factored_ = false;
};

}  // namespace sunder
