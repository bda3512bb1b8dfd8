#include "glass/sheet.h"

#include "core/errors.h"
#include "glass/curved/curved_sheet.h"
#include "glass/plane_geometry.h"

#include <algorithm>
#include <limits>
#include <tuple>

namespace sunder {
namespace {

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
    const auto middle_of = [&](std::uint32_t edge) {
        return map.front(map.edges[edge].from) + map.through(map.edges[edge].from) / 2.0;
    };
    double length = 0;
    DVec3 center{0};
    DVec3 across{0};
    DVec3 up{0};
    for (const Contact& contact : contacts) {
        const DVec3 start = middle_of(contact.edge);
        const DVec3 end = middle_of(CrackMap::twin(contact.edge));
        const DVec3 normal = normalize_or(-map.through(map.edges[contact.edge].from), DVec3(0, 0, 1));
        length += map.length(contact.edge);
        center += (start + end) * (map.length(contact.edge) / 2);
        across += glm::cross(end - start, normal);
        up += normal * map.length(contact.edge);
    }
    center = length > 0 ? center / length : middle_of(contacts[0].edge);
    up = normalize_or(up, DVec3(0, 0, 1));
    DMat3 section{0};
    for (const Contact& contact : contacts) {
        const DVec3 side = middle_of(CrackMap::twin(contact.edge)) - middle_of(contact.edge);
        const DVec3 middle = middle_of(contact.edge) - center + side / 2.0;
        for (int axis = 0; axis < 3; ++axis) {
            section[axis] +=
                (middle * middle[axis] + side * (side[axis] / 12)) * (map.length(contact.edge) * thickness);
        }
    }
    section += DMat3(up * up.x, up * up.y, up * up.z) * (length * thickness * thickness * thickness / 12);
    return {.a = contacts[0].a,
            .b = contacts[0].b,
            .area = static_cast<float>(length * thickness),
            .center = Vec3(center),
            .normal = Vec3(normalize_or(across, DVec3(1, 0, 0))),
            .section = Mat3(section)};
}

}  // namespace

Result<GlassSheet> GlassSheet::create(const GlassDef& def) {
    if (def.surface) return curved_sheet(def);
    Polygon shape = pane_shape(def);
    PaneBounds bounds{shape.outline[0], shape.outline[0]};
    for (const DVec2& point : shape.outline) bounds = {glm::min(bounds.min, point), glm::max(bounds.max, point)};
    GlassSheet sheet{.box = pane_bounds(def)};
    sheet.set_bounds(bounds);
    const double clearance = sheet.map.clearance;
    tidy(shape.outline, true, clearance / 16);
    for (std::vector<DVec2>& hole : shape.holes) tidy(hole, false, clearance / 16);
    if (const Status valid = validate(shape); !valid) return within("a pane's outline", valid.error());

    Result<CrackMap> map = CrackMap::create(shape, clearance);
    SUNDER_TRY(map);
    sheet.map = *std::move(map);
    CrackMap::Measure whole;
    for (std::uint32_t cell = 0; cell < sheet.map.cells.size(); ++cell) whole += sheet.map.measure(cell);
    sheet.area = whole.area;
    sheet.add_shard(whole, ShardState::held, 0, 0);
    return sheet;
}

void GlassSheet::set_bounds(const PaneBounds& round) {
    bounds = round;
    const DVec2 extent = glm::max(bounds.max - bounds.min, glm::max(bounds.max, -bounds.min));
    const double depth = surface ? std::max({box.size().z, box.max.z, -box.min.z}) : 0;
    map.clearance = relative_clearance * std::max({extent.x, extent.y, depth});
}

void GlassSheet::add_shard(const CrackMap::Measure& measure, ShardState state, std::uint32_t first_cell,
                           std::uint32_t parent) {
    for (std::uint32_t cell = first_cell; cell != no_index; cell = map.cells[cell].sibling) {
        map.cells[cell].shard = shard_count();
    }
    shards.push_back(shard_of(measure, state, parent));
    first_cells.push_back(first_cell);
    revisions.emplace_back();
}

