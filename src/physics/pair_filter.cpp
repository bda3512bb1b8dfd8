#include "physics/pair_filter.h"

#include "physics/data.h"
#include "physics/flights.h"

namespace sunder {
namespace {

bool fly_apart(const BodyRecord& first, const BodyRecord& second) {
    if (!first.flying || !second.flying || first.tag.owner != second.tag.owner) return false;
    const JPH::Vec3 apart(second.body->GetCenterOfMassPosition() - first.body->GetCenterOfMassPosition());
    const JPH::Vec3 closing = first.body->GetLinearVelocity() - second.body->GetLinearVelocity();
    return closing.Dot(apart) < tuning.unfelt_closing * apart.Length();
}

}  // namespace

void set_flying(Physics& physics, BodyId body, bool flying) {
    physics.data().bodies.find(body)->flying = flying;
}

bool is_flying(const Physics& physics, BodyId body) {
    return physics.data().bodies.find(body)->flying;
}

const JPH::RTTI& PairFilter::type() {
    static const JPH::RTTI rtti(
        "SunderPairFilter", sizeof(PairFilter), []() -> void* { return new PairFilter; },
        [](void* filter) { delete static_cast<PairFilter*>(filter); });
    return rtti;
}

bool PairFilter::CanCollide(const JPH::CollisionGroup& ours, const JPH::CollisionGroup& other) const {
    if (bodies_ == nullptr || other.GetGroupFilter() != this) return true;
    const BodyId a = bodies_->id_at(ours.GetSubGroupID());
    const BodyId b = bodies_->id_at(other.GetSubGroupID());
    const BodyRecord& first = *bodies_->find(a);
    const BodyRecord& second = *bodies_->find(b);
    return simulates(first.collision.mode) && simulates(second.collision.mode) &&
           response_between(first.collision, second.collision) == Response::block && !fly_apart(first, second) &&
           may_meet(a, first, b, second);
}

bool may_meet(BodyId a, const BodyRecord& first, BodyId b, const BodyRecord& second) {
    // Each pair is in both bodies' lists, so the shorter will do.
    const auto listed = [&](const std::vector<BodyId>& of_a, const std::vector<BodyId>& of_b) {
        return of_a.size() < of_b.size() ? std::ranges::count(of_a, b) != 0 : std::ranges::count(of_b, a) != 0;
    };
    return (first.group == 0 || first.group != second.group) && !listed(first.excluded, second.excluded) &&
           !listed(first.joined, second.joined);
}

}  // namespace sunder
