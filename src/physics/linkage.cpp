// A linkage's turns in Jolt's solver.
#include "physics/linkage.h"

#include "physics/joint_table.h"
#include "physics/rope_constraint.h"

#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/LargeIslandSplitter.h>
#include <Jolt/Physics/StateRecorder.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace sunder {
namespace {

/// For ropes with many loads. Contacts are still Jolt's, and one on a light plank knows nothing of what holds that up.
constexpr std::uint32_t deck_passes = 48;
constexpr double greatest_impulse = 1e30;

}  // namespace

Linkage::Linkage(JointTable& table, const BodyTable& bodies, std::span<const JointId> joints)
    : TwoBodyConstraint(JPH::Body::sFixedToWorld, JPH::Body::sFixedToWorld, JPH::DistanceConstraintSettings()),
      table_(table) {
    std::unordered_map<const JPH::Body*, std::uint32_t> places;
    const auto place_of = [&](JPH::Body* body) {
        const auto [entry, is_new] = places.emplace(body, static_cast<std::uint32_t>(bodies_.size()));
        if (is_new) bodies_.push_back(body);
        return entry->second;
    };
    std::uint32_t passes = 0;
    for (const JointId id : joints) {
        const JointRecord& joint = *table.find(id);
        Member& member = members_.emplace_back(Member{id, {place_of(joint.constraint->GetBody1())}});
        for (const RopeWrap& wrap : joint.wraps) {
            member.stops.push_back(place_of(bodies.jolt_body(wrap.body)));
            wrapped_.emplace_back(wrap.body, bodies_[member.stops.back()]);
        }
        member.stops.push_back(place_of(joint.constraint->GetBody2()));
        passes = std::max(passes, joint.def.iterations);
        if (joint.sway_damping > 0) passes = std::max(passes, deck_passes);
    }
    SetNumPositionStepsOverride(passes == 0 ? 0 : std::max(2U, passes / 8));
    SetNumVelocityStepsOverride(passes);
    SetConstraintPriority(std::ranges::min(joints).index);
    SetUserData(sunder_mark);
}

bool Linkage::follow_wraps(const BodyTable& bodies, const JoltSystem& system) const {
    if (wrapped_.empty()) return true;
    for (const auto& [id, body] : wrapped_) {
        if (bodies.jolt_body(id) != body) return false;
    }
    // Jolt would wake them too, but not one that is frozen.
    if (!IsActive()) return true;
    for (const JPH::Body* body : bodies_) {
        if (body->IsDynamic() && !body->IsActive()) system.interface().ActivateBody(body->GetID());
    }
    return true;
}

bool Linkage::IsActive() const {
    return std::ranges::any_of(bodies_, &JPH::Body::IsActive) && std::ranges::any_of(bodies_, &JPH::Body::IsDynamic);
}

/// Jolt lets only its own kinds of constraint link bodies, so it poses as one for each pair in turn.
void Linkage::BuildIslands(JPH::uint32 index, JPH::IslandBuilder& builder, JPH::BodyManager& manager) {
    for (JPH::Body* body : bodies_) {
        if (!body->IsDynamic()) continue;
        mBody1 = std::exchange(mBody2, body);
        TwoBodyConstraint::BuildIslands(index, builder, manager);
    }
    mBody1 = mBody2 = &JPH::Body::sFixedToWorld;
}

JPH::uint Linkage::BuildIslandSplits(JPH::LargeIslandSplitter& /*splitter*/) const {
    return JPH::LargeIslandSplitter::cNonParallelSplitIdx;
}

void Linkage::SetupVelocityConstraint(float seconds) {
    read_masses();
    leverage_.assign(bodies_.size(), 0);
    for (Member& member : members_) {
        member.joint = table_.find(member.id);
        member.is_rope = std::holds_alternative<DistanceJoint>(member.joint->def.kind);
        member.held.first = static_cast<std::uint32_t>(system_.freedoms.size());
        member.is_rope ? add_rope(member, seconds) : add_joint(member, false);
        member.held.count = static_cast<std::uint32_t>(system_.freedoms.size()) - member.held.first;
        if (member.is_rope) add_sway(member, seconds);
        add_turning(member, seconds);
        member.end = static_cast<std::uint32_t>(system_.freedoms.size());
    }
    started_ = factored_ = false;
    warmth_ = 0;
}

/// Seeks by trial which ropes are taut, and where they slip. A wrong guess can give any impulse, so it leaves nothing
/// behind. If the rounds run out, the next pass goes on with the search.
void Linkage::settle() {
    kept_velocities_.clear();
    kept_impulses_.clear();
    for (const MovingMass& body : system_.bodies) kept_velocities_.push_back(body.velocity);
    for (const ConstraintRow& freedom : system_.freedoms) kept_impulses_.push_back(freedom.impulse);
    for (int round = 0; round < tuning.linkage_rounds; ++round) {
        if (!std::exchange(factored_, true)) {
            list_runs();
            system_.factor();
        }
        system_.solve();
        // Changing all at once is quick, but may go round in circles.
        const bool one_change = round >= tuning.linkage_rounds / 2;
        for (Member& member : members_) {
            if (member.is_rope && (factored_ || !one_change) && revise(member, one_change)) factored_ = false;
        }
        if (factored_) return;
        for (std::size_t i = 0; i < bodies_.size(); ++i) system_.bodies[i].velocity = kept_velocities_[i];
        for (std::size_t i = 0; i < kept_impulses_.size(); ++i) system_.freedoms[i].impulse = kept_impulses_[i];
    }
}

