#include "glass/cracker.h"

#include "glass/plane_geometry.h"

#include <algorithm>
#include <limits>

namespace sunder {
namespace {

using flat::cross;
using flat::is_near_segment;

constexpr std::size_t no_side = std::numeric_limits<std::size_t>::max();
constexpr double unbounded = std::numeric_limits<double>::infinity();

/// More cells and gaps than any crack has reason to cross.
constexpr int max_crossings = 4096;

/// A stretch of crack that is being tried against the segments round it.
class Stretch {
public:
    Stretch(const DVec2& a, const DVec2& b, double clearance)
        : a_(a),
          b_(b),
          margin_(clearance * glm::distance(a, b)),
          clearance_(clearance),
          low_(glm::min(a, b) - clearance),
          high_(glm::max(a, b) + clearance) {}

    bool passes(const DVec2& point) const {
        return point == a_ || point == b_ || !is_near_segment(point, a_, b_, clearance_);
    }

    /// A quick test that settles most segments.
    bool is_far_from(const DVec2& p, const DVec2& q) const {
        return std::min(p.x, q.x) > high_.x || std::max(p.x, q.x) < low_.x || std::min(p.y, q.y) > high_.y ||
               std::max(p.y, q.y) < low_.y;
    }

    /// Whether it stays clear of another segment, but for an end that they share.
    bool avoids(const DVec2& p, const DVec2& q) const {
        const DVec2 along = b_ - a_;
        const double side_p = cross(along, p - a_);
        const double side_q = cross(along, q - a_);
        if (std::min(side_p, side_q) > margin_ || std::max(side_p, side_q) < -margin_) return true;
        if (std::max(glm::dot(along, p - a_), glm::dot(along, q - a_)) < -margin_) return true;
        if (!passes(p) || !passes(q)) return false;
        const bool shares_a = a_ == p || a_ == q;
        const bool shares_b = b_ == p || b_ == q;
        if (!shares_a && is_near_segment(a_, p, q, clearance_)) return false;
        if (!shares_b && is_near_segment(b_, p, q, clearance_)) return false;
        if (shares_a || shares_b) return !(shares_a && shares_b);
        // Segments that are all but in line cannot cross once each one's ends are clear of the other.
        if (std::min(side_p, side_q) > -margin_ / 2 || std::max(side_p, side_q) < margin_ / 2) return true;
        return (cross(q - p, a_ - p) > 0) == (cross(q - p, b_ - p) > 0);
    }

private:
    DVec2 a_;
    DVec2 b_;
    double margin_;
    double clearance_;
    DVec2 low_;  ///< Of the box round it and its clearance.
    DVec2 high_;
};

}  // namespace

Cracker::Cracker(CrackMap& map, std::uint32_t first_cell, std::uint32_t hit)
    : map_(map), first_cell_(first_cell), shard_(map.cells[first_cell].shard), hit_(hit), snap_(3 * map.clearance) {
    map.for_border_of(first_cell, [&](std::uint32_t edge) { border_.push_back({map.start(edge), map.end(edge)}); });
}

void Cracker::run(Course course) {
    Tip tip{.course = course, .vertex = course[0].vertex, .stopped = course[0].vertex == no_index};
    advance(tip, false);
}

void Cracker::run_across_gaps(Course course) {
    Tip tip{.course = course, .vertex = course[0].vertex, .stopped = course[0].vertex == no_index};
    advance(tip, true);
}

bool Cracker::run_both_ways(std::uint32_t cell, Course one, Course other, bool across_gaps) {
    Tip first{one};
    load_ring(map_.cells[cell].edge);
    path_.assign(1, one[0].point);
    const std::optional<Landing> start = trace(first);
    if (!start) return false;

    // The first half is walked back from where it landed, so that the two make one path across the cell.
    load_ring(land(*start, first));
    path_.push_back(start->point);
    std::ranges::reverse(path_);
    std::ranges::reverse(bends_);
    bends_.push_back(one.data());
    Tip second{other};
    const std::optional<Landing> end = trace(second);
    if (!end || (end->at_corner && end->corner == 0)) return false;
    commit(*end, second);
    other[0].vertex = one[0].vertex;
    advance(first, across_gaps);
    advance(second, across_gaps);
    return true;
}

void Cracker::advance(Tip& tip, bool across_gaps) {
    for (int crossing = 0; crossing < max_crossings; ++crossing) {
        if (tip.stopped && !(across_gaps && come_back_in(tip))) return;
        cross_cell(tip);
    }
}

void Cracker::cross_cell(Tip& tip) {
    tip.stopped = true;
    const DVec2 from = map_.vertices[tip.vertex].point;
    for (; tip.next < tip.course.size(); ++tip.next) {
        if (length_squared(tip.course[tip.next].point - from) > 4 * snap_ * snap_) break;
        tip.course[tip.next].vertex = tip.vertex;
    }
    if (tip.next == tip.course.size()) return;
    const std::uint32_t corner = map_.find_edge_from(tip.vertex, [&](std::uint32_t edge) {
        return map_.shard_at(edge) == shard_ && opens_towards(edge, tip.course[tip.next].point);
    });
    if (corner == no_index) return;

    load_ring(corner);
    path_.assign(1, from);
    const std::optional<Landing> landing = trace(tip);
    if (!landing || (landing->at_corner && landing->corner == 0)) return;
    const std::size_t last = ring_edges_.size() - 1;
    if (path_.size() == 1 && landing->at_corner && (landing->corner == 1 || landing->corner == last)) {
        // The crack follows an edge that is already there.
        const std::uint32_t edge = ring_edges_[landing->corner == 1 ? 0 : last];
        if (map_.stops_cracks(edge)) return;
        land(*landing, tip);
        map_.mark(edge, EdgeKind::crack, hit_);
    } else if (opens_towards(corner, path_.size() > 1 ? path_[1] : landing->point)) {
        commit(*landing, tip);
    }
}

/// Moves a tip that is outside the shard, or on its border, to the next place where its course enters.
bool Cracker::come_back_in(Tip& tip) {
    const auto is_outside = [&](std::uint32_t edge) { return map_.shard_at(edge) != shard_; };
    if (tip.vertex != no_index && map_.find_edge_from(tip.vertex, is_outside) == no_index) return false;
    DVec2 from = tip.vertex != no_index ? map_.vertices[tip.vertex].point : tip.course[0].point;
    for (; tip.next < tip.course.size(); from = tip.course[tip.next++].point) {
        const DVec2 along = tip.course[tip.next].point - from;
        double nearest = 1;
        for (const auto& [p, q] : border_) {
            const double t = flat::exit_through(from, along, q, p).value_or(1);
            if (t > 0 && t < nearest && t * glm::length(along) > snap_) nearest = t;
        }
        if (nearest == 1) continue;

        const DVec2 entry = from + along * nearest;
        std::uint32_t entered = no_index;
        map_.for_border_of(first_cell_, [&](std::uint32_t edge) {
            if (is_near_segment(entry, map_.start(edge), map_.end(edge), map_.clearance / 1024)) entered = edge;
        });
        if (entered == no_index || !can_split(entered, entry) || !can_split(CrackMap::twin(entered), entry)) break;
        tip.vertex = map_.edges[map_.split_edge(entered, entry)].from;
        return true;
    }
    return false;
}

void Cracker::load_ring(std::uint32_t first_edge) {
    ring_.clear();
    ring_edges_.clear();
    std::uint32_t edge = first_edge;
    do {
        ring_.push_back(map_.start(edge));
        ring_edges_.push_back(edge);
        edge = map_.edges[edge].next;
    } while (edge != first_edge);
    ring_.push_back(map_.start(first_edge));
}

/// Lengthens the path along the tip's course up to the ring, leaving out waypoints that are too near anything.
std::optional<Cracker::Landing> Cracker::trace(Tip& tip) {
    bends_.resize(path_.size() - 1);
    for (; tip.next < tip.course.size(); ++tip.next) {
        Waypoint& waypoint = tip.course[tip.next];
        if (length_squared(waypoint.point - path_.back()) < snap_ * snap_) continue;
        const bool is_last = tip.next + 1 == tip.course.size();
        if (const std::optional<Landing> landing = first_obstacle(path_.back(), waypoint.point, is_last)) {
            const bool is_neighbour = landing->corner == 1 || landing->corner + 1 == ring_edges_.size();
            if (landing->at_corner && is_neighbour && path_.back() == ring_[0]) return landing;
            const bool fits = landing->at_corner
                                  ? keeps_clear(landing->point, no_side)
                                  : keeps_clear(landing->point, landing->corner) &&
                                        can_split(CrackMap::twin(ring_edges_[landing->corner]), landing->point);
            return fits ? landing : std::nullopt;
        }
        if (keeps_clear(waypoint.point, no_side)) {
            path_.push_back(waypoint.point);
            bends_.push_back(&waypoint);
        }
    }
    return std::nullopt;
}

std::optional<Cracker::Landing> Cracker::first_obstacle(const DVec2& from, const DVec2& to, bool endless) const {
    const double length = glm::distance(from, to);
    const DVec2 direction = (to - from) / length;
    std::optional<Landing> first;
    double nearest = endless ? unbounded : length + snap_;
    double side_q = cross(direction, ring_[0] - from);
    for (std::size_t i = 0; i + 1 < ring_.size(); ++i) {
        const DVec2& p = ring_[i];
        const DVec2& q = ring_[i + 1];
        const double side_p = side_q;
        side_q = cross(direction, q - from);
        if (std::abs(side_p) < snap_) {
            // A corner wins over a crossing just before it.
            const double distance = glm::dot(direction, p - from);
            if (distance > 0 && distance - 2 * snap_ < nearest) {
                nearest = distance - 2 * snap_;
                first = Landing{i, p, true};
            }
        }
        if (side_p < 0 && side_q > 0 && p != from && q != from) {
            const DVec2 crossing = p + (q - p) * (side_p / (side_p - side_q));
            const double distance = glm::dot(direction, crossing - from);
            if (distance > 0 && distance < nearest) {
                nearest = distance;
                first = Landing{i, crossing, false};
            }
        }
    }
    return first;
}

/// Whether the path can go on to `to`, which may lie on one side of the ring. Soundness rests on this test.
bool Cracker::keeps_clear(const DVec2& to, std::size_t landing_side) const {
    const Stretch stretch(path_.back(), to, map_.clearance);
    for (std::size_t i = 0; i + 1 < ring_.size(); ++i) {
        const DVec2& p = ring_[i];
        const DVec2& q = ring_[i + 1];
        if (i != landing_side && stretch.is_far_from(p, q)) continue;
        const bool clear = i == landing_side ? to != p && to != q && stretch.passes(p) && stretch.passes(q) &&
                                                   !is_near_segment(path_.back(), p, q, map_.clearance)
                                             : stretch.avoids(p, q);
        if (!clear) return false;
    }
    for (std::size_t i = 0; i + 1 < path_.size(); ++i) {
        if (!stretch.is_far_from(path_[i], path_[i + 1]) && !stretch.avoids(path_[i], path_[i + 1])) return false;
    }
    return true;
}

/// Whether a new vertex on an edge is clear of the two edges beside that one. It is as clear of the rest as the edge.
bool Cracker::can_split(std::uint32_t edge, const DVec2& point) const {
    const auto is_near = [&](std::uint32_t other) {
        return is_near_segment(point, map_.start(other), map_.end(other), map_.clearance);
    };
    return !is_near(map_.edges[edge].next) && !is_near(map_.edges[edge].previous);
}

/// Whether the corner at the start of an edge holds the way to a point.
bool Cracker::opens_towards(std::uint32_t edge, const DVec2& point) const {
    const DVec2& corner = map_.start(edge);
    const DVec2 right = map_.end(edge) - corner;
    const DVec2 left = map_.start(map_.edges[edge].previous) - corner;
    const bool past_right = cross(right, point - corner) >= 0;
    const bool before_left = cross(left, point - corner) < 0;
    return cross(right, left) > 0 ? past_right && before_left : past_right || before_left;
}

/// Puts the tip on a vertex at the landing, and returns the edge of this cell that leaves it.
std::uint32_t Cracker::land(const Landing& landing, Tip& tip) {
    std::uint32_t edge = ring_edges_[landing.corner];
    if (!landing.at_corner) edge = map_.split_edge(edge, landing.point);
    tip.vertex = map_.edges[edge].from;
    tip.stopped =
        map_.find_edge_from(tip.vertex, [&](std::uint32_t out) { return map_.stops_cracks(out); }) != no_index;

    // A last stretch that has overshot its waypoint must not turn back to it.
    const DVec2& aim = tip.course[tip.next].point;
    if (glm::dot(aim - landing.point, aim - path_.back()) <= 0 && tip.next + 1 == tip.course.size()) {
        const bool arrived = length_squared(aim - landing.point) <= snap_ * snap_;
        if (arrived || tip.stopped) {
            ++tip.next;
        } else {
            tip.course[tip.next].point = 2.0 * landing.point - path_.back();
        }
    }
    return edge;
}

void Cracker::commit(const Landing& landing, Tip& tip) {
    const std::uint32_t end = land(landing, tip);
    auto vertex = static_cast<std::uint32_t>(map_.vertices.size());
    map_.divide_cell(ring_edges_[0], std::span(path_).subspan(1), end, hit_);
    for (Waypoint* bend : bends_) bend->vertex = vertex++;
}

}  // namespace sunder
