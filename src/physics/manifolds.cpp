#include "physics/manifolds.h"

#include "physics/settings.h"

#include <Jolt/Physics/Collision/ManifoldBetweenTwoFaces.h>

#include <algorithm>

namespace sunder {
namespace {

/// Two points far apart, of which one is about the deepest, and the furthest to each side of their line. A point counts
/// for less the more it hovers, beside the `swing` by which it may come down in this step.
Manifolds::Points widest_support(const JPH::ContactPoints& on_first, const JPH::ContactPoints& on_second,
                                 JPH::Vec3Arg normal, float swing) {
    Manifolds::Points kept;
    const auto keep = [&](JPH::uint i) { kept.push_back({on_first[i], on_second[i]}); };
    if (on_first.size() <= Manifolds::Points::Capacity) {
        for (JPH::uint i = 0; i < on_first.size(); ++i) keep(i);
        return kept;
    }
    JPH::StaticArray<float, JPH::ContactPoints::Capacity> weights;
    for (JPH::uint i = 0; i < on_first.size(); ++i) weights.push_back((on_first[i] - on_second[i]).Dot(normal));
    const float touching = std::min(*std::ranges::max_element(weights) - tuning.slop / 2, 0.0F);
    for (float& weight : weights)
        weight = 1 / JPH::Square(1 + std::max(touching - weight, 0.0F) / (tuning.slop + swing));

    const auto keep_best = [&](float least, auto score_of) {
        JPH::uint best = on_first.size();
        for (JPH::uint i = 0; i < on_first.size(); ++i) {
            const float score = score_of(i) * weights[i];
            if (score > least) best = i;
            least = std::max(least, score);
        }
        if (best != on_first.size()) keep(best);
    };
    keep_best(-1, [&](JPH::uint i) { return weights[i] == 1 ? on_first[i].Cross(normal).LengthSq() : -FLT_MAX; });
    if (kept.empty()) return kept;  // None is finite.
    const JPH::Vec3 start = kept[0].on_first;
    keep_best(0, [&](JPH::uint i) { return (on_first[i] - start).Cross(normal).Length(); });
    const JPH::Vec3 across = (kept.back().on_first - start).Cross(normal);
    const float in_line = tuning.slop * across.Length() / 100;
    keep_best(in_line, [&](JPH::uint i) { return (on_first[i] - start).Dot(across); });
    keep_best(in_line, [&](JPH::uint i) { return (start - on_first[i]).Dot(across); });
    return kept;
}

}  // namespace

void Manifolds::add(const JPH::CollideShapeResult& hit) {
    const JPH::Vec3 normal = hit.mPenetrationAxis.Normalized();
    Manifold* manifold = std::find_if(manifolds_.begin(), manifolds_.end(),
                                      [&](const Manifold& each) { return normal.Dot(each.first_normal) >= cosine_; });
    if (manifold == manifolds_.end()) {
        if (manifolds_.size() < manifolds_.capacity()) {
            manifolds_.emplace_back();
        } else {
            manifold = std::ranges::min_element(manifolds_, {}, &Manifold::depth);
            if (hit.mPenetrationDepth < manifold->depth) return;
        }
        *manifold = {normal, JPH::Vec3::sZero(), hit.mPenetrationDepth, hit.mSubShapeID1, hit.mSubShapeID2, {}};
    }
    manifold->normal_sum += normal;
    manifold->depth = std::max(manifold->depth, hit.mPenetrationDepth);

    JPH::ContactPoints on_first;
    JPH::ContactPoints on_second;
    JPH::ManifoldBetweenTwoFaces(hit.mContactPointOn1, hit.mContactPointOn2, hit.mPenetrationAxis, reach_,
                                 hit.mShape1Face, hit.mShape2Face, on_first,
                                 on_second JPH_IF_DEBUG_RENDERER(, JPH::RVec3::sZero()));
    for (const Point& point : manifold->points) {
        on_first.push_back(point.on_first);
        on_second.push_back(point.on_second);
    }
    manifold->points = widest_support(on_first, on_second, manifold->first_normal, swing_);
}

void Manifolds::finish(float shift) {
    for (const Manifold& manifold : manifolds_) {
        const JPH::Vec3 by = shift * manifold.first_normal;
        for (const Point& point : manifold.points) {
            if (target_.ShouldEarlyOut()) return;
            target_.AddHit({point.on_first + by, point.on_second + by, manifold.normal_sum, manifold.depth,
                            manifold.first_shape, manifold.second_shape, JPH::BodyID()});
        }
    }
}

}  // namespace sunder
