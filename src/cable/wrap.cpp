#include "cable/wrap.h"

#include <algorithm>

namespace sunder {
namespace {

/// Whether a taut line that bends at a touch pulls into the collider, and not off it or along it.
bool holds(const DVec3& before, const CableTouch& touch, const DVec3& after) {
    const DVec3 pull = normalize_or(before - touch.point, DVec3(0)) + normalize_or(after - touch.point, DVec3(0));
    return -glm::dot(pull, touch.normal) > 0.5 * glm::length(pull) + 1e-3;
}

}  // namespace

std::optional<SpanWrap> find_wrap(const CableSpan& span, const DVec3& start, const DVec3& end,
                                  std::vector<const CableTouch*>& pivots) {
    if (!span.ends[0].pinned || !span.ends[1].pinned) return {};
    pivots.clear();
    for (const CableTouch& touch : span.touches) {
        if (!touch.movable) pivots.push_back(&touch);
    }
    std::ranges::sort(pivots, {},
                      [](const CableTouch* touch) { return std::pair(touch->segment + touch->along, touch); });

    // As a convex hull is found: the list before `kept` is a stack.
    std::size_t kept = 0;
    const auto drop_loose = [&](const DVec3& next) {
        while (kept > 0 && !holds(kept > 1 ? pivots[kept - 2]->point : start, *pivots[kept - 1], next)) --kept;
    };
    const double apart = 0.05 * span.length / span.segments();
    for (std::size_t i = 0; i < pivots.size(); ++i) {
        if (kept > 0 && glm::distance(pivots[kept - 1]->point, pivots[i]->point) < apart) continue;
        drop_loose(pivots[i]->point);
        pivots[kept++] = pivots[i];
    }
    drop_loose(end);
    if (kept == 0) return {};

    SpanWrap wrap{pivots[0]->point, pivots[kept - 1]->point, 0};
    for (std::size_t i = 1; i < kept; ++i) wrap.length += glm::distance(pivots[i - 1]->point, pivots[i]->point);
    return wrap;
}

double taut_length(const std::optional<SpanWrap>& wrap, const DVec3& start, const DVec3& end) {
    if (!wrap) return glm::distance(start, end);
    return glm::distance(start, wrap->first) + wrap->length + glm::distance(wrap->last, end);
}

}  // namespace sunder
