#include "glass/sheet.h"

#include "core/errors.h"
#include "glass/plane_geometry.h"

#include <algorithm>
#include <limits>
#include <tuple>

namespace sunder {
namespace {

/// Of the pane's size. That is over thirty times the rounding of a float.
constexpr double relative_clearance = 4e-6;

/// Turns a ring the right way round, and drops points that a float cannot tell from the one before.
void tidy(std::vector<DVec2>& ring, bool counter_clockwise, double grain) {
    if ((signed_area(ring) > 0) != counter_clockwise) std::ranges::reverse(ring);
    const auto alike = [&](const DVec2& a, const DVec2& b) { return glm::distance(a, b) < grain; };
    ring.erase(std::unique(ring.begin(), ring.end(), alike), ring.end());
    while (ring.size() > 1 && alike(ring.front(), ring.back())) ring.pop_back();
}

struct Contact {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    std::uint32_t edge = 0;  ///< With `a` on its left.
    auto operator<=>(const Contact&) const = default;
};

Bond bond_of(const CrackMap& map, std::span<const Contact> contacts, double thickness) {
    double length = 0;
    DVec2 center{0};
    DVec2 chord{0};
    for (const Contact& contact : contacts) {
        length += map.length(contact.edge);
        center += (map.start(contact.edge) + map.end(contact.edge)) * (map.length(contact.edge) / 2);
        chord += map.end(contact.edge) - map.start(contact.edge);
    }
    center /= length;
    DMat3 section{0};
    for (const Contact& contact : contacts) {
        const DVec3 side(map.end(contact.edge) - map.start(contact.edge), 0);
        const DVec3 middle = DVec3(map.start(contact.edge) - center, 0) + side / 2.0;
        for (int axis = 0; axis < 2; ++axis) {
            section[axis] +=
                (middle * middle[axis] + side * (side[axis] / 12)) * (map.length(contact.edge) * thickness);
        }
    }
    section[2][2] = length * thickness * thickness * thickness / 12;
    return {.a = contacts[0].a,
            .b = contacts[0].b,
            .area = static_cast<float>(length * thickness),
            .center = Vec3(center, 0),
            .normal = Vec3(normalize_or(-flat::left_of(chord), DVec2(1, 0)), 0),
            .section = Mat3(section)};
}

}  // namespace

Result<GlassSheet> GlassSheet::create(const GlassDef& def) {
    Polygon shape = pane_shape(def);
    GlassSheet sheet;
    sheet.bounds = {shape.outline[0], shape.outline[0]};
    for (const DVec2& point : shape.outline) {
        sheet.bounds = {glm::min(sheet.bounds.min, point), glm::max(sheet.bounds.max, point)};
    }
    const DVec2 extent = glm::max(sheet.bounds.max - sheet.bounds.min, glm::max(sheet.bounds.max, -sheet.bounds.min));
    const double clearance = relative_clearance * std::max(extent.x, extent.y);
    tidy(shape.outline, true, clearance / 16);
    for (std::vector<DVec2>& hole : shape.holes) tidy(hole, false, clearance / 16);
    if (const Status valid = validate(shape); !valid) return within("a pane's outline", valid.error());

    Result<CrackMap> map = CrackMap::create(shape, clearance);
    SUNDER_TRY(map);
    sheet.map = *std::move(map);
    DVec2 moment{0};
    for (std::uint32_t cell = 0; cell < sheet.map.cells.size(); ++cell) {
        const CrackMap::Measure measure = sheet.map.measure(cell);
        sheet.area += measure.area;
        moment += measure.moment;
    }
    sheet.shards.push_back({.area = sheet.area, .center = moment / sheet.area});
    sheet.first_cells.push_back(0);
    return sheet;
}

double GlassSheet::held_area() const {
    double sum = 0;
    for (const Shard& shard : shards) sum += shard.state == ShardState::held ? shard.area : 0;
    return sum;
}

double GlassSheet::distance_to(std::uint32_t shard, const DVec2& point) const {
    double squared = std::numeric_limits<double>::infinity();
    bool inside = false;
    map.for_border_of(first_cells[shard], [&](std::uint32_t edge) {
        const DVec2 nearest = flat::nearest_on_segment(point, map.start(edge), map.end(edge));
        squared = std::min(squared, length_squared(nearest - point));
        inside ^= flat::passes_right_of(point, map.start(edge), map.end(edge));
    });
    return inside ? 0 : std::sqrt(squared);
}

DVec2 GlassSheet::point_inside(std::uint32_t shard, const DVec2& point) const {
    const auto has_room = [&](const DVec2& candidate, double margin) {
        const std::uint32_t cell = map.cell_at(first_cells[shard], candidate);
        if (cell == no_index) return false;
        bool room = true;
        map.for_edges_of(cell, [&](std::uint32_t edge) {
            const double needed = map.is_border(edge) ? margin : 64 * map.clearance;
            room = room && !flat::is_near_segment(candidate, map.start(edge), map.end(edge), std::min(margin, needed));
        });
        return room;
    };
    // Tries points a step in from each side, away from its ends, with ever smaller steps.
    const double first_step = 0.01 * std::sqrt(shards[shard].area);
    for (int halvings = 0; std::ldexp(first_step, -halvings) > 2 * map.clearance; halvings += 2) {
        const double step = std::ldexp(first_step, -halvings);
        if (has_room(point, step / 2)) return point;
        std::vector<std::tuple<double, double, double>> candidates;
        for (std::uint32_t cell = first_cells[shard]; cell != no_index; cell = map.cells[cell].sibling) {
            map.for_edges_of(cell, [&](std::uint32_t edge) {
                const DVec2 along = (map.end(edge) - map.start(edge)) / map.length(edge);
                const DVec2 inset = along * std::min(step, map.length(edge) / 2);
                const DVec2 candidate =
                    flat::nearest_on_segment(point, map.start(edge) + inset, map.end(edge) - inset) +
                    flat::left_of(along) * step;
                candidates.emplace_back(glm::distance(candidate, point), candidate.x, candidate.y);
            });
        }
        std::ranges::sort(candidates);
        const bool is_last_try = step / 4 <= 2 * map.clearance;
        for (const auto& [distance, x, y] : candidates) {
            if (!is_last_try && distance > std::get<0>(candidates[0]) + 8 * step) break;
            if (has_room({x, y}, step / 2)) return {x, y};
        }
    }
    return shards[shard].center;
}

double GlassSheet::reach_from(const DVec2& point) const {
    return glm::length(glm::max(bounds.max - point, point - bounds.min));
}

std::vector<Bond> find_bonds(const GlassSheet& sheet, float thickness) {
    const CrackMap& map = sheet.map;
    std::vector<Contact> contacts;
    for (std::uint32_t edge = 0; edge < map.edges.size(); ++edge) {
        const Contact contact{map.shard_at(edge), map.shard_at(CrackMap::twin(edge)), edge};
        if (contact.a >= contact.b || contact.b == no_index) continue;
        if (sheet.shards[contact.a].state == ShardState::dust || sheet.shards[contact.b].state == ShardState::dust)
            continue;
        contacts.push_back(contact);
    }
    std::ranges::sort(contacts);
    std::vector<Bond> bonds;
    for (auto first = contacts.begin(); first != contacts.end();) {
        const auto last = std::find_if(
            first, contacts.end(), [&](const Contact& other) { return other.a != first->a || other.b != first->b; });
        bonds.push_back(bond_of(map, {first, last}, thickness));
        first = last;
    }
    return bonds;
}

std::vector<Crack> list_cracks(const GlassSheet& sheet, float crack_speed) {
    const CrackMap& map = sheet.map;
    std::vector<Crack> cracks;
    for (std::uint32_t pair = 0; pair < map.edges.size(); pair += 2) {
        const CrackMap::Edge& info = map.edges[pair];
        if (info.kind != EdgeKind::crack && info.kind != EdgeKind::hairline) continue;
        const auto arrival = [&](const DVec2& point) {
            return static_cast<float>(glm::distance(point, sheet.origins[info.hit]) / crack_speed);
        };
        const std::uint32_t edge = arrival(map.start(pair)) <= arrival(map.end(pair)) ? pair : CrackMap::twin(pair);
        cracks.push_back({Vec2(map.start(edge)), Vec2(map.end(edge)), arrival(map.start(edge)), arrival(map.end(edge)),
                          info.hit, map.shard_at(edge), map.shard_at(CrackMap::twin(edge))});
    }
    return cracks;
}

}  // namespace sunder
