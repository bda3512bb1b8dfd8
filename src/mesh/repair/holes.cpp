#include "mesh/repair/holes.h"

#include "mesh/box_tree.h"
#include "mesh/mesh_edits.h"
#include "mesh/projection.h"
#include "mesh/triangulator.h"
#include "sunder/mesh/polygon.h"

#include <algorithm>

namespace sunder {
namespace {

/// The open half-edge that ends where this one starts, in the same fan.
std::uint32_t open_edge_before(const Surface& surface, std::uint32_t edge) {
    edge = previous_half_edge(edge);
    while (surface.twins[edge] != no_index) edge = previous_half_edge(surface.twins[edge]);
    return edge;
}

std::vector<DVec2> flattened(std::span<const DVec3> points, const DVec3& normal) {
    std::vector<DVec2> flat(points.size());
    std::ranges::transform(points, flat.begin(), AxisProjection(normal));
    return flat;
}

bool lie_in_plane_of(const Hole& hole, std::span<const DVec3> points, const Scale& scale) {
    const double twice_area = glm::length(hole.normal);
    const double slack = std::max(1e-3 * std::sqrt(twice_area), 4 * scale.noise);
    return twice_area > 0 && std::ranges::all_of(points, [&](const DVec3& point) {
               return std::abs(glm::dot(hole.normal, point - hole.points[0])) <= slack * twice_area;
           });
}

std::vector<Triangle> span_plane(const Hole& hole, std::span<const std::uint32_t> ring_ends, const Scale& scale) {
    Triangulator triangulator;
    const auto triangles = triangulator.run(flattened(hole.points, hole.normal), ring_ends, scale.noise);
    return {triangles.begin(), triangles.end()};
}

Hole make_hole(const Surface& surface, std::span<const std::uint32_t> edges, const Scale& scale) {
    Hole hole{.edges = {edges.begin(), edges.end()}};
    for (const std::uint32_t edge : edges) hole.points.emplace_back(surface.head(edge));
    const auto count = static_cast<std::uint32_t>(edges.size());
    for (std::uint32_t i = 2; i < count; ++i) hole.normal += area_normal(hole.points, {0, i - 1, i});
    hole.planar = lie_in_plane_of(hole, hole.points, scale);

    // Seen from the front, a long loop is mostly a plain polygon, which is quicker to fill.
    constexpr std::uint32_t long_loop = 160;
    const bool by_outline =
        count > 3 && (hole.planar || count > long_loop) && validate(Polygon{flattened(hole.points, hole.normal), {}});
    hole.cap = by_outline ? span_plane(hole, std::array{count}, scale) : span_loop(hole.points);
    return hole;
}

/// Those of the candidates that make a valid polygon with an outline, the largest first. They are tried all at once,
/// and by halves where that fails, as a grille may have thousands.
std::vector<std::uint32_t> choose_islands(std::span<const Hole> holes, const Hole& outline,
                                          std::vector<std::uint32_t> candidates) {
    Polygon cap{flattened(outline.points, outline.normal), {}};
    const AxisProjection flat(outline.normal);
    std::erase_if(candidates, [&](std::uint32_t h) { return !contains(cap.outline, flat(holes[h].points[0])); });
    std::ranges::sort(candidates, {}, [&](std::uint32_t h) { return std::pair(-length_squared(holes[h].normal), h); });

    std::vector<std::uint32_t> chosen;
    std::vector<std::span<const std::uint32_t>> batches{candidates};
    for (int tries = 0; tries < 64 && !batches.empty() && !candidates.empty(); ++tries) {
        const std::span<const std::uint32_t> batch = batches.back();
        batches.pop_back();
        for (const std::uint32_t h : batch) cap.holes.push_back(flattened(holes[h].points, outline.normal));
        if (validate(cap)) {
            chosen.insert(chosen.end(), batch.begin(), batch.end());
        } else if (batch.size() > 1) {
            batches.insert(batches.end(), {batch.subspan(batch.size() / 2), batch.first(batch.size() / 2)});
        }
        cap.holes.resize(chosen.size());
    }
    return chosen;
}

/// For each hole, the one in its plane that is round it, if it makes an island in that one's cap.
std::vector<std::uint32_t> find_outlines(std::span<const Hole> holes, const Scale& scale) {
    std::vector<Aabb> boxes;
    std::vector<std::pair<double, std::uint32_t>> by_area;
    for (const Hole& hole : holes) {
        Aabb box;
        for (const DVec3& point : hole.points) box.include(Vec3(point));
        by_area.emplace_back(-glm::length(hole.normal), static_cast<std::uint32_t>(boxes.size()));
        boxes.push_back(box.grown(1e-3F * glm::length(box.size())));
    }
    std::ranges::sort(by_area);

    const BoxTree tree(boxes);
    std::vector<std::uint32_t> outlines(holes.size(), no_index);
    std::vector<std::uint32_t> found;
    for (const auto& [minus_area, outer] : by_area) {
        const Hole& outline = holes[outer];
        if (!outline.planar || outlines[outer] != no_index) continue;
        tree.find(boxes[outer], found);
        std::erase_if(found, [&](std::uint32_t inner) {
            const Hole& island = holes[inner];
            return outlines[inner] != no_index || !island.planar || glm::dot(island.normal, outline.normal) >= 0 ||
                   !lie_in_plane_of(outline, island.points, scale);
        });
        for (const std::uint32_t inner : choose_islands(holes, outline, found)) outlines[inner] = outer;
    }
    return outlines;
}

/// True if the texture runs unbroken round the hole, so that it can be stretched across.
bool has_one_chart(const Surface& surface, const Hole& hole) {
    const Mesh& mesh = surface.mesh;
    std::uint32_t before = hole.edges.back();
    for (const std::uint32_t edge : hole.edges) {
        if (mesh.material_of(edge / 3) != mesh.material_of(before / 3)) return false;
        for (const std::vector<Vec2>& uvs : mesh.uv_sets) {
            if (uvs[head_of(mesh.triangles, edge)] != uvs[tail_of(mesh.triangles, before)]) return false;
        }
        before = edge;
    }
    return true;
}

/// A cap that the texture cannot be stretched across takes the look of the middle of its widest neighbour.
void add_cap_triangles(Surface& surface, const Hole& hole) {
    Mesh& mesh = surface.mesh;
    const std::uint32_t widest = std::ranges::max(hole.edges, {}, [&](std::uint32_t edge) {
        return std::pair(length_squared(surface.head(edge) - surface.tail(edge)), edge);
    });
    const Vec3 middle = (surface.tail(widest) + surface.head(widest) + surface.apex(widest)) / 3.0F;
    const std::uint32_t plain = add_vertex_within(mesh, mesh.triangles[widest / 3], middle);
    const bool stretch = has_one_chart(surface, hole);

    for (Triangle corners : hole.cap) {
        const Vec3 facing(normalize_or(area_normal(hole.points, corners), normalize_or(hole.normal, DVec3(0, 1, 0))));
        for (std::uint32_t& corner : corners) {
            const std::uint32_t rim = head_of(mesh.triangles, hole.edges[corner]);
            corner = add_vertex_copy(mesh, stretch ? rim : plain);
            mesh.positions[corner] = mesh.positions[rim];
            const bool smooth = !mesh.normals.empty() && glm::dot(mesh.normals[rim], facing) > 0.9F;
            set_normal(mesh, corner, smooth ? mesh.normals[rim] : facing);
        }
        surface.add(corners, widest / 3);
    }
}

void add_cap(Surface& surface, const Hole& hole) {
    const std::uint32_t first = 3 * surface.triangle_count();
    add_cap_triangles(surface, hole);
    const std::vector<Vec3> positions(hole.points.begin(), hole.points.end());
    const std::vector<std::uint32_t> twins = find_twins(hole.cap, positions);
    for (std::uint32_t edge = 0; edge < twins.size(); ++edge) {
        surface.pair(first + edge, twins[edge] != no_index ? first + twins[edge] : hole.edges[tail_of(hole.cap, edge)]);
    }
}

}  // namespace

std::vector<Hole> find_holes(const Surface& surface, const Scale& scale) {
    const std::vector<std::uint32_t> names = first_equal(surface.mesh.positions);
    std::vector<std::uint32_t> place_on_path(names.size(), no_index);
    std::vector<bool> seen(surface.twins.size());
    std::vector<std::uint32_t> path;
    std::vector<Hole> holes;
    const auto place_of_head = [&](std::uint32_t edge) -> std::uint32_t& {
        return place_on_path[names[head_of(surface.mesh.triangles, edge)]];
    };
    for (std::uint32_t start = 0; start < surface.twins.size(); ++start) {
        if (surface.twins[start] != no_index) continue;
        for (std::uint32_t edge = start; !seen[edge];) {
            seen[edge] = true;
            place_of_head(edge) = static_cast<std::uint32_t>(path.size());
            path.push_back(edge);
            edge = open_edge_before(surface, edge);
            if (const std::uint32_t place = place_of_head(edge); place != no_index) {
                holes.push_back(make_hole(surface, std::span(path).subspan(place), scale));
                for (; path.size() > place; path.pop_back()) place_of_head(path.back()) = no_index;
            }
        }
    }
    return holes;
}

void cap_holes(Surface& surface, std::span<const Hole> holes, const Scale& scale) {
    const std::vector<std::uint32_t> outlines = find_outlines(holes, scale);
    std::vector<std::vector<std::uint32_t>> islands(holes.size());
    for (std::uint32_t h = 0; h < holes.size(); ++h) {
        if (outlines[h] != no_index) islands[outlines[h]].push_back(h);
    }
    for (std::uint32_t h = 0; h < holes.size(); ++h) {
        if (outlines[h] != no_index) continue;
        Hole hole = holes[h];
        std::vector ring_ends{static_cast<std::uint32_t>(hole.edges.size())};
        for (const std::uint32_t island : islands[h]) {
            hole.edges.insert(hole.edges.end(), holes[island].edges.begin(), holes[island].edges.end());
            hole.points.insert(hole.points.end(), holes[island].points.begin(), holes[island].points.end());
            ring_ends.push_back(static_cast<std::uint32_t>(hole.edges.size()));
        }
        if (ring_ends.size() > 1) hole.cap = span_plane(hole, ring_ends, scale);
        if (hole.cap.empty()) {
            surface.pair(hole.edges[0], hole.edges[1]);
        } else {
            add_cap(surface, hole);
        }
    }
}

}  // namespace sunder
