#include "mesh/repair/walls.h"

#include "mesh/mesh_edits.h"

#include <algorithm>

namespace sunder {
namespace {

/// For each point, the step that takes the faces round it one unit outward, within reason at a sharp crease.
std::vector<DVec3> unit_offsets(const Points& points) {
    std::vector<DVec3> offsets = point_normals(points);
    std::vector<double> cosines(offsets.size(), 1);
    for (const Triangle& t : points.triangles) {
        const DVec3 normal = area_normal(points.positions, t);
        for (const std::uint32_t p : t)
            cosines[p] = std::min(cosines[p], glm::dot(offsets[p], normalize_or(normal, offsets[p])));
    }
    for (std::size_t p = 0; p < offsets.size(); ++p) offsets[p] /= std::max(cosines[p], 0.4);
    return offsets;
}

/// For each point, where the back of the wall is.
std::vector<Vec3> find_backs(const Surface& sheets, const Points& points, std::span<const double> thicknesses,
                             const Scale& scale) {
    const Components shells = connected_components(sheets.twins);
    std::vector<std::uint32_t> face_at(points.positions.size());
    for (std::uint32_t corner = 0; corner < sheets.twins.size(); ++corner)
        face_at[tail_of(points.triangles, corner)] = corner / 3;

    const Probe probe(sheets.mesh);
    // The share of a step from near point `p` that is free of its own shell.
    const auto free_share = [&](std::uint32_t p, const DVec3& from, const DVec3& step) {
        for (const Probe::Hit& hit : probe.hits(from, step, 1)) {
            if (shells.of_triangle[hit.triangle] == shells.of_triangle[face_at[p]] &&
                hit.distance * glm::length(step) > 10 * scale.noise)
                return hit.distance;
        }
        return 1.0;
    };
    constexpr double least_share = 1.0 / 32;
    std::vector<DVec3> steps = unit_offsets(points);
    std::vector<double> shares;
    for (std::uint32_t p = 0; p < steps.size(); ++p) {
        steps[p] *= -thicknesses[face_at[p]];
        // The face across a narrow part needs its half too.
        shares.push_back(std::max(free_share(p, points.positions[p], 2.1 * steps[p]), least_share));
    }
    const auto back_of = [&](std::uint32_t p) { return DVec3(points.positions[p]) + shares[p] * steps[p]; };
    for (bool again = true; again;) {
        std::vector<bool> pokes(steps.size());
        for (std::uint32_t edge = 0; edge < sheets.twins.size(); ++edge) {
            const std::uint32_t a = tail_of(points.triangles, edge);
            const std::uint32_t b = head_of(points.triangles, edge);
            if (edge < sheets.twins[edge] && free_share(a, back_of(a), back_of(b) - back_of(a)) < 1)
                pokes[a] = pokes[b] = true;
        }
        again = false;
        for (std::uint32_t p = 0; p < steps.size(); ++p) {
            if (!pokes[p] || shares[p] < 2 * least_share) continue;
            shares[p] /= 2;
            again = true;
        }
    }
    std::vector<Vec3> backs(steps.size());
    for (std::uint32_t p = 0; p < steps.size(); ++p) backs[p] = back_of(p);
    return backs;
}

}  // namespace

Surface with_walls(Surface sheets, std::span<const double> thicknesses, const TwoSided& two_sided, const Scale& scale) {
    const Points points = find_points(sheets);
    const auto behind = static_cast<std::uint32_t>(points.positions.size());  // The back of point p is behind + p.
    std::vector<Vec3> positions = points.positions;
    std::ranges::copy(find_backs(sheets, points, thicknesses, scale), std::back_inserter(positions));

    const std::uint32_t count = sheets.triangle_count();
    const std::vector<std::uint32_t> front_twins = sheets.twins;
    Mesh& mesh = sheets.mesh;
    std::vector<Triangle> welded = points.triangles;
    for (std::uint32_t t = 0; t < count; ++t) {
        Triangle vertices{};
        Triangle& ids = welded.emplace_back();
        for (std::size_t k = 0; k < 3; ++k) {
            ids[k] = behind + points.triangles[t][2 - k];
            vertices[k] = add_vertex_copy(mesh, mesh.triangles[t][2 - k]);
            reverse_normal(mesh, vertices[k]);
        }
        sheets.add(vertices, t);
    }
    std::vector<std::uint32_t> turned = numbers_below(2 * count);
    std::erase_if(turned, [&](std::uint32_t t) { return sheets.origins[t] == FaceOrigin::given; });
    two_sided.apply_materials(mesh, turned);
    for (std::uint32_t corner = 3 * count; corner < 6 * count; ++corner)
        mesh.positions[tail_of(mesh.triangles, corner)] = positions[tail_of(welded, corner)];

    const auto add_rim_face = [&](const Triangle& corners, const Triangle& sides) {
        Triangle& ids = welded.emplace_back();
        for (std::size_t k = 0; k < 3; ++k) ids[k] = tail_of(points.triangles, corners[k]) + sides[k];
        const Vec3 facing(normalize_or(area_normal(positions, ids), DVec3(0, 1, 0)));
        Triangle vertices{};
        for (std::size_t k = 0; k < 3; ++k) {
            vertices[k] = add_vertex_copy(mesh, tail_of(mesh.triangles, corners[k]));
            mesh.positions.back() = positions[ids[k]];
            set_normal(mesh, vertices[k], facing);
        }
        sheets.add(vertices, corners[0] / 3);
    };
    for (std::uint32_t edge = 0; edge < front_twins.size(); ++edge) {
        if (front_twins[edge] != no_index) continue;
        const std::uint32_t next = next_half_edge(edge);
        add_rim_face({next, edge, edge}, {0, 0, behind});
        add_rim_face({next, edge, next}, {0, behind, behind});
    }
    sheets.twins = find_twins(welded, positions);
    return sheets;
}

}  // namespace sunder
