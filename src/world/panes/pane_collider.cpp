#include "world/panes/pane_collider.h"

#include "glass/glass_state.h"
#include "physics/surroundings.h"

#include <algorithm>

namespace sunder {
namespace {

/// A new corner on a shard's border leaves most of its hulls as they were, and in the same order.
std::vector<CookedShape> cook_glass(std::vector<Hull> hulls, std::span<const CookedShape> known) {
    std::vector<CookedShape> shapes;
    shapes.reserve(hulls.size());
    for (Hull& hull : hulls) {
        const auto ahead = known.first(std::min<std::size_t>(known.size(), 16));
        const auto same = std::ranges::find_if(
            ahead, [&](const CookedShape& shape) { return std::get<Hull>(shape.geometry()) == hull; });
        if (same != ahead.end()) {
            shapes.push_back(*same);
            known = known.subspan(same - ahead.begin() + 1);
            continue;
        }
        // A sliver that is too fine for the physics takes nothing from the collider that anyone would miss.
        if (Result<CookedShape> cooked = cook_shape(std::move(hull))) shapes.push_back(*std::move(cooked));
    }
    return shapes;
}

BodySetup setup_or_null(BodySetupDef def) {
    if (def.simple.empty()) return {};
    Result<BodySetup> setup = make_setup(std::move(def));
    return setup ? *std::move(setup) : BodySetup();
}

}  // namespace

BodySetup glass_setup(std::vector<Hull> hulls) {
    BodySetupDef def;
    def.simple.reserve(hulls.size());
    for (CookedShape& shape : cook_glass(std::move(hulls), {})) def.simple.push_back({std::move(shape)});
    return setup_or_null(std::move(def));
}

BodySetup HeldCollider::setup(const Glass& glass) {
    const GlassState& state = state_of(glass);
    ShardBuilder builder = state.builder();
    shapes_.update(state.sheet, [&](std::uint32_t shard, std::vector<CookedShape>& shapes) {
        shapes = cook_glass(held_hulls(state.sheet, state.def, shard, builder), shapes);
    });
    std::size_t count = 0;
    for (const auto& entry : shapes_.entries()) count += entry.value.size();
    BodySetupDef def;
    def.simple.reserve(count);
    for (const auto& entry : shapes_.entries()) {
        for (const CookedShape& shape : entry.value) {
            def.simple.push_back({shape});
            prefetch_hull(shape);  // For the tree.
        }
    }
    return setup_or_null(std::move(def));
}

}  // namespace sunder
