#include "cable/wraps.h"

#include "cable/taut_span.h"

namespace sunder {

void bear_wraps(CableSolver& solver) {
    solver.data().bears_wraps = true;
}

const TautLine& line_of(const CableSolver& solver, CableId cable, std::uint32_t span) {
    return solver.data().cables.find(cable)->spans[span].line;
}

float length_of(const CableSolver& solver, CableId cable, std::uint32_t span) {
    return static_cast<float>(solver.data().cables.find(cable)->spans[span].length);
}

bool line_has_moved(const CableSolver& solver, CableId cable, std::uint32_t span) {
    const CableSpan& found = solver.data().cables.find(cable)->spans[span];
    return found.taut && found.top_speed > 20 * still_speed;
}

void tighten_lines(CableSolver& solver, CableId id) {
    Cable& cable = *solver.data().cables.find(id);
    LineStepper lines;
    for (std::uint32_t span = 0; span < cable.spans.size(); ++span) {
        if (cable.spans[span].line.sketched) lines.tighten(cable, span, solver.data().bears_wraps);
    }
}

void set_leg_loads(CableSolver& solver, CableId cable, std::uint32_t span, std::span<const float> loads) {
    solver.data().cables.find(cable)->spans[span].leg_loads.assign(loads.begin(), loads.end());
}

void set_wheels(CableSolver& solver, CableId cable, std::span<const std::uint64_t> bodies) {
    solver.data().cables.find(cable)->wheels.assign(bodies.begin(), bodies.end());
}

}  // namespace sunder
