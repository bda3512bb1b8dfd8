#pragma once

#include "mesh/probe.h"
#include "mesh/repair/two_sided.h"
#include "sunder/mesh/repair.h"

namespace sunder {

/// Judges by rays what a repair would do to the model's look. As in a renderer, the back of a face is not seen, unless
/// it was modelled too or its material is double-sided.
class VisibilityTest {
public:
    /// The triangles of `surface` from `first_cap` on are caps that are only being tried.
    VisibilityTest(const Surface& surface, std::uint32_t first_cap, const TwoSided& two_sided, const RepairDef& def,
                   const Scale& scale);

    /// Each with its caps.
    const std::vector<Shell>& shells() const { return shells_; }
    std::uint32_t shell_of(std::uint32_t triangle) const { return components_.of_triangle[triangle]; }

    bool is_mostly_two_sided(std::uint32_t shell) const;

    /// Is it inside out, and looked through to see what it holds, as a cartoon's outline is?
    bool is_outline(std::uint32_t shell) const { return outlines_[shell]; }

    /// Do its caps hide something, from the side or from above, that a thin wall would not? A hole that is seen only
    /// from below is where the model stands.
    bool caps_hide(std::uint32_t shell) const;

    /// Does it lie on a larger shell?
    bool is_decal(std::uint32_t shell) const;

    /// Would a wall so thick leave a space in it, or else is it only a bent sheet?
    bool has_room(std::uint32_t shell, double thickness) const;

    /// For a closed surface: the opaque faces that lie in a solid, and are seen through it.
    std::vector<std::uint32_t> seen_within() const;

private:
    struct Spot {
        std::uint32_t triangle;
        DVec3 point;
        DVec3 normal;
        DVec3 eye;  ///< Towards someone outside, in any direction.
    };

    std::vector<std::uint32_t> faces_of(std::uint32_t shell, bool caps) const;
    double area_of(std::span<const std::uint32_t> triangles) const;
    std::vector<Spot> scatter(std::span<const std::uint32_t> triangles, std::size_t count) const;
    bool is_looked_through(std::uint32_t shell) const;
    /// To an eye at the ray's start, and to one at its far end.
    bool shows(const Probe::Hit& hit) const;
    bool shows_beyond(const Probe::Hit& hit) const { return shows({hit.distance, hit.triangle, !hit.front}); }

    const Mesh& mesh_;
    std::uint32_t first_cap_;
    Scale scale_;
    Components components_;
    std::vector<Shell> shells_;
    Probe probe_;
    std::vector<bool> shows_back_;
    std::vector<bool> see_through_;
    std::vector<bool> outlines_;
};

}  // namespace sunder
