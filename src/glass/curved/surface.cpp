#include "glass/curved/surface.h"

#include "core/errors.h"
#include "core/sort_unique.h"
#include "glass/curved/front.h"
#include "glass/curved/wall.h"
#include "sunder/glass/glass.h"
#include "sunder/mesh/attributes.h"

#include <algorithm>
#include <cmath>

namespace sunder {
namespace {

/// Leaves glass_edge_material free.
void dress_as_glass(Mesh& mesh) {
    mesh.materials.resize(mesh.triangles.size());
    for (std::uint16_t& material : mesh.materials) material += material >= glass_edge_material ? 1 : 0;
    mesh.groups.assign(mesh.triangles.size(), front_group);
    if (mesh.normals.empty()) recompute_normals(mesh);
}

FaceCorners through_face(const GlassSurface& surface, std::uint32_t face) {
    const Triangle& t = surface.points.triangles[face];
    return {surface.through[t[0]], surface.through[t[1]], surface.through[t[2]]};
}

/// Sets each point's back against its normal, and farther at a crease, so that the faces there keep their depths.
void grow_wall(GlassSurface& surface, std::span<const double> depths) {
    constexpr double most_mitre = 2;
    const std::vector<DVec3> normals = point_normals(surface.points);
    std::vector<DVec3> sums(normals.size(), DVec3(0));  // Of depth, slant and weight.
    for (std::uint32_t face = 0; face < depths.size(); ++face) {
        for (const std::uint32_t point : surface.points.triangles[face]) {
            const double slant = glm::dot(normals[point], surface.tree.normal(face));
            sums[point] += DVec3(depths[face], slant, 1) * surface.tree.area(face);
        }
    }
    for (std::size_t point = 0; point < normals.size(); ++point) {
        const DVec3& sum = sums[point];
        surface.through.push_back(sum.z > 0 ? -normals[point] * (sum.x / std::max(sum.y, sum.z / most_mitre))
                                            : DVec3(0));
    }
}

/// Where the surface bends more tightly than the wall is thick, the back would be turned inside out.
void thin_tight_bends(GlassSurface& surface) {
    for (int round = 0; round < 8; ++round) {
        std::vector<bool> is_tight(surface.through.size());
        for (std::uint32_t face = 0; face < surface.points.triangles.size(); ++face) {
            const FaceCorners& front = surface.tree.corners(face);
            const FaceCorners through = through_face(surface, face);
            const DVec3 one = front[1] + through[1] - front[0] - through[0];
            const DVec3 other = front[2] + through[2] - front[0] - through[0];
            // A sliver turns over at the slightest bend, and does no harm.
            const double slight = 0.1 * glm::length(through[0]) * std::max(glm::length(one), glm::length(other));
            if (glm::dot(glm::cross(one, other), surface.tree.normal(face)) >= -slight) continue;
            for (const std::uint32_t point : surface.points.triangles[face]) is_tight[point] = true;
        }
        if (std::ranges::count(is_tight, true) == 0) return;
        for (std::size_t point = 0; point < is_tight.size(); ++point)
            surface.through[point] *= is_tight[point] ? 0.7 : 1;
    }
}

/// Scales an island's wall until it holds the glass that was modelled, of which rims and feet are a part.
void match_volume(GlassSurface& surface, const GlassSurface::Island& island, std::span<const double> volumes) {
    double wanted = 0;
    std::vector<std::uint32_t> points;
    for (const std::uint32_t face : island.faces) {
        wanted += volumes[face];
        points.insert(points.end(), surface.points.triangles[face].begin(), surface.points.triangles[face].end());
    }
    sort_unique(points);
    for (int round = 0; round < 6 && wanted > 0; ++round) {
        double volume = 0;
        for (const std::uint32_t face : island.faces) {
            sample_wall(surface.tree.corners(face), through_face(surface, face),
                        [&](const DVec3& /*point*/, double share) { volume += share; });
        }
        const double ratio = wanted / volume;
        if (!(ratio > 0.5 && ratio < 2)) return;
        for (const std::uint32_t point : points) surface.through[point] *= ratio;
    }
}

}  // namespace

Result<std::shared_ptr<const GlassSurface>> GlassSurface::create(const GlassDef& def) {
    GlassSurface made{.modelled = *def.surface};
    dress_as_glass(made.modelled);
    GlassFront front = front_of(made.modelled);
    made.points = find_points(front.surface);
    made.tree = FaceTree(made.points.positions, made.points.triangles);
    made.front = std::move(front.surface.mesh);
    made.twins = std::move(front.surface.twins);

    double area = 0;
    double volume = 0;
    for (std::uint32_t face = 0; face < front.depths.size(); ++face) {
        const bool is_own = def.modelled_thickness && front.depths[face] > 0;
        made.is_walled = made.is_walled || is_own;
        if (!is_own) front.depths[face] = def.thickness;
        area += made.tree.area(face);
        volume += made.tree.area(face) * front.depths[face];
    }
    if (!(area > 1e-10)) return fail(ErrorCode::bad_mesh, "a pane's surface has no triangles with an area");
    made.thickness = made.is_walled ? static_cast<float>(volume / area) : def.thickness;

    find_islands(made);
    grow_wall(made, front.depths);
    thin_tight_bends(made);
    for (const Island& island : made.islands) {
        if (made.is_walled) match_volume(made, island, front.volumes);
    }
    return std::make_shared<const GlassSurface>(std::move(made));
}

GlassSurface::Place GlassSurface::nearest_on(std::uint32_t face, const DVec3& point) const {
    const DVec3 weights = nearest_weights(tree.corners(face), point);
    const DVec3 flat_normal = normalize_or(tree.normal(face), DVec3(0, 0, 1));
    return {weighted(tree.corners(face), weights),
            normalize_or(-weighted(through_face(*this, face), weights), flat_normal), face};
}

}  // namespace sunder
