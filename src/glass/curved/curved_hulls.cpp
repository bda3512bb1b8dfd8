// Colliders for curved glass: a run of cells is halved until it is nearly flat and nearly convex.
#include "core/sort_unique.h"
#include "glass/curved/curved_builder.h"
#include "glass/curved/wall.h"
#include "glass/plane_geometry.h"
#include "sunder/mesh/colliders.h"

#include <algorithm>
#include <cmath>

namespace sunder {
namespace {

constexpr std::uint32_t curved_hull_points = 24;

class HullMaker {
public:
    HullMaker(const GlassSheet& sheet, const GlassDef& def, std::uint32_t shard, bool loose) : map_(sheet.map) {
        const double size = std::sqrt(sheet.shards[shard].area);
        const double island_size = glm::length(sheet.surface->islands[sheet.island_of(shard)].box.size());
        bend_ = std::max({double{def.thickness}, 0.005 * island_size, loose ? 0.2 * size : 0});
        notch_ = std::clamp(0.1 * size, 0.004, 0.02);
        if (def.kind == GlassKind::tempered) notch_ = std::max(notch_, 2.0 * def.dice_size);
        if (!loose) return;
        origin_ = sheet.shards[shard].place();
        shrinking_ = std::min(0.0025 / size, 0.25);
    }

    void add(std::span<std::uint32_t> cells, std::vector<Hull>& hulls) const {
        std::vector<std::uint32_t> vertices;
        for (const std::uint32_t cell : cells) {
            map_.for_edges_of(cell, [&](std::uint32_t edge) { vertices.push_back(map_.edges[edge].from); });
        }
        sort_unique(vertices);
        if (cells.size() > 1 && !is_simple(cells, vertices)) {
            const std::size_t half = divide(cells);
            add(cells.first(half), hulls);
            add(cells.subspan(half), hulls);
            return;
        }
        std::vector<Vec3> points;
        points.reserve(2 * vertices.size());
        for (const std::uint32_t vertex : vertices) {
            const DVec3 front = map_.front(vertex) - origin_;
            points.emplace_back(front);
            // As bevel() does, so that a shard cannot stand on its edge.
            points.emplace_back(front * (1 - shrinking_) + map_.through(vertex));
        }
        if (Result<Hull> hull = convex_hull(points, curved_hull_points)) hulls.push_back(*std::move(hull));
    }

private:
    bool is_simple(std::span<const std::uint32_t> cells, std::span<const std::uint32_t> vertices) const {
        DVec3 normal{0};
        for (const std::uint32_t cell : cells) {
            for_fan_of(map_, cell, [&](const Triangle& t) {
                normal += glm::cross(map_.front(t[1]) - map_.front(t[0]), map_.front(t[2]) - map_.front(t[0]));
            });
        }
        normal = normalize_or(normal, DVec3(0, 0, 1));
        const auto height_of = [&](std::uint32_t vertex) { return glm::dot(map_.front(vertex), normal); };
        const auto [lowest, highest] = std::ranges::minmax(vertices, {}, height_of);
        if (height_of(highest) - height_of(lowest) > bend_) return false;

        const DVec3 across = perpendicular(normal);
        const DVec3 up = glm::cross(normal, across);
        const auto flatten = [&](std::uint32_t vertex) {
            return DVec2(glm::dot(map_.front(vertex), across), glm::dot(map_.front(vertex), up));
        };
        std::vector<DVec2> points(vertices.size());
        std::ranges::transform(vertices, points.begin(), flatten);
        std::vector<DVec2> outline;
        for (const std::size_t corner : hull_corners(points)) outline.push_back(points[corner]);
        // A notch is too deep if a step out of the glass, from one of its edges, ends within the outline.
        bool is_notched = false;
        for (const std::uint32_t cell : cells) {
            map_.for_edges_of(cell, [&](std::uint32_t edge) {
                if (is_notched || !map_.is_border(edge)) return;
                const DVec2 from = flatten(map_.edges[edge].from);
                const DVec2 to = flatten(map_.edges[CrackMap::twin(edge)].from);
                const DVec2 out = flat::left_of(normalize_or(from - to, DVec2(0)));
                is_notched = out != DVec2(0) && contains(outline, (from + to) / 2.0 + out * notch_);
            });
        }
        return !is_notched;
    }

    /// Puts first the cells on one side of the middle of their longest extent, and gives their number.
    std::size_t divide(std::span<std::uint32_t> cells) const {
        const auto middle_of = [&](std::uint32_t cell) {
            Aabb box;
            map_.for_edges_of(cell, [&](std::uint32_t edge) { box.include(Vec3(map_.front(map_.edges[edge].from))); });
            return box.center();
        };
        Aabb box;
        for (const std::uint32_t cell : cells) box.include(middle_of(cell));
        const Vec3 size = box.size();
        const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
        const auto beyond = std::stable_partition(
            cells.begin(), cells.end(), [&](std::uint32_t cell) { return middle_of(cell)[axis] < box.center()[axis]; });
        const auto count = static_cast<std::size_t>(beyond - cells.begin());
        return count > 0 && count < cells.size() ? count : cells.size() / 2;
    }

    const CrackMap& map_;
    DVec3 origin_{0};
    double bend_ = 0;   ///< How far from flat the glass in one hull may be.
    double notch_ = 0;  ///< The deepest notch that a hull may bridge.
    double shrinking_ = 0;
};

}  // namespace

void add_curved_hulls(const GlassSheet& sheet, const GlassDef& def, std::uint32_t shard, bool loose,
                      std::vector<Hull>& hulls) {
    std::vector<std::uint32_t> cells;
    for (std::uint32_t cell = sheet.first_cells[shard]; cell != no_index; cell = sheet.map.cells[cell].sibling) {
        cells.push_back(cell);
    }
    HullMaker(sheet, def, shard, loose).add(cells, hulls);
}

}  // namespace sunder
