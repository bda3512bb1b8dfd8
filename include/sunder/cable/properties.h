// What a cable is made of, for the solver alone or for a World.
#pragma once

#include "sunder/core/id.h"
#include "sunder/core/math.h"
#include "sunder/core/result.h"

#include <cstdint>

namespace sunder {

using CableId = Id<struct CableIdTag>;

inline constexpr std::uint32_t min_cable_segments = 2;
inline constexpr float min_cable_length = 0.001F;  ///< Metres.
inline constexpr float max_cable_length = 100'000;

struct CableProperties {
    float mass = 1;         ///< Of the whole cable, kg. Reeling and cutting keep the mass of a metre.
    float width = 0.02F;    ///< Metres across, for collision and wind.
    float damping = 0.2F;   ///< 1/s. It calms motion against the pins, so a cable on a vehicle does not trail.
    float bending = 0;      ///< Flexural rigidity, N m². Rope has next to none, and a garden hose about 0.1.
    float elasticity = 0;   ///< Stretch for each newton of tension, as a share of the length.
    float friction = 0.5F;  ///< A contact has the geometric mean of this and the collider's.
    float gravity_scale = 1;
    Vec3 force{0};                  ///< N, spread evenly over the cable.
    Vec3 wind{0};                   ///< m/s. With none, the air is left out.
    float gusts = 0;                ///< From zero to one: the share by which the wind rises and falls.
    float end_mass = 0;             ///< A weight on the last point while that is free, kg.
    float tear_tension = infinity;  ///< N. In a World it also sets which shots and blasts cut it.
    bool can_sleep = true;

    bool operator==(const CableProperties&) const = default;
};

Status validate(const CableProperties& properties);

}  // namespace sunder
