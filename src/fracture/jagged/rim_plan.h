// Where along the rim of a cut face the flakes are to be.
#pragma once

#include "core/random.h"
#include "fracture/jagged/skin.h"

#include <array>
#include <optional>
#include <vector>

namespace sunder {

/// A corner of a cut face, as both of its pieces have it. Their rings run the way of the first.
struct RimPoint {
    DVec2 flat;
    std::array<OutlineCorner, 2> sides;
    /// Above zero, it is still to be put in: this far from the point before it to the next that the pieces have.
    float share = 0;
    std::uint32_t next = 0;
};

struct Tooth {
    std::uint32_t first = 0;  ///< The point at which its rim starts.
    std::uint32_t edges = 0;
    std::uint32_t donor = 0;  ///< The side that loses the flake.
    DVec2 apex{0};
    float reach = 0;  ///< How far the crack may leave the rim.
    std::uint64_t seed = 0;
    Flake flake;  ///< Empty until it has been carved.
};

struct RimPlan {
    FaceAxes axes;  ///< In the first piece's space, like `base`.
    DVec3 base{0};  ///< Where flat coordinates are zero.
    std::vector<RimPoint> points;
    std::vector<std::uint32_t> ring_ends;  ///< The outline is first.
    std::vector<Tooth> teeth;

    DVec3 unflatten(const DVec2& flat) const { return base + flat.x * axes.u + flat.y * axes.v; }
};

struct RimStyle {
    double tooth_length = 0;
    double jagged = 0;
    std::array<double, 2> most_reach{};  ///< Into each side.
    double tolerance = 0;                ///< Within which the two sides agree.
};

/// `shift` takes the second piece's space to the first's. The plan has no points if there is no room for a flake, or if
/// the two outlines differ.
RimPlan plan_rim(const CapOutline& first, const CapOutline& second, const Vec3& shift, const Vec3& normal,
                 const RimStyle& style, Random random);

}  // namespace sunder
