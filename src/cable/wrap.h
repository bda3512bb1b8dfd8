// The way that a taut span takes round what it lies on. It is found on the colliders' own surfaces and not along the
// segments, so a load runs over a beam as smoothly on a coarse cable as on a fine one.
#pragma once

#include "cable/obstacles.h"
#include "cable/state.h"

#include <array>
#include <vector>

namespace sunder {

class WrapFinder {
public:
    /// Finds where a span would lie on its colliders if it were pulled taut: over a beam, but not along the ground.
    /// Bodies that would give way do not count. `nodes` are where the span is now.
    std::optional<SpanWrap> find(const Cable& cable, const CableSpan& span, std::span<const DVec3> nodes,
                                 std::span<const Obstacle> obstacles);

private:
    /// Where the middle of the cable would be, on a collider.
    struct Bend {
        DVec3 point{0};
        DVec3 normal{0};                     ///< Zero at a pin.
        const Obstacle* obstacle = nullptr;  ///< Null at a pin.
        std::uint32_t segment = 0;
        double along = 0;
    };

    void list_near(double reach);
    void keep_pivots();
    std::optional<Bend> way_round(const Bend& from, const Bend& to) const;
    void follow_surface(const Bend& from, const Bend& to, int depth);
    double arc_between(const Bend& from, const Bend& to) const;
    double length_by_segments() const;

    std::span<const DVec3> nodes_;
    std::span<const Obstacle> obstacles_;
    double radius_ = 0;
    std::vector<Bend> pivots_;
    std::vector<Bend> path_;
};

/// The least length that leads from `start` to `end` by way of a wrap.
double taut_length(const std::optional<SpanWrap>& wrap, const DVec3& start, const DVec3& end);

/// How much a wrapped span is lengthened, when it has this much slack, so that its straight segments get round.
double room_for_bulge(const SpanWrap& wrap, double slack, double segment);

/// What a load comes to on the two sides of a wrap. `found` are the tensions of the segments there, which also differ
/// as each node climbs over: so only as much of their difference counts as friction can hold.
std::array<double, 2> tensions_beside(const SpanWrap& wrap, double load, const std::array<double, 2>& found);

}  // namespace sunder