void GlassSheet::set_loose(std::uint32_t shard) {
    if (is_held(shard)) revise_neighbours(shard);
    shards[shard].state = ShardState::loose;
}

void GlassSheet::revise_neighbours(std::uint32_t shard) {
    map.for_edges_in(first_cells[shard], [&](std::uint32_t edge) {
        const std::uint32_t other = map.shard_at(CrackMap::twin(edge));
        if (other != no_index) ++revisions[other].surroundings;
    });
}

void GlassSheet::revise_along(std::uint32_t first_edge) {
    for (std::uint32_t edge = first_edge; edge < map.edges.size(); ++edge) {
        const std::uint32_t shard = map.shard_at(edge);
        if (shard == no_index) continue;
        ++revisions[shard].corners;
        ++revisions[shard].surroundings;
    }
}

std::uint32_t GlassSheet::island_count() const {
    return surface ? static_cast<std::uint32_t>(surface->islands.size()) : 1;
}

std::uint32_t GlassSheet::island_of(std::uint32_t shard) const {
    return surface ? surface->island_of[map.cells[first_cells[shard]].face] : 0;
}

double GlassSheet::held_area() const {
    double sum = 0;
    for (const Shard& shard : shards) sum += shard.state == ShardState::held ? shard.area : 0;
    return sum;
}

double GlassSheet::distance_to(std::uint32_t shard, const DVec3& place) const {
    if (surface) return glm::distance(nearest_in_shard(*this, shard, place).point, place);
    const DVec2 point(place);
    double squared = std::numeric_limits<double>::infinity();
    bool inside = false;
    map.for_border_of(first_cells[shard], [&](std::uint32_t edge) {
        const DVec2 nearest = flat::nearest_on_segment(point, map.start(edge), map.end(edge));
        squared = std::min(squared, length_squared(nearest - point));
        inside ^= flat::passes_right_of(point, map.start(edge), map.end(edge));
    });
    return inside ? 0 : std::sqrt(squared);
}

DVec3 GlassSheet::point_inside(std::uint32_t shard, const DVec3& place) const {
    if (surface) return nearest_in_shard(*this, shard, place).point;
    const DVec2 point(place);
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
        if (has_room(point, step / 2)) return {point, 0};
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
            if (has_room({x, y}, step / 2)) return {x, y, 0};
        }
    }
    return shards[shard].place();
}

double GlassSheet::reach_from(std::uint32_t shard, const DVec3& place) const {
    if (!surface) return glm::length(glm::max(bounds.max - DVec2(place), DVec2(place) - bounds.min));
    double reach = map.clearance;
    for (const std::uint32_t face : surface->islands[island_of(shard)].faces) {
        for (const DVec3& corner : surface->tree.corners(face)) reach = std::max(reach, glm::distance(corner, place));
    }
    return reach;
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

Crack crack_along(const GlassSheet& sheet, std::uint32_t edge, float crack_speed) {
    const CrackMap& map = sheet.map;
    const std::uint32_t hit = map.edges[edge].hit;
    const auto arrival = [&](std::uint32_t half) {
        return static_cast<float>(glm::distance(map.front(map.edges[half].from), sheet.origins[hit]) / crack_speed);
    };
    std::uint32_t out = std::min(edge, CrackMap::twin(edge));
    std::uint32_t back = CrackMap::twin(out);
    float from_time = arrival(out);
    float to_time = arrival(back);
    if (to_time < from_time) {
        std::swap(out, back);
        std::swap(from_time, to_time);
    }
    const Vec3 from(map.front(map.edges[out].from));
    const Vec3 to(map.front(map.edges[back].from));
    return {Vec2(from),        Vec2(to),           from_time, to_time, hit,
            map.shard_at(out), map.shard_at(back), from.z,    to.z,    Vec3(map.through(map.edges[out].from))};
}

std::vector<Crack> list_cracks(const GlassSheet& sheet, float crack_speed) {
    std::vector<Crack> cracks;
    for (std::uint32_t edge = 0; edge < sheet.map.edges.size(); edge += 2) {
        if (sheet.map.is_visible(edge)) cracks.push_back(crack_along(sheet, edge, crack_speed));
    }
    return cracks;
}

}  // namespace sunder
