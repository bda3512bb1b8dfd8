#include "render/draw_plan.h"

#include "render/texture_cache.h"
#include "sunder/core/id.h"

#include <algorithm>
#include <tuple>
#include <unordered_map>

namespace sunder {
namespace {

struct Placed {
    const StoredMesh* mesh;
    const Palette* palette;
    std::uint32_t palette_rank;
    PlannedInstance instance;
    float distance;
    bool mirrored;
    bool visible;

    bool faded() const { return instance.tint.a < 1; }
    /// Equal for those that can be instances of one draw.
    auto key() const { return std::tuple(palette_rank, mesh->slot, mirrored, visible, faded()); }
};

/// Numbers pointers in order of first sight, so that no order depends on an address.
class Ranks {
public:
    std::uint32_t of(const void* pointer) {
        return ranks_.try_emplace(pointer, static_cast<std::uint32_t>(ranks_.size())).first->second;
    }

private:
    std::unordered_map<const void*, std::uint32_t> ranks_;
};

/// `run` holds placings with one key, whose instances start at `first_instance`.
void add_draws(DrawPlan& plan, std::span<const Placed> run, std::uint32_t first_instance, Ranks& ranks) {
    const Placed& first = run.front();
    for (const IndexRange& range : first.mesh->ranges) {
        Draw draw{.material = &material_at(first.palette, range.material),
                  .mesh = first.mesh,
                  .range = range,
                  .first_instance = first_instance,
                  .mirrored = first.mirrored,
                  .visible = first.visible};
        if (range.outline && !is_glass(*draw.material)) continue;
        const RenderMaterial& material = *draw.material;
        // Where a map says what is glass, the rest is drawn as any solid is, and the glass over that.
        if (material.transmission > 0 && is_drawable(material.transmission_texture) && !range.outline) {
            Draw& solid = plan.opaque.emplace_back(draw);
            solid.instance_count = static_cast<std::uint32_t>(run.size());
            solid.order = {ranks.of(draw.material), first.distance};
            solid.is_solid_part = true;
        }
        if (material.alpha_mode != AlphaMode::blend && !is_glass(material) && !first.faded()) {
            draw.instance_count = static_cast<std::uint32_t>(run.size());
            draw.order = {ranks.of(draw.material), first.distance};
            plan.opaque.push_back(draw);
        } else if (first.visible) {
            for (const Placed& placed : run) {
                // Outlines come after every surface, so that they do not break up the runs of those.
                draw.order = {range.outline ? 1 : 0, -placed.distance};
                plan.transparent.push_back(draw);
                if (first_instance != no_index) ++draw.first_instance;
            }
        }
    }
}

}  // namespace

PlannedInstance make_instance(const Mat4& transform, const Vec4& tint) {
    const Mat4 rows = glm::transpose(transform);
    return {{rows[0], rows[1], rows[2]}, tint};
}

DrawPlan plan_draws(std::span<const Drawable> drawables, std::span<const StoredMesh* const> stored,
                    std::uint32_t slot_count, const Vec3& eye, const Projection& projection) {
    DrawPlan plan;
    Ranks ranks;
    std::vector<Placed> placings;
    for (std::size_t i = 0; i < drawables.size(); ++i) {
        if (stored[i] == nullptr || !(drawables[i].tint.a > 0)) continue;
        Mat4 transform = drawables[i].transform;
        transform[3] -= Vec4(eye, 0);
        const Aabb box = moved_box(stored[i]->bounds, transform);
        if (!is_finite(box.size())) continue;
        plan.bounds.include(box);
        placings.push_back({.mesh = stored[i],
                            .palette = drawables[i].palette.get(),
                            .palette_rank = ranks.of(drawables[i].palette.get()),
                            .instance = make_instance(transform, drawables[i].tint),
                            .distance = glm::length(box.center()),
                            .mirrored = glm::determinant(Mat3(transform)) < 0,
                            .visible = projection.sees(box)});
    }
    std::ranges::stable_sort(placings, {},
                             [](const Placed& placed) { return std::pair(placed.key(), placed.distance); });

    plan.instances.resize(slot_count);
    std::vector<bool> slot_taken(slot_count);
    for (auto begin = placings.begin(); begin != placings.end();) {
        const auto end = std::find_if(begin, placings.end(), [&](const Placed& p) { return p.key() != begin->key(); });
        if (const std::uint32_t slot = begin->mesh->slot; end - begin == 1 && !slot_taken[slot]) {
            slot_taken[slot] = true;
            plan.instances[slot] = begin->instance;
            add_draws(plan, {begin, end}, no_index, ranks);
        } else {
            add_draws(plan, {begin, end}, static_cast<std::uint32_t>(plan.instances.size()), ranks);
            for (const Placed& placed : std::span(begin, end)) plan.instances.push_back(placed.instance);
        }
        begin = end;
    }
    std::ranges::stable_sort(plan.opaque, {}, &Draw::order);
    std::ranges::stable_sort(plan.transparent, {}, &Draw::order);
    return plan;
}

Aabb bounds(std::span<const Drawable> drawables) {
    Aabb all;
    std::unordered_map<const Mesh*, Aabb> known;
    for (const Drawable& drawable : drawables) {
        if (drawable.mesh == nullptr) continue;
        const auto [entry, is_new] = known.try_emplace(drawable.mesh.get());
        if (is_new) entry->second = bounds(*drawable.mesh);
        const Aabb box = moved_box(entry->second, drawable.transform);
        if (is_finite(box.size())) all.include(box);
    }
    return all;
}

}  // namespace sunder
