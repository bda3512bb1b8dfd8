// What a plane across one axis cuts through, as the section of a beam.
#pragma once

#include "sunder/structure/bond_graph.h"

#include <glm/mat2x2.hpp>

namespace sunder {

/// Sums over the bonds that cross the plane, in its own two coordinates, about the structure's origin.
struct PlaneSection {
    double area = 0;  ///< As seen along the axis.
    double true_area = 0;
    DVec2 first{0};
    glm::dmat2 second{0};
    DVec3 strength{0};  ///< Tension, compression and shear, each times the area.
    int bonds = 0;

    void add(const PlaneSection& other, int sign = 1) {
        const double factor = sign;
        area += factor * other.area;
        true_area += factor * other.true_area;
        first += factor * other.first;
        second += factor * other.second;
        strength += factor * other.strength;
        bonds += sign * other.bonds;
    }
};

/// The share of the bond that has this number.
PlaneSection section_across(const BondGraph& graph, std::uint32_t number, int axis);

}  // namespace sunder
