#include "structure/plane_section.h"

#include "structure/structure_state.h"

#include <glm/matrix.hpp>

#include <algorithm>

namespace sunder {

PlaneSection section_across(const BondGraph& graph, std::uint32_t number, int axis) {
    constexpr double unbreakable_strength = 1e15;
    const Bond& bond = graph.bond(number);
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    const double facing = std::max<double>(std::abs(bond.normal[axis]), 0.01);
    const double area = facing * bond.area;
    const DVec2 place(bond.center[u], bond.center[v]);
    const glm::dmat2 own = bond.section == Mat3(0) ? glm::dmat2(bond.area * bond.area / 12)
                                                   : glm::dmat2(bond.section[u][u], bond.section[u][v],
                                                                bond.section[v][u], bond.section[v][v]);
    const BondStrength strength = strength_of(graph, number);
    const DVec3 bounded = glm::min(DVec3(strength.tension, strength.compression, strength.shear), unbreakable_strength);
    return {area, bond.area, area * place, facing * own + area * glm::outerProduct(place, place), area * bounded, 1};
}

}  // namespace sunder
