#include "cable/wrap.h"

#include "core/portable_math.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace sunder {
namespace {

/// The path may cut this far into a collider's skin, as a share of the cable's radius.
constexpr double cut_tolerance = 0.03;
constexpr int most_halvings = 6;

/// Points into the bend, and is about as long as its angle.
DVec3 turn_at(const DVec3& before, const DVec3& point, const DVec3& after) {
    return normalize_or(before - point, DVec3(0)) + normalize_or(after - point, DVec3(0));
}

Aabb box_round(const Segment& line, double margin) {
    return {Vec3(glm::min(line.a, line.b) - margin), Vec3(glm::max(line.a, line.b) + margin)};
}

}  // namespace

/// What each segment passes close by counts, touching or not: a cable that runs fast hops on a beam.
void WrapFinder::list_near(double reach) {
    pivots_.clear();
    for (const Obstacle& obstacle : obstacles_) {
        if (obstacle.collider->inverse_mass > 0) continue;
        for (std::uint32_t i = obstacle.first; i < obstacle.end; ++i) {
            const Segment line{obstacle.after.unapply(nodes_[i]), obstacle.after.unapply(nodes_[i + 1])};
            if (!box_round(line, reach).overlaps(obstacle.bounds)) continue;
            const Nearest found = nearest(obstacle.shape, line);
            if (found.distance > reach) continue;
            pivots_.push_back({obstacle.after.apply(found.surface + radius_ * found.normal),
                               obstacle.after.rotation * found.normal, &obstacle, i, found.along});
        }
    }
}

/// Keeps the bends at which a taut line pulls into the collider, and not off it or along it.
void WrapFinder::keep_pivots() {
    std::ranges::sort(pivots_, {}, [](const Bend& b) {
        return std::tuple(b.segment, b.along, b.obstacle, b.point.x, b.point.y, b.point.z, b.normal.x, b.normal.y);
    });
    // As a convex hull is found: the list before `kept` is a stack.
    std::size_t kept = 0;
    const auto drop_loose = [&](const DVec3& next) {
        for (; kept > 0; --kept) {
            const Bend& top = pivots_[kept - 1];
            const DVec3 pull = turn_at(kept > 1 ? pivots_[kept - 2].point : nodes_.front(), top.point, next);
            if (-glm::dot(pull, top.normal) > 0.3 * glm::length(pull) + 1e-3) return;
        }
    };
    for (const Bend& bend : pivots_) {
        if (kept > 0 && glm::distance(pivots_[kept - 1].point, bend.point) < 0.5 * radius_) continue;
        drop_loose(bend.point);
        pivots_[kept++] = bend;
    }
    drop_loose(nodes_.back());
    pivots_.resize(kept);
}

/// A bend on what the straight line between two others cuts most deeply.
std::optional<WrapFinder::Bend> WrapFinder::way_round(const Bend& from, const Bend& to) const {
    std::optional<Bend> way;
    double least = (1 - cut_tolerance) * radius_;
    for (const Obstacle* obstacle : {from.obstacle, to.obstacle != from.obstacle ? to.obstacle : nullptr}) {
        if (obstacle == nullptr) continue;
        const Segment line{obstacle->after.unapply(from.point), obstacle->after.unapply(to.point)};
        const Nearest cut = nearest(obstacle->shape, line);
        if (cut.distance >= least || cut.along <= 0 || cut.along >= 1 || cut.normal == DVec3(0)) continue;
        const Nearest outside = nearest(obstacle->shape, cut.surface + 3 * (radius_ - cut.distance) * cut.normal);
        const Bend bend{obstacle->after.apply(outside.surface + radius_ * outside.normal),
                        obstacle->after.rotation * outside.normal, obstacle};
        // A pin may be inside what it is tied to.
        const bool from_inside =
            std::min(nearest(obstacle->shape, line.a).distance, nearest(obstacle->shape, line.b).distance) < 0;
        if (from_inside || glm::dot(bend.normal, from.normal + to.normal) < -0.5) continue;
        least = cut.distance;
        way = bend;
    }
    return way;
}

