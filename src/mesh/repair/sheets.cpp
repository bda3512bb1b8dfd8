// Tells solids with holes from sheets, and closes both.
#include "mesh/mesh_edits.h"
#include "mesh/repair/holes.h"
#include "mesh/repair/stages.h"

#include <algorithm>
#include <numeric>

namespace sunder {
namespace {

enum class ShellKind : std::uint8_t { solid, sheet, line };

struct CapAreas {
    double all = 0;
    double bent = 0;
};

/// `shell.volume` includes its caps.
ShellKind kind_of(const Surface& surface, const Shell& shell, const CapAreas& caps, const Scale& scale) {
    if (shell.area <= scale.noise * glm::length(shell.box.size())) return ShellKind::line;
    const bool hugs_its_caps = std::abs(shell.volume) < 1e-3 * caps.all * std::sqrt(caps.all);
    // A bent cap is a guess. One that is nearly as large as the surface is only the surface's own back.
    const bool mostly_guessed = caps.bent > 0.8 * shell.area;
    return is_flat(surface, shell, scale) || hugs_its_caps || mostly_guessed ? ShellKind::sheet : ShellKind::solid;
}

std::vector<ShellKind> classify(const Surface& surface, std::vector<Shell>& shells, const Components& components,
                                std::span<const Hole> holes, const Scale& scale) {
    std::vector<CapAreas> caps(shells.size());
    for (const Hole& hole : holes) {
        const std::uint32_t s = components.of_triangle[hole.edges[0] / 3];
        for (const Triangle& t : hole.cap) {
            const DVec3 normal = area_normal(hole.points, t);
            shells[s].volume += glm::dot(normal, hole.points[t[0]] - shells[s].origin) / 6;
            caps[s].all += glm::length(normal) / 2;
            caps[s].bent += hole.planar ? 0 : glm::length(normal) / 2;
        }
    }
    std::vector<ShellKind> kinds;
    kinds.reserve(shells.size());
    for (std::size_t s = 0; s < shells.size(); ++s) kinds.push_back(kind_of(surface, shells[s], caps[s], scale));
    return kinds;
}

/// Of a closed shell that is flat, the faces of one side.
std::vector<std::uint32_t> front_of(const Mesh& mesh, const Shell& shell) {
    const auto normal = [&](std::uint32_t t) { return area_normal(mesh.positions, mesh.triangles[t]); };
    const DVec3 front =
        normal(std::ranges::max(shell.triangles, {}, [&](std::uint32_t t) { return length_squared(normal(t)); }));
    std::vector<std::uint32_t> faces = shell.triangles;
    std::erase_if(faces, [&](std::uint32_t t) { return glm::dot(normal(t), front) <= 0; });
    return faces;
}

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

/// Adds a wall that has the given triangles down its middle. They are left for the caller to remove.
void add_wall(Surface& surface, std::span<const std::uint32_t> triangles, float thickness) {
    Surface sheet = surface;
    sheet.keep(triangles);
    const Points points = find_points(sheet);
    const std::vector<DVec3> offsets = unit_offsets(points);
    std::vector<Vec3> positions;  // The front of point p is 2p, and its back 2p + 1.
    for (std::size_t p = 0; p < offsets.size(); ++p) {
        for (const double side : {0.5, -0.5})
            positions.emplace_back(DVec3(points.positions[p]) + side * thickness * offsets[p]);
    }

    Mesh& mesh = surface.mesh;
    const std::uint32_t first = 3 * surface.triangle_count();
    std::vector<Triangle> welded;
    const auto add_face = [&](const Triangle& corners, const Triangle& sides, bool on_rim) {
        Triangle& ids = welded.emplace_back();
        for (std::size_t k = 0; k < 3; ++k) ids[k] = 2 * tail_of(points.triangles, corners[k]) + sides[k];
        const Vec3 facing(normalize_or(area_normal(positions, ids), DVec3(0, 1, 0)));
        Triangle vertices{};
        for (std::size_t k = 0; k < 3; ++k) {
            vertices[k] = add_vertex_copy(mesh, tail_of(sheet.mesh.triangles, corners[k]));
            mesh.positions.back() = positions[ids[k]];
            if (on_rim) set_normal(mesh, vertices[k], facing);
            if (!mesh.normals.empty() && glm::dot(mesh.normals.back(), facing) < 0) reverse_normal(mesh, vertices[k]);
        }
        surface.add(vertices, triangles[corners[0] / 3]);
    };
    for (std::uint32_t edge = 0; edge < sheet.twins.size(); ++edge) {
        const std::uint32_t next = next_half_edge(edge);
        if (edge % 3 == 0) {
            add_face({edge, edge + 1, edge + 2}, {0, 0, 0}, false);
            add_face({edge, edge + 2, edge + 1}, {1, 1, 1}, false);
        }
        if (sheet.twins[edge] == no_index) {
            add_face({next, edge, edge}, {0, 0, 1}, true);
            add_face({next, edge, next}, {0, 1, 1}, true);
        }
    }
    const std::vector<std::uint32_t> twins = find_twins(welded, positions);
    for (std::uint32_t edge = 0; edge < twins.size(); ++edge) surface.twins[first + edge] = first + twins[edge];
}

}  // namespace

Mesh close_shells(Surface& surface, const Scale& scale, float thickness, RepairReport& report) {
    const Components components = connected_components(surface.twins);
    std::vector<Shell> shells = measure_shells(surface, components);
    const auto is_sound = [&](const Shell& shell) { return !shell.open && !is_flat(surface, shell, scale); };
    if (std::ranges::all_of(shells, is_sound)) return {};

    std::vector<Hole> holes = find_holes(surface, scale);
    const std::vector<ShellKind> kinds = classify(surface, shells, components, holes, scale);
    std::vector<bool> unwanted(surface.triangle_count());
    std::vector<std::uint32_t> sheets;
    for (std::size_t s = 0; s < shells.size(); ++s) {
        const Shell& shell = shells[s];
        if (kinds[s] == ShellKind::solid && !(shell.open && thickness > 0)) continue;
        for (const std::uint32_t t : shell.triangles) unwanted[t] = true;
        if (kinds[s] == ShellKind::line) {
            report.degenerate_faces += static_cast<std::uint32_t>(shell.triangles.size());
            continue;
        }
        const auto faces = thickness > 0 && !shell.open ? front_of(surface.mesh, shell) : shell.triangles;
        sheets.insert(sheets.end(), faces.begin(), faces.end());
        ++(thickness > 0 ? report.sheets_thickened : report.flat_details);
    }

    std::erase_if(holes, [&](const Hole& hole) { return unwanted[hole.edges[0] / 3]; });
    report.holes_capped += static_cast<std::uint32_t>(holes.size());
    cap_holes(surface, holes, scale);
    if (thickness > 0) add_wall(surface, sheets, thickness);
    Mesh detail = thickness > 0 ? Mesh{} : submesh(surface.mesh, sheets);
    surface.remove(unwanted);
    remove_folds(surface);
    return detail;
}

}  // namespace sunder
