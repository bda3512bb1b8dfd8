#include "mesh/repair/surface.h"

#include "core/disjoint_sets.h"
#include "core/portable_math.h"
#include "mesh/mesh_edits.h"

#include <algorithm>

namespace sunder {
namespace {

std::uint32_t mirrored(std::uint32_t edge) {
    return edge == no_index ? edge : edge - edge % 3 + 2 - edge % 3;
}

/// Two half-edges that run opposite ways are going: their twins become each other's.
void zip(Surface& surface, std::uint32_t a, std::uint32_t b, std::vector<std::uint32_t>& changed) {
    const std::uint32_t outer_a = surface.twins[a];
    const std::uint32_t outer_b = surface.twins[b];
    surface.pair(outer_a, outer_b);
    changed.push_back(outer_a);
}

bool has_no_length(const Surface& surface, std::uint32_t edge) {
    return surface.tail(edge) == surface.head(edge);
}

}  // namespace

std::uint32_t Surface::add(const Triangle& triangle, std::uint32_t like, FaceOrigin origin) {
    twins.insert(twins.end(), 3, no_index);
    origins.push_back(origin);
    return add_triangle_like(mesh, triangle, like);
}

void Surface::append(const Surface& other) {
    const std::uint32_t first = 3 * triangle_count();
    for (const std::uint32_t twin : other.twins) twins.push_back(twin == no_index ? twin : first + twin);
    origins.insert(origins.end(), other.origins.begin(), other.origins.end());
    sunder::append(mesh, other.mesh);
}

void Surface::keep(std::span<const std::uint32_t> kept) {
    std::vector<std::uint32_t> names(triangle_count(), no_index);
    for (std::uint32_t t = 0; t < kept.size(); ++t) names[kept[t]] = t;
    std::vector<std::uint32_t> kept_twins;
    std::vector<FaceOrigin> kept_origins;
    for (const std::size_t t : kept) {
        kept_origins.push_back(origins[t]);
        for (const std::uint32_t twin : std::span(twins).subspan(3 * t, 3)) {
            const bool stays = twin != no_index && names[twin / 3] != no_index;
            kept_twins.push_back(stays ? 3 * names[twin / 3] + twin % 3 : no_index);
        }
    }
    twins = std::move(kept_twins);
    origins = std::move(kept_origins);
    keep_triangles(mesh, kept);
}

void Surface::remove(const std::vector<bool>& unwanted) {
    std::vector<std::uint32_t> kept;
    for (std::uint32_t t = 0; t < triangle_count(); ++t) {
        if (t >= unwanted.size() || !unwanted[t]) kept.push_back(t);
    }
    if (kept.size() < triangle_count()) keep(kept);
}

void Surface::flip(std::span<const std::uint32_t> triangles) {
    for (const std::size_t t : triangles) {
        std::swap(mesh.triangles[t][1], mesh.triangles[t][2]);
        std::swap(twins[3 * t], twins[3 * t + 2]);
        for (std::uint32_t& twin : std::span(twins).subspan(3 * t, 3)) twin = mirrored(twin);
        if (origins[t] != FaceOrigin::made) {
            origins[t] = origins[t] == FaceOrigin::given ? FaceOrigin::flipped : FaceOrigin::given;
        }
    }
}

Scale::Scale(const Mesh& mesh) {
    Aabb box;
    for (const Triangle& t : mesh.triangles) {
        for (const std::uint32_t vertex : t) box.include(mesh.positions[vertex]);
    }
    center = 0.5 * (DVec3(box.min) + DVec3(box.max));
    size = glm::distance(DVec3(box.min), DVec3(box.max));
    noise = std::clamp(0x1p-24 * glm::length(center), 2e-7 * size, 1e-4 * size);
}

std::vector<Shell> measure_shells(const Surface& surface, const Components& components) {
    const Mesh& mesh = surface.mesh;
    std::vector<Shell> shells(components.count);
    for (std::uint32_t t = 0; t < surface.triangle_count(); ++t) {
        Shell& shell = shells[components.of_triangle[t]];
        const DVec3 corner(surface.tail(3 * t));
        if (shell.triangles.empty()) shell.origin = corner;
        shell.triangles.push_back(t);
        const DVec3 normal = area_normal(mesh.positions, mesh.triangles[t]);
        shell.volume += glm::dot(normal, corner - shell.origin) / 6;
        shell.area += glm::length(normal) / 2;
        for (std::uint32_t edge = 3 * t; edge < 3 * t + 3; ++edge) {
            shell.box.include(surface.tail(edge));
            shell.open = shell.open || surface.twins[edge] == no_index;
        }
    }
    return shells;
}

std::vector<Shell> measure_shells(const Surface& surface) {
    return measure_shells(surface, connected_components(surface.twins));
}

bool is_flat(const Surface& surface, const Shell& shell, const Scale& scale) {
    if (std::abs(shell.volume) > shell.area * scale.noise) return false;
    if (shell.open) return true;

    // A solid that is joined to a cavity of its own size has no volume either, but it has points inside.
    const Mesh& mesh = surface.mesh;
    const auto normal_of = [&](std::uint32_t t) { return area_normal(mesh.positions, mesh.triangles[t]); };
    const std::uint32_t widest =
        std::ranges::max(shell.triangles, {}, [&](auto t) { return length_squared(normal_of(t)); });
    const DVec3 middle = 0.41 * DVec3(surface.tail(3 * widest)) + 0.32 * DVec3(surface.head(3 * widest)) +
                         0.27 * DVec3(surface.apex(3 * widest));
    for (const double depth : {-1e-3, 1e-3}) {
        const DVec3 probe = middle + depth * scale.size * normalize_or(normal_of(widest), DVec3(0));
        double half_angles = 0;
        for (const std::uint32_t t : shell.triangles) {
            const auto toward = [&](std::size_t k) {
                return normalize_or(DVec3(mesh.positions[mesh.triangles[t][k]]) - probe, DVec3(0));
            };
            const DVec3 a = toward(0);
            const DVec3 b = toward(1);
            const DVec3 c = toward(2);
            half_angles += portable::atan2(glm::dot(a, glm::cross(b, c)), 1 + glm::dot(a, b + c) + glm::dot(b, c));
        }
        if (std::abs(half_angles) > pi) return shell.area <= scale.noise * scale.size;
    }
    return true;
}

Points find_points(const Surface& surface) {
    DisjointSets fans(surface.twins.size());
    for (std::uint32_t edge = 0; edge < surface.twins.size(); ++edge) {
        if (surface.twins[edge] != no_index) fans.join(edge, next_half_edge(surface.twins[edge]));
    }
    Points points{std::vector<Triangle>(surface.triangle_count()), {}};
    for (std::uint32_t corner = 0; corner < surface.twins.size(); ++corner) {
        const std::uint32_t first = fans.find(corner);
        points.triangles[corner / 3][corner % 3] =
            first == corner ? static_cast<std::uint32_t>(points.positions.size()) : tail_of(points.triangles, first);
        if (first == corner) points.positions.push_back(surface.tail(corner));
    }
    return points;
}

std::vector<DVec3> point_normals(const Points& points) {
    std::vector<DVec3> normals(points.positions.size(), DVec3(0));
    for (std::uint32_t t = 0; t < points.triangles.size(); ++t) {
        const DVec3 normal = area_normal(points.positions, points.triangles[t]);
        const std::array angles{corner_angle(points.positions, points.triangles, 3 * t),
                                corner_angle(points.positions, points.triangles, 3 * t + 1),
                                corner_angle(points.positions, points.triangles, 3 * t + 2)};
        // A needle has a wide corner, but no direction to speak of.
        if (std::ranges::max(angles) > pi - 1e-3) continue;
        for (std::size_t k = 0; k < 3; ++k)
            normals[points.triangles[t][k]] += angles[k] * normalize_or(normal, DVec3(0));
    }
    for (DVec3& normal : normals) normal = normalize_or(normal, DVec3(0));
    return normals;
}

void remove_folds(Surface& surface) {
    std::vector<bool> gone(surface.triangle_count());
    std::vector<std::uint32_t> pending(surface.twins.size());
    std::iota(pending.begin(), pending.end(), 0U);
    for (std::uint32_t edge = 0; edge < surface.twins.size(); ++edge) {
        if (!has_no_length(surface, edge)) continue;
        gone[edge / 3] = true;
        const std::uint32_t next = next_half_edge(edge);
        if (!has_no_length(surface, next)) zip(surface, next, previous_half_edge(edge), pending);
    }
    while (!pending.empty()) {
        const std::uint32_t edge = pending.back();
        const std::uint32_t twin = surface.twins[edge];
        pending.pop_back();
        if (gone[edge / 3] || surface.apex(edge) != surface.apex(twin)) continue;
        gone[edge / 3] = gone[twin / 3] = true;
        zip(surface, next_half_edge(edge), previous_half_edge(twin), pending);
        zip(surface, previous_half_edge(edge), next_half_edge(twin), pending);
    }
    surface.remove(gone);
}

}  // namespace sunder
