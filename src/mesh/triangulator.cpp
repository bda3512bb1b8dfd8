// After Eberly, "Triangulation by Ear Clipping" (2002), with the ways out of Held, "FIST" (2001), for bad input.
#include "mesh/triangulator.h"

#include <algorithm>
#include <utility>

namespace sunder {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();

/// Within a factor of 1.5 of the distance, with no square root.
double span_between(const DVec2& a, const DVec2& b) {
    return std::abs(a.x - b.x) + std::abs(a.y - b.y);
}

}  // namespace

std::span<const Triangle> Triangulator::run(std::span<const DVec2> points, std::span<const std::uint32_t> ring_ends,
                                            double tolerance) {
    triangles_.clear();
    if (ring_ends.empty() || ring_ends[0] == 0) return {};
    tolerance_ = tolerance;
    if (ring_ends.size() == 1 && fan_out(points.first(ring_ends[0]))) return triangles_;
    link_rings(points, ring_ends);
    if (ring_ends.size() > 1) bridge_holes(ring_ends);
    index_blockers();

    std::uint32_t node = 0;
    std::size_t refusals = 0;
    for (std::size_t left = nodes_.size(); left > 2;) {
        const bool stuck = refusals >= left;
        if (stuck && tolerance_ > 0) {
            // What remains is thinner than the tolerance: take it as it is.
            tolerance_ = 0;
            refusals = 0;
        } else if (stuck || left == 3 || is_ear(nodes_[node])) {
            // Skipping a node after each ear halves the ring in each lap, and so makes no long fans.
            node = nodes_[clip(stuck ? flattest_node(node) : node)].next;
            --left;
            refusals = stuck && left > 64 ? left - 64 : 0;
        } else {
            node = nodes_[node].next;
            ++refusals;
        }
    }
    return triangles_;
}

/// Most rings are small and convex, and need no search for ears.
bool Triangulator::fan_out(std::span<const DVec2> ring) {
    constexpr std::size_t most_corners = 12;
    if (ring.size() < 3 || ring.size() > most_corners) return false;
    DVec2 a = ring[ring.size() - 2];
    DVec2 b = ring.back();
    for (const DVec2& c : ring) {
        if (!(turn(a, b, c) > tolerance_ * span_between(a, c))) return false;
        a = std::exchange(b, c);
    }
    for (std::uint32_t i = 2; i < ring.size(); ++i) triangles_.push_back({0, i - 1, i});
    return true;
}

void Triangulator::link_rings(std::span<const DVec2> points, std::span<const std::uint32_t> ring_ends) {
    nodes_.resize(ring_ends.back());
    std::uint32_t first = 0;
    for (const std::uint32_t end : ring_ends) {
        for (std::uint32_t i = first; i < end; ++i) {
            nodes_[i] = {points[i], i, i == first ? end - 1 : i - 1, i + 1 == end ? first : i + 1, false};
        }
        first = end;
    }
}

/// Joins each hole to the outline by an edge that is walked both ways, from the rightmost hole to the leftmost.
void Triangulator::bridge_holes(std::span<const std::uint32_t> ring_ends) {
    const auto further_right = [&](std::uint32_t a, std::uint32_t b) {
        return nodes_[a].at.x != nodes_[b].at.x ? nodes_[a].at.x > nodes_[b].at.x : a < b;
    };
    hole_tips_.clear();
    for (std::size_t ring = 1; ring < ring_ends.size(); ++ring) {
        std::uint32_t tip = ring_ends[ring - 1];
        if (tip == ring_ends[ring]) continue;
        for (std::uint32_t i = tip; i < ring_ends[ring]; ++i) tip = further_right(i, tip) ? i : tip;
        hole_tips_.push_back(tip);
    }
    std::ranges::sort(hole_tips_, further_right);

    for (const std::uint32_t tip : hole_tips_) {
        const std::uint32_t shore = visible_node(nodes_[tip].at);
        const auto tip_copy = static_cast<std::uint32_t>(nodes_.size());
        const std::uint32_t shore_copy = tip_copy + 1;
        nodes_.push_back({nodes_[tip].at, nodes_[tip].point, nodes_[tip].previous, shore_copy, false});
        nodes_.push_back({nodes_[shore].at, nodes_[shore].point, tip_copy, nodes_[shore].next, false});
        nodes_[nodes_[tip_copy].previous].next = tip_copy;
        nodes_[nodes_[shore_copy].next].previous = shore_copy;
        nodes_[shore].next = tip;
        nodes_[tip].previous = shore;
    }
}

