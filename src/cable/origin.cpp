#include "cable/state.h"

namespace sunder {

void CableSolver::shift_origin(const Vec3& offset) {
    data().sleepers_changed = true;
    data().cables.for_each([&](CableId /*id*/, Cable& cable) {
        for (CableSpan& span : cable.spans) {
            for (CableNode& node : span.nodes) node.position -= offset;
            for (SpanEnd& end : span.ends) end.pin.position -= offset;
            for (CableTouch& touch : span.touches) touch.point -= offset;
            span.line.carry({-offset});
            span.bounds = bounds_of(span);
        }
        for (CableCollider& collider : cable.colliders) collider.pose.position -= offset;
        for (CableContact& contact : cable.contacts) contact.point -= offset;
        for (CableSpanState& state : cable.span_states) {
            for (Vec3& lead : state.leads) lead -= offset;
        }
        for (std::uint32_t span = 0; span < cable.spans.size(); ++span) publish_points(cable, span);
    });
}

}  // namespace sunder