bool Linkage::SolveVelocityConstraint(float /*seconds*/) {
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
        system_.bodies[i].velocity = {plain(bodies_[i]->GetLinearVelocity()), plain(bodies_[i]->GetAngularVelocity())};
    }
    if (!std::exchange(started_, true)) {
        for (ConstraintRow& freedom : system_.freedoms)
            system_.pull(freedom, warmth_ * std::exchange(freedom.impulse, 0.0));
    }
    settle();
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
        if (!bodies_[i]->IsDynamic()) continue;
        JPH::MotionProperties& motion = *bodies_[i]->GetMotionProperties();
        const Twist& velocity = system_.bodies[i].velocity;
        motion.AddLinearVelocityStep(jolt(Vec3(velocity.linear)) - motion.GetLinearVelocity());
        motion.AddAngularVelocityStep(jolt(Vec3(velocity.angular)) - motion.GetAngularVelocity());
    }
    keep_impulses();
    return true;
}

void Linkage::keep_impulses() {
    // One that has overflowed would spoil every later solve, and every snapshot.
    for (ConstraintRow& freedom : system_.freedoms) {
        if (!(std::abs(freedom.impulse) < greatest_impulse)) freedom.impulse = 0;
    }
    for (const Member& member : members_) {
        JointRecord& joint = *member.joint;
        const std::span<const ConstraintRow> held = system_.freedoms_of(member.held);
        if (member.is_rope) {
            static_cast<RopeConstraint&>(*joint.constraint).set_impulse(static_cast<float>(held[0].impulse));
            for (std::size_t i = 1; i < held.size(); ++i)
                joint.wraps[i - 1].impulse = static_cast<float>(held[i].impulse);
            continue;
        }
        Twist borne;
        for (std::size_t i = 0; i < held.size(); ++i) {
            const Twist& gauge = held[i].gauges[1];
            borne.add({gauge.linear, i < 3 ? DVec3(0) : gauge.angular}, -held[i].impulse);
        }
        joint.borne = {Vec3(borne.linear), Vec3(borne.angular)};
    }
}

/// The same equations, with each error as a speed that is to be undone in one second.
bool Linkage::SolvePositionConstraint(float /*seconds*/, float baumgarte) {
    read_masses();
    system_.runs.clear();
    for (const Member& member : members_) member.is_rope ? add_rope_error(member) : add_joint(member, true);
    const auto is_off = [](const ConstraintRow& freedom) { return std::abs(freedom.speed) > tuning.linkage_tolerance; };
    if (std::ranges::none_of(system_.freedoms, is_off)) return false;
    system_.factor();
    system_.solve();

    double farthest = 0;
    for (const MovingMass& body : system_.bodies) {
        farthest = std::max({farthest, glm::length(body.velocity.linear), glm::length(body.velocity.angular)});
    }
    if (!(farthest > 0 && farthest < infinity)) return false;
    double share = std::min({1.0, 4.0 * baumgarte, tuning.greatest_rope_correction / farthest});

    // A move across a rope lengthens it again. So one that cannot reach is drawn straight, and not past that.
    double gain = 0;
    double loss = 0;
    for (const ConstraintRow& freedom : system_.freedoms) gain += std::abs(freedom.speed);
    for (const Member& member : members_) {
        for (std::size_t i = 0; member.is_rope && member.taut && i < member.held.count; ++i) {
            const Leg leg = leg_of(member, i);
            const DVec3 across = perpendicular(leg.direction());
            const glm::dvec2 move(system_.excess(parting(leg, across)),
                                  system_.excess(parting(leg, glm::cross(leg.direction(), across))));
            loss += glm::dot(move, move) / (leg.length() + tuning.slop);
        }
    }
    if (share * loss > gain) share = gain / loss;
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
        if (!bodies_[i]->IsDynamic()) continue;
        bodies_[i]->AddPositionStep(jolt(Vec3(share * system_.bodies[i].velocity.linear)));
        bodies_[i]->AddRotationStep(jolt(Vec3(share * system_.bodies[i].velocity.angular)));
    }
    for (Member& member : members_) member.overlong *= 1 - share;
    return true;
}

void Linkage::SaveState(JPH::StateRecorder& stream) const {
    TwoBodyConstraint::SaveState(stream);
    for (const Member& member : members_) stream.Write(table_.find(member.id)->borne);
}

void Linkage::RestoreState(JPH::StateRecorder& stream) {
    TwoBodyConstraint::RestoreState(stream);
    for (const Member& member : members_) stream.Read(table_.find(member.id)->borne);
}

JPH::Ref<JPH::ConstraintSettings> Linkage::GetConstraintSettings() const {
    auto* settings = new JPH::DistanceConstraintSettings;
    ToConstraintSettings(*settings);
    return settings;
}

}  // namespace sunder