/// A node of the outline that a straight line from `from`, going right, reaches without crossing an edge.
std::uint32_t Triangulator::visible_node(const DVec2& from) const {
    DVec2 hit(unbounded, from.y);
    std::uint32_t best = 0;
    std::uint32_t node = 0;
    do {
        const std::uint32_t next = nodes_[node].next;
        const DVec2& a = nodes_[node].at;
        const DVec2& b = nodes_[next].at;
        if (a.y <= from.y && from.y <= b.y && a.y < b.y) {
            const double x = a.x + (b.x - a.x) * ((from.y - a.y) / (b.y - a.y));
            if (x >= from.x && x < hit.x) {
                hit.x = x;
                best = a.y == from.y || (b.y != from.y && a.x > b.x) ? node : next;
            }
        }
        node = next;
    } while (node != 0);
    if (hit.x == unbounded) return best;

    // Nodes in the triangle between the ray and the edge's end hide that end. The one nearest the ray is in view.
    const DVec2 end = nodes_[best].at;
    const double side = end.y >= from.y ? 1 : -1;
    bool best_opens = opens_towards(best, from);
    do {
        const DVec2& at = nodes_[node].at;
        const bool inside = at.x >= from.x && side * (at.y - from.y) >= 0 && side * (at.y - end.y) <= 0 &&
                            side * turn(hit, end, at) >= 0 && side * turn(end, from, at) >= 0;
        if (inside && opens_towards(node, from)) {
            const double lower = side * turn(from, at, nodes_[best].at);
            if (!best_opens || lower > 0 || (lower == 0 && at.x < nodes_[best].at.x)) {
                best = node;
                best_opens = true;
            }
        }
        node = nodes_[node].next;
    } while (node != 0);
    return best;
}

bool Triangulator::opens_towards(std::uint32_t node, const DVec2& target) const {
    const DVec2& a = nodes_[nodes_[node].previous].at;
    const DVec2& b = nodes_[node].at;
    const DVec2& c = nodes_[nodes_[node].next].at;
    const bool left_of_incoming = turn(a, b, target) >= 0;
    const bool left_of_outgoing = turn(b, c, target) >= 0;
    return turn(a, b, c) > 0 ? left_of_incoming && left_of_outgoing : left_of_incoming || left_of_outgoing;
}

void Triangulator::index_blockers() {
    std::uint32_t count = 0;
    double right = -unbounded;
    left_ = unbounded;
    for (Node& node : nodes_) {
        node.blocks = !is_convex(node);
        if (!node.blocks) continue;
        ++count;
        left_ = std::min(left_, node.at.x);
        right = std::max(right, node.at.x);
    }
    blockers_.resize(count);
    if (count == 0) return;

    const std::uint32_t strips = count < 8 || !(right > left_) ? 1 : count;
    strips_per_unit_ = strips == 1 ? 0 : strips / (right - left_);
    last_strip_ = strips - 1;
    strip_starts_.assign(strips + 1, 0);
    for (const Node& node : nodes_) {
        if (node.blocks) ++strip_starts_[strip_of(node.at.x)];
    }
    for (std::uint32_t strip = 0; strip < strips; ++strip) strip_starts_[strip + 1] += strip_starts_[strip];
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
        if (nodes_[i].blocks) blockers_[--strip_starts_[strip_of(nodes_[i].at.x)]] = {nodes_[i].at, i};
    }
}

std::uint32_t Triangulator::strip_of(double x) const {
    const double strip = (x - left_) * strips_per_unit_;
    return strip > 0 ? static_cast<std::uint32_t>(std::min(strip, last_strip_)) : 0;
}

inline bool Triangulator::is_convex(const Node& node) const {
    const DVec2& a = nodes_[node.previous].at;
    const DVec2& c = nodes_[node.next].at;
    return turn(a, node.at, c) > tolerance_ * span_between(a, c);
}

bool Triangulator::is_ear(const Node& node) const {
    if (!is_convex(node)) return false;
    if (blockers_.empty()) return true;
    const DVec2& a = nodes_[node.previous].at;
    const DVec2& b = node.at;
    const DVec2& c = nodes_[node.next].at;
    const double low = std::min({a.y, b.y, c.y}) - tolerance_;
    const double high = std::max({a.y, b.y, c.y}) + tolerance_;
    const double on_diagonal = -tolerance_ * span_between(a, c);

    const std::uint32_t end = strip_starts_[strip_of(std::max({a.x, b.x, c.x}) + tolerance_) + 1];
    for (std::uint32_t i = strip_starts_[strip_of(std::min({a.x, b.x, c.x}) - tolerance_)]; i < end; ++i) {
        const DVec2& at = blockers_[i].at;
        if (at.y < low || at.y > high) continue;
        if (std::min({turn(c, a, at) - on_diagonal, turn(a, b, at), turn(b, c, at)}) < 0) continue;
        if (nodes_[blockers_[i].node].blocks && at != a && at != b && at != c) return false;
    }
    return true;
}

/// With no ear left the ring is flat or crosses itself. Clipping the least area does the least harm.
std::uint32_t Triangulator::flattest_node(std::uint32_t start) const {
    std::uint32_t best = start;
    double least = unbounded;
    std::uint32_t node = start;
    do {
        const Node& here = nodes_[node];
        const double area = std::abs(turn(nodes_[here.previous].at, here.at, nodes_[here.next].at));
        if (area < least) {
            least = area;
            best = node;
        }
        node = here.next;
    } while (node != start);
    return best;
}

/// Returns the node that followed it.
std::uint32_t Triangulator::clip(std::uint32_t node) {
    Node& tip = nodes_[node];
    Node& before = nodes_[tip.previous];
    Node& after = nodes_[tip.next];
    if (before.point != tip.point && tip.point != after.point && after.point != before.point) {
        triangles_.push_back({before.point, tip.point, after.point});
    }
    before.next = tip.next;
    after.previous = tip.previous;
    tip.blocks = false;
    before.blocks = before.blocks && !is_convex(before);
    after.blocks = after.blocks && !is_convex(after);
    return tip.next;
}

}  // namespace sunder
