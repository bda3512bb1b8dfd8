#include "physics/pile.h"

#include "physics/rubble_contacts.h"
#include "physics/sibling_contacts.h"

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/ManifoldBetweenTwoFaces.h>

namespace sunder {

/// The bodies near one that it would collide with.
template <class Visit>
void Pile::for_neighbours(const JPH::Body& body, Visit visit) const {
    const QueryMatcher search(data_, filter_, data_.bodies.id_of(body));
    data_.system.for_bodies_in(plain(body.GetWorldSpaceBounds()).grown(tuning.wake_reach), [&](const JPH::Body& other) {
        const BodyRecord* record = data_.bodies.record_of(other);
        if (record != nullptr && record->properties.cosmetic) return;
        if (search.response_of(other) == Response::block) visit(other);
    });
}

Pile::Pile(const Physics& physics, const JPH::Body& base, const LoadQuery& query, bool only_lying,
           std::pmr::memory_resource* memory)
    : physics_(physics),
      data_(physics.data()),
      query_(query),
      only_lying_(only_lying),
      up_(normalize_or(-physics.gravity(), Vec3(0))),
      examined_(memory),
      near_others_(memory),
      patches_(memory),
      corners_(memory),
      neighbours_(memory),
      members_(memory) {
    std::pmr::vector<const JPH::Body*> open(1, &base, memory);
    while (!open.empty()) {
        const JPH::Body& touched = *open.back();
        open.pop_back();
        for_neighbours(touched, [&](const JPH::Body& body) {
            const BodyId id = data_.bodies.id_of(body);
            if (&body == &base || member(id) != nullptr || !joins(body, data_.bodies.id_of(touched))) return;
            examine(body).is_member = true;
            members_.push_back(id);
            open.push_back(&body);
        });
    }
}

PileBody* Pile::member(BodyId id) {
    const auto found = examined_.find(id);
    return found != examined_.end() && found->second.is_member ? &found->second : nullptr;
}

bool Pile::is_near_other_than_rubble(const JPH::Body& body) {
    const auto [entry, is_new] = near_others_.try_emplace(data_.bodies.id_of(body), false);
    bool& found = entry->second;
    if (!is_new) return found;
    for_neighbours(body, [&](const JPH::Body& other) {
        found = found || (!other.IsStatic() && !is_rubble(data_.bodies.record_of(other)));
    });
    return found;
}

/// Rubble counts only by its weight, or a whole heap would be walked through for each stone that touches a wall. But it
/// passes on the force of anything else that is near it.
bool Pile::joins(const JPH::Body& body, BodyId touched) {
    if (!body.IsDynamic()) return false;
    const BodyRecord* record = data_.bodies.record_of(body);
    const bool passes_on = !only_lying_ && (!is_rubble(record) || is_near_other_than_rubble(body));
    const bool tumbles = is_rubble(record) && speed_of(body) > tuning.slow_speed;
    const bool weighs =
        !tumbles && !is_weightless(record) && physics_.mass(data_.bodies.id_of(body))->mass >= query_.least_mass;
    if (!passes_on && !weighs) return false;
    return std::ranges::any_of(patches_of(examine(body)), [&](const Patch& patch) {
        return patch.on.body == touched && (passes_on || patch.upward);
    });
}

PileBody& Pile::examine(const JPH::Body& body) {
    const auto [entry, is_new] = examined_.try_emplace(data_.bodies.id_of(body));
    PileBody& found = entry->second;
    if (!is_new) return found;
    found = {&body, data_.bodies.record_of(body), plain(body.GetCenterOfMassPosition()), patches_.size()};
    neighbours_.clear();
    for_neighbours(body, [&](const JPH::Body& other) { neighbours_.push_back(&other); });
    std::ranges::sort(neighbours_, {}, [&](const JPH::Body* other) { return data_.bodies.id_of(*other); });
    // A body that is squeezed is jostled about, and may be some way off what it is squeezed against.
    for (const float gap : {tuning.resting_gap, tuning.wake_reach}) {
        patches_.resize(found.first_patch);
        for (const JPH::Body* other : neighbours_) add_patches(body, *other, gap);
        found.patch_count = patches_.size() - found.first_patch;
        if (std::ranges::none_of(patches_of(found), &Patch::squeezes)) break;
    }
    return found;
}

void Pile::add_patches(const JPH::Body& body, const JPH::Body& other, float gap) {
    JPH::CollideShapeSettings settings;
    settings.mMaxSeparationDistance = gap;
    settings.mCollectFacesMode = JPH::ECollectFacesMode::CollectFaces;
    const JPH::RVec3 origin = body.GetCenterOfMassPosition();
    auto found = collector<JPH::CollideShapeCollector>([&](const JPH::CollideShapeResult& hit, auto& /*self*/) {
        const Vec3 normal = plain(-hit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero()));
        const std::optional<BodyShape> on = QueryMatcher(data_, filter_).describe(other, hit.mSubShapeID2);
        if (!on || normal == Vec3(0)) return;
        JPH::ContactPoints on_body;
        JPH::ContactPoints on_other;
        JPH::ManifoldBetweenTwoFaces(hit.mContactPointOn1, hit.mContactPointOn2, hit.mPenetrationAxis, gap,
                                     hit.mShape1Face, hit.mShape2Face, on_body,
                                     on_other JPH_IF_DEBUG_RENDERER(, origin));
        Patch patch{.on = *on,
                    .motion = static_cast<Motion>(other.GetMotionType()),
                    .normal = normal,
                    .friction = std::sqrt(body.GetFriction() * other.GetFriction()),
                    .upward = glm::dot(normal, up_) >= tuning.least_upward,
                    .first_corner = corners_.size(),
                    .corner_count = on_other.size()};
        JPH::Vec3 middle = JPH::Vec3::sZero();
        for (const JPH::Vec3& point : on_other) {
            middle += point / static_cast<float>(on_other.size());
            corners_.push_back(plain(origin + point));
        }
        patch.middle = plain(origin + middle);
        patch.squeezes = other.IsKinematic() && data_.bodies.owns(other) &&
                         hit.mPenetrationDepth > tuning.squeezing_depth &&
                         other.GetPointVelocity(origin + middle).Dot(jolt(normal)) > 0;
        patches_.push_back(patch);
    });
    const BodyRecord* first = data_.bodies.record_of(body);
    const BodyRecord* second = data_.bodies.record_of(other);
    if (!are_siblings(first, second) || !meet_as_boxes(*first, *second))
        return collide_bodies(body, other, settings, found);
    const std::array frames{JPH::Mat44::sRotation(body.GetRotation()),
                            other.GetCenterOfMassTransform().PostTranslated(-origin).ToMat44()};
    collide_as_boxes(*first, *second, frames, gap, {}, found);
}

}  // namespace sunder