/// Adds the bends that lie between two.
void WrapFinder::follow_surface(const Bend& from, const Bend& to, int depth) {
    const std::optional<Bend> middle = depth < most_halvings ? way_round(from, to) : std::nullopt;
    if (!middle) return;
    follow_surface(from, *middle, depth + 1);
    path_.push_back(*middle);
    follow_surface(*middle, to, depth + 1);
}

/// Over a round surface the way is longer than the chord. Left out, that would change with the number of bends.
double WrapFinder::arc_between(const Bend& from, const Bend& to) const {
    const double chord = glm::distance(from.point, to.point);
    const double rise = std::min(chord * glm::distance(from.normal, to.normal) / 8, cut_tolerance * radius_);
    return std::sqrt(chord * chord + 16 * rise * rise / 3);
}

/// From pin to pin, by way of the segments that the pivots are on.
double WrapFinder::length_by_segments() const {
    double length = 0;
    std::size_t reached = 0;
    const auto go_to = [&](std::size_t node) {
        if (node > reached) length += glm::distance(nodes_[std::exchange(reached, node)], nodes_[node]);
    };
    for (const Bend& pivot : pivots_) {
        go_to(pivot.segment);
        go_to(pivot.segment + 1);
    }
    go_to(nodes_.size() - 1);
    return length;
}

std::optional<SpanWrap> WrapFinder::find(const Cable& cable, const CableSpan& span, std::span<const DVec3> nodes,
                                         std::span<const Obstacle> obstacles) {
    nodes_ = nodes;
    obstacles_ = obstacles;
    radius_ = cable.radius();
    if (!span.wrap) {
        // Most cables that touch something merely lie on it, which their touches show at little cost.
        pivots_.clear();
        for (const CableTouch& touch : span.touches) {
            if (!touch.movable) pivots_.push_back({touch.point, touch.normal, nullptr, touch.segment, touch.along});
        }
        keep_pivots();
        if (pivots_.empty()) return {};
    }
    list_near(2 * radius_ + 0.5 * span.length / span.segments());
    keep_pivots();
    if (pivots_.empty()) return {};

    path_.assign(1, {nodes.front()});
    for (std::size_t i = 0; i <= pivots_.size(); ++i) {
        const Bend from = path_.back();
        const Bend to = i < pivots_.size() ? pivots_[i] : Bend{nodes.back()};
        follow_surface(from, to, 0);
        path_.push_back(to);
    }

    SpanWrap wrap{.first = path_[1].point, .last = path_[path_.size() - 2].point};
    for (std::size_t i = 1; i + 1 < path_.size(); ++i) {
        const Bend& bend = path_[i];
        if (i > 1) wrap.length += arc_between(path_[i - 1], bend);
        wrap.friction += std::sqrt(cable.properties.friction * bend.obstacle->collider->friction) *
                         glm::length(turn_at(path_[i - 1].point, bend.point, path_[i + 1].point));
    }
    wrap.bulge = length_by_segments() - taut_length(wrap, nodes.front(), nodes.back());
    wrap.beside = {std::max(pivots_.front().segment, 1U) - 1,
                   std::min(pivots_.back().segment + 1, span.segments() - 1)};
    return wrap;
}

double taut_length(const std::optional<SpanWrap>& wrap, const DVec3& start, const DVec3& end) {
    if (!wrap) return glm::distance(start, end);
    return glm::distance(start, wrap->first) + wrap->length + glm::distance(wrap->last, end);
}

double room_for_bulge(const SpanWrap& wrap, double slack, double segment) {
    return std::clamp(wrap.bulge, 0.0, segment) * std::clamp(2 - 4 * slack / segment, 0.0, 1.0);
}

std::array<double, 2> tensions_beside(const SpanWrap& wrap, double load, const std::array<double, 2>& found) {
    // The capstan equation.
    const double ratio = portable::exp(std::min(wrap.friction, 20.0));
    const double most = load * (ratio - 1) / (ratio + 1);
    const double half = std::clamp(0.5 * (found[1] - found[0]), -most, most);
    return {load - half, load + half};
}

}  // namespace sunder
