// The crazing of flat tempered glass, carried over to each island through the chart of the hit that broke it.
#include "core/random.h"
#include "glass/curved/chart.h"
#include "glass/curved/curved_sheet.h"
#include "glass/curved/wall.h"
#include "glass/plane_geometry.h"

#include <algorithm>

namespace sunder {
namespace {

/// Where the chart crowds hairlines more than this, as on the far side of a bottle, some are left out.
constexpr double most_crowding = 3;

class DicePrinter {
public:
    DicePrinter(const GlassSheet& sheet, std::span<const std::uint32_t> cells, std::uint32_t hit)
        : sheet_(sheet), cells_(cells), hit_(hit), chart_(nearest_to(sheet.origins[hit])) {}

    void print(const GlassDef& def, std::uint64_t seed, std::vector<Crack>& cracks) {
        const CrackMap& map = sheet_.map;
        PaneBounds box;
        for (const std::uint32_t cell : cells_) {
            map.for_edges_of(cell,
                             [&](std::uint32_t edge) { make_room(box, chart_(map.front(map.edges[edge].from))); });
        }
        Result<GlassSheet> drawing = GlassSheet::create({.shape = rectangle_of(box)});
        if (!drawing) return;
        drawing->origins.emplace_back(0);
        lines_ = list_dice_cracks(*drawing, def, seed);
        std::vector<Aabb> boxes;
        boxes.reserve(lines_.size());
        for (const Crack& line : lines_) boxes.push_back(box_round(line.from, line.to));
        tree_ = BoxTree(boxes);
        for (const std::uint32_t cell : cells_) {
            for_fan_of(map, cell, [&](const Triangle& t) { print_on(t, map.cells[cell].shard, cracks); });
        }
    }

private:
    GlassSurface::Place nearest_to(const DVec3& point) const {
        GlassSurface::Place nearest{DVec3(std::numeric_limits<double>::infinity())};
        for (const std::uint32_t cell : cells_) {
            const GlassSurface::Place place = sheet_.surface->nearest_on(sheet_.map.cells[cell].face, point);
            if (length_squared(place.point - point) < length_squared(nearest.point - point)) nearest = place;
        }
        return nearest;
    }

    void print_on(const Triangle& vertices, std::uint32_t shard, std::vector<Crack>& cracks) {
        const FaceCorners front = fronts_of(sheet_.map, vertices);
        const std::array image{chart_(front[0]), chart_(front[1]), chart_(front[2])};
        const double twice_area = flat::cross(image[1] - image[0], image[2] - image[0]);
        const double true_area = glm::length(glm::cross(front[1] - front[0], front[2] - front[0]));
        if (std::min(std::abs(twice_area), true_area) < 1e-14) return;
        const auto weights_of = [&](const DVec2& point) {
            return DVec3(flat::cross(image[1] - point, image[2] - point),
                         flat::cross(image[2] - point, image[0] - point),
                         flat::cross(image[0] - point, image[1] - point)) /
                   twice_area;
        };
        Aabb box = box_round(image[0], image[1]);
        box.include(Vec3(image[2], 0));
        tree_.find(box, found_);
        for (const std::uint32_t index : found_) {
            const Crack& line = lines_[index];
            const DVec3 from = weights_of(line.from);
            const DVec3 way = weights_of(line.to) - from;
            double start = 0;
            double end = 1;
            for (int k = 0; k < 3; ++k) {
                if (way[k] > 0) start = std::max(start, -from[k] / way[k]);
                if (way[k] < 0) end = std::min(end, -from[k] / way[k]);
                if (way[k] == 0 && from[k] < 0) end = 0;
            }
            if (start >= end) continue;
            const double stretch = glm::length(weighted(front, way)) / glm::distance(line.from, line.to);
            if (Random(index).unit() * stretch * std::abs(twice_area) > most_crowding * true_area) continue;
            const DVec3 a = weighted(front, from + way * start);
            const DVec3 b = weighted(front, from + way * end);
            cracks.push_back({Vec2(a), Vec2(b), line.from_time, line.to_time, hit_, shard, shard,
                              static_cast<float>(a.z), static_cast<float>(b.z),
                              Vec3(weighted(depths_of(sheet_.map, vertices), from + way * start))});
        }
    }

    const GlassSheet& sheet_;
    std::span<const std::uint32_t> cells_;
    std::uint32_t hit_;
    Chart chart_;
    std::vector<Crack> lines_;
    BoxTree tree_;
    std::vector<std::uint32_t> found_;
};

}  // namespace

std::vector<Crack> list_curved_dice(const GlassSheet& sheet, const GlassDef& def, std::uint64_t seed) {
    const CrackMap& map = sheet.map;
    std::vector<std::vector<std::uint32_t>> cells(sheet.island_count());
    std::vector<std::uint32_t> first_hits(cells.size(), no_index);
    for (std::uint32_t cell = 0; cell < map.cells.size(); ++cell) {
        const std::uint32_t island = sheet.surface->island_of[map.cells[cell].face];
        cells[island].push_back(cell);
        map.for_edges_of(cell, [&](std::uint32_t edge) {
            if (map.edges[edge].kind == EdgeKind::crack)
                first_hits[island] = std::min(first_hits[island], map.edges[edge].hit);
        });
    }
    std::vector<Crack> cracks;
    for (std::size_t island = 0; island < cells.size(); ++island) {
        if (first_hits[island] == no_index) continue;
        DicePrinter(sheet, cells[island], first_hits[island]).print(def, seed + island, cracks);
    }
    return cracks;
}

}  // namespace sunder
