#include "nodes/resources.h"

#include <algorithm>

namespace sunder::godot {

const CrackPattern& CrackPattern::of(const Var& resource) {
    static const CrackPattern even;
    const CrackPattern* found = instance_as<CrackPattern>(resource);
    return found != nullptr ? *found : even;
}

PatternDef CrackPattern::def(int pieces, const Aabb& bounds, const Vec3& scale) const {
    PatternDef made{.kind = kind_,
                    .pieces = static_cast<std::uint32_t>(std::max(pieces, 0)),
                    .seed = seed_,
                    .impact = bounds.center() + focus_ * scale,
                    .stretch = stretch_,
                    .clusters = static_cast<std::uint32_t>(std::max(clusters_, 0))};
    if (axis_ != Vec3(0)) made.axis = axis_;
    for (int axis = 0; axis < 3; ++axis) {
        if (!(cell_size_[axis] > 0)) continue;
        made.counts[axis] =
            static_cast<std::uint32_t>(std::clamp(bounds.size()[axis] / cell_size_[axis] + 0.5F, 1.0F, 1e6F));
    }
    return made;
}

void CrackPattern::add_recipe(Hasher& recipe) const {
    recipe.add(kind_, seed_, focus_, axis_, stretch_, clusters_, cell_size_, roughness_, uv_scale_);
    if (jagged_ > 0) recipe.add(jagged_);
}

void CrackPattern::declare() {
    using Self = CrackPattern;
    Class c = Class::declare<Self>("Resource", "Where a [SunderDestructible] cracks.");
    c.constants("Kind", {{"KIND_UNIFORM", "Evenly through the solid."},
                         {"KIND_IMPACT", "Small pieces round [member focus], and large ones far from it."},
                         {"KIND_CLUSTERED", "Patches of small pieces among large ones."},
                         {"KIND_RADIAL", "Rays and rings round the line through [member focus] along [member axis]."},
                         {"KIND_SPLINTERS", "Long pieces along [member axis]."},
                         {"KIND_SLABS", "Slices across [member axis]."},
                         {"KIND_GRID", "Equal boxes."},
                         {"KIND_BRICKS", "Boxes in courses, each shifted by half a brick."}});
    c.property<&Self::kind_>("kind", choice("Uniform,Impact,Clustered,Radial,Splinters,Slabs,Grid,Bricks"),
                             "One of [enum Kind].");
    c.property<&Self::seed_>("seed", range("0,1000,1,or_greater"), "Another number gives other cracks.");
    c.property<&Self::focus_>("focus", {.text = "suffix:m"}, "From the middle of the mesh, for impact and radial.");
    c.property<&Self::axis_>("axis", {}, "For radial, splinters and slabs. Zero follows the shape of the mesh.");
    c.property<&Self::stretch_>("stretch", range("1,20,0.1"), "How many times longer than wide a splinter is.");
    c.property<&Self::clusters_>("clusters", range("1,32,1"), "The number of patches.");
    c.property<&Self::cell_size_>("cell_size", {.text = "suffix:m"},
                                  "Of a box or a brick. Zero follows [member SunderDestructible.pieces].");
    c.property<&Self::jagged_>("jagged", range("0,1,0.01"), "How far cracks wander where they meet the outside.");
    c.group("Cut Faces");
    c.property<&Self::roughness_>("roughness", range("0,1,0.01"), "How bumpy they are. Bumps cost triangles.");
    c.property<&Self::uv_scale_>("uv_scale", range("0.01,10,0.01,or_greater"), "Repeats of their texture in a metre.");
}

}  // namespace sunder::godot
