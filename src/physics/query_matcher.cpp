// The filter of every query, and the queries that only gather what is near.
#include "physics/query_matcher.h"

#include "physics/checks.h"

#include <array>

namespace sunder {
namespace {

void add_triangles(const JPH::TransformedShape& leaf, const JPH::AABox& box, const BodyShape& owner,
                   std::vector<NearbyTriangle>& triangles) {
    constexpr int batch = JPH::Shape::cGetTrianglesMinTrianglesRequested;
    JPH::Shape::GetTrianglesContext context;
    std::array<JPH::Float3, 3 * batch> corners{};
    leaf.GetTrianglesStart(context, box, JPH::RVec3::sZero());
    while (const int count = leaf.GetTrianglesNext(context, batch, corners.data())) {
        for (int first = 0; first < 3 * count; first += 3) {
            NearbyTriangle triangle{owner};
            Aabb bounds;
            for (int i = 0; i < 3; ++i) bounds.include(triangle.corners[i] = plain(JPH::Vec3(corners[first + i])));
            if (bounds.overlaps(plain(box))) triangles.push_back(triangle);
        }
    }
}

auto order_of(const NearbyTriangle& t) {
    const auto& [a, b, c] = t.corners;
    return std::tie(t.body, t.shape, a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z);
}

}  // namespace

Response QueryMatcher::response_of(const JPH::Body& body) const {
    const BodyRecord* record = data_.bodies.record_of(body);
    const BodyId id = data_.bodies.id_of(body);
    const CollisionProfile profile = record != nullptr ? record->collision : data_.bodies.profile_of(body);
    if (!takes_part(profile.mode) || (mask_of(profile.channel) & filter_.on_channels) == 0) return Response::ignore;
    if (id == mover_ || std::ranges::find(filter_.ignored, id) != filter_.ignored.end()) return Response::ignore;
    if (record != nullptr && filter_.ignored_owner != 0 && record->tag.owner == filter_.ignored_owner) {
        return Response::ignore;
    }
    const auto is_replaced = [&](const SoftShapes* soft) { return soft->stands_for(record->tag.owner); };
    if (filter_.complex && record != nullptr && std::ranges::any_of(data_.soft_shapes, is_replaced)) {
        return Response::ignore;
    }
    Response response = profile.response_to(filter_.channel);
    if (const BodyRecord* moving = data_.bodies.find(mover_)) {
        if (record != nullptr && !may_meet(mover_, *moving, id, *record)) return Response::ignore;
        response = response_between(moving->collision, profile);
    }
    return response >= filter_.at_least ? response : Response::ignore;
}

bool QueryMatcher::uses_complex_form(const BodyRecord* record) const {
    return filter_.complex && record != nullptr && record->form.scaled.data().overhang > 0;
}

JPH::TransformedShape QueryMatcher::shape_of(const JPH::Body& body) const {
    const BodyRecord* record = data_.bodies.record_of(body);
    if (!uses_complex_form(record)) return body.GetTransformedShape();
    const JPH::Shape* root = record->form.scaled.data().complex.root;
    return {body.GetWorldTransform() * root->GetCenterOfMass(), body.GetRotation(), root, body.GetID()};
}

std::optional<BodyShape> QueryMatcher::describe(const JPH::Body& body, const JPH::SubShapeID& shape) const {
    const BodyRecord* record = data_.bodies.record_of(body);
    const bool complex = uses_complex_form(record);
    const BodyShape found = data_.bodies.describe(body, shape, complex);
    if (record == nullptr) return found;
    const BodyForm& form = record->form;
    if (takes_part(complex ? form.scaled.def().complex[found.shape].mode : form.mode_of(found.shape))) return found;
    return {};
}

Status Physics::overlapping(BodyId body, std::vector<BodyId>& bodies) const {
    if (!contains(body)) return stale_body();
    bodies.clear();
    for (const OverlapPair& pair : data_->overlaps.pairs()) {
        if (pair.a == body || pair.b == body) bodies.push_back(pair.a == body ? pair.b : pair.a);
    }
    return {};
}

void Physics::bodies_in(const Aabb& box, std::vector<BodyId>& bodies) const {
    bodies.clear();
    data_->system.for_bodies_in(box, [&](const JPH::Body& body) { bodies.push_back(data_->bodies.id_of(body)); });
    std::ranges::sort(bodies);
}

void Physics::nearby(const Aabb& box, const QueryFilter& filter, std::vector<NearbyShape>& shapes,
                     std::vector<NearbyTriangle>& triangles) const {
    shapes.clear();
    triangles.clear();
    if (!in_range(box.min) || !in_range(box.max)) return;
    QueryFilter simple = filter;
    simple.complex = false;
    const QueryMatcher search(*data_, simple);
    data_->system.for_bodies_in(box, [&](const JPH::Body& body) {
        if (search.response_of(body) == Response::ignore) return;
        const BodyRecord* record = data_->bodies.record_of(body);
        auto leaves = collector<JPH::TransformedShapeCollector>([&](const JPH::TransformedShape& leaf, auto& /*self*/) {
            const std::optional<BodyShape> owner = search.describe(body, leaf.mSubShapeIDCreator.GetID());
            if (!owner) return;
            if (record == nullptr || leaf.mShape->GetType() != JPH::EShapeType::Convex) {
                add_triangles(leaf, jolt(box), *owner, triangles);
            } else {
                const SetupShape& placed = record->form.simple().shapes[owner->shape];
                shapes.push_back({*owner, &placed.shape.geometry(), data_->bodies.pose_of(*record) * placed.pose});
            }
        });
        body.GetTransformedShape().CollectTransformedShapes(jolt(box), leaves);
    });
    std::ranges::sort(shapes, {}, [](const NearbyShape& shape) { return std::pair(shape.body, shape.shape); });
    std::ranges::sort(triangles, [](const auto& a, const auto& b) { return order_of(a) < order_of(b); });
}

}  // namespace sunder
