#include "physics/slots.h"

#include "core/errors.h"
#include "physics/hull_contacts.h"
#include "physics/hull_shape.h"
#include "physics/jolt_start.h"
#include "physics/pair_filter.h"
#include "sunder/physics/jolt.h"

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Body/BodyLock.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <mutex>

namespace sunder {
namespace {

// These mirror Jolt's own tables, which are one for the process.
std::mutex claim_mutex;
JoltSlots claimed;

JPH::EShapeSubType convex_slot(std::uint32_t number) {
    return static_cast<JPH::EShapeSubType>(static_cast<std::uint32_t>(JPH::EShapeSubType::UserConvex1) + number - 1);
}

JPH::EConstraintSubType constraint_slot(std::uint32_t number) {
    const auto first = static_cast<std::uint32_t>(JPH::EConstraintSubType::User1);
    return static_cast<JPH::EConstraintSubType>(first + number - 1);
}

JPH::Shape* new_blank_hull() {
    return new HullShape;
}

Error slot_is_taken(std::string_view slot, std::uint32_t number) {
    return invalid("the game uses Jolt's ", slot, number, " already: give Sunder another with claim_jolt_slots()");
}

Status claim(const JoltSlots& slots) {
    start_jolt();
    // A restart empties the factory, wherever the new one lies.
    JPH::Factory& factory = *JPH::Factory::sInstance;
    const bool registered = factory.Find(PairFilter::type().GetHash()) != nullptr;
    if (registered && slots != claimed) {
        return invalid("Sunder has other slots in Jolt already: call claim_jolt_slots() before any shape or world");
    }
    if (registered) return {};  // Perhaps by another copy of Sunder in this process, as a plug-in may bring.
    auto& construct = JPH::ShapeFunctions::sGet(convex_slot(slots.hull)).mConstruct;
    if (construct != nullptr && construct != new_blank_hull) return slot_is_taken("UserConvex", slots.hull);

    if (auto& former = JPH::ShapeFunctions::sGet(hull_slot()).mConstruct; former == new_blank_hull) former = nullptr;
    claimed = slots;
    construct = new_blank_hull;
    register_hull_contacts();
    factory.Register(&PairFilter::type());
    return {};
}

bool has_foreign_hull(const JPH::Body& body) {
    bool found = false;
    auto leaves = collector<JPH::TransformedShapeCollector>([&](const JPH::TransformedShape& leaf, auto& /*self*/) {
        found = found || (leaf.mShape->GetSubType() == hull_slot() && leaf.mShape->GetUserData() != sunder_mark);
    });
    body.GetTransformedShape().CollectTransformedShapes(body.GetWorldSpaceBounds(), leaves);
    return found;
}

}  // namespace

JPH::EShapeSubType hull_slot() {
    return convex_slot(claimed.hull);
}

JPH::EConstraintSubType ball_joint_slot() {
    return constraint_slot(claimed.ball_joint);
}

JPH::EConstraintSubType rope_slot() {
    return constraint_slot(claimed.rope);
}

Status claim_jolt_slots(const JoltSlots& slots) {
    SUNDER_TRY(require_between("the slot of hulls", slots.hull, 1, 8));
    SUNDER_TRY(require_between("the slot of ball joints", slots.ball_joint, 1, 4));
    SUNDER_TRY(require_between("the slot of ropes", slots.rope, 1, 4));
    if (slots.ball_joint == slots.rope) return invalid("ball joints and ropes need two different slots");
    const std::scoped_lock lock(claim_mutex);
    return claim(slots);
}

Status keep_slots() {
    const std::scoped_lock lock(claim_mutex);
    return claim(JoltSlots(claimed));
}

Status check_slots_are_free(const JPH::PhysicsSystem& system) {
    for (const JPH::Ref<JPH::Constraint>& constraint : system.GetConstraints()) {
        if (constraint->GetUserData() == sunder_mark) continue;
        if (constraint->GetSubType() == ball_joint_slot()) return slot_is_taken("constraint User", claimed.ball_joint);
        if (constraint->GetSubType() == rope_slot()) return slot_is_taken("constraint User", claimed.rope);
    }
    JPH::BodyIDVector bodies;
    system.GetBodies(bodies);
    for (const JPH::BodyID& id : bodies) {
        const JPH::BodyLockRead lock(system.GetBodyLockInterface(), id);
        if (lock.Succeeded() && has_foreign_hull(lock.GetBody())) return slot_is_taken("UserConvex", claimed.hull);
    }
    return {};
}

}  // namespace sunder
