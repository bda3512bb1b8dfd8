#include "mesh/repair/self_intersections.h"

#include "mesh/hollow/simplify.h"
#include "mesh/mesh_edits.h"
#include "mesh/projection.h"
#include "mesh/repair/stages.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace sunder {
namespace {

std::optional<Surface> united(Surface surface, const Scale& scale) {
    RepairReport report;
    if (!surface.mesh.empty()) unite_shells(surface, scale, report);
    return report.shells_overlapping == 0 ? std::optional(std::move(surface)) : std::nullopt;
}

Surface made_of(Surface surface, std::span<const Shell> shells) {
    std::vector<std::uint32_t> triangles;
    for (const Shell& shell : shells) triangles.insert(triangles.end(), shell.triangles.begin(), shell.triangles.end());
    surface.keep(triangles);
    drop_unused_vertices(surface.mesh);
    return surface;
}

/// What the union of each half buries never has to be crossed with the other half. There must be no cavities.
std::optional<Surface> united_by_halves(const Surface& surface, const Scale& scale) {
    constexpr std::size_t few = 8;
    std::vector<Shell> shells = measure_shells(surface);
    if (shells.size() <= few) return united(surface, scale);
    Aabb middles;
    for (const Shell& shell : shells) middles.include(shell.box.center());
    const int axis = largest_axis(middles.size());
    std::ranges::stable_sort(shells, {}, [&](const Shell& shell) { return shell.box.center()[axis]; });
    std::optional<Surface> first =
        united_by_halves(made_of(surface, std::span(shells).first(shells.size() / 2)), scale);
    if (!first) return {};
    const auto second = united_by_halves(made_of(surface, std::span(shells).subspan(shells.size() / 2)), scale);
    if (!second) return {};
    first->append(*second);
    return united(*std::move(first), scale);
}

std::optional<Surface> united_in_steps(const Surface& surface, const Scale& scale) {
    std::vector<Shell> shells = measure_shells(surface);
    if (shells.size() == 1) return {};
    const auto cavities = std::ranges::stable_partition(shells, [](const Shell& shell) { return shell.volume > 0; });
    std::optional<Surface> solid = united_by_halves(made_of(surface, {shells.begin(), cavities.begin()}), scale);
    if (!solid || cavities.empty()) return solid;
    solid->append(made_of(surface, {cavities.begin(), cavities.end()}));
    return united(*std::move(solid), scale);
}

/// The surface round the nodes of a grid that the old one holds. Its points lie just under the old faces.
Surface remeshed(const Mesh& mesh, const Scale& scale) {
    const Probe probe(mesh);
    const double cell = scale.size / 100;
    TetGrid grid(bounds(mesh), cell);
    grid.refine(
        [&](const TetGrid::Corners& tet, double edge) {
            if (!probe.is_within(grid.position(tet[0]), edge)) return TetGrid::Verdict::drop;
            return edge > 1.8 * cell ? TetGrid::Verdict::split : TetGrid::Verdict::keep;
        },
        no_index);
    std::vector<std::optional<bool>> inside(grid.node_count());
    const auto is_inside = [&](std::uint32_t node) {
        if (!inside[node]) inside[node] = probe.winding(grid.position(node)) > 0;
        return *inside[node];
    };
    const auto cross = [&](std::uint32_t in, std::uint32_t out) -> TetGrid::Crossing {
        const DVec3 from = grid.position(out);
        const DVec3 step = grid.position(in) - from;
        const std::vector<Probe::Hit> hits = probe.hits(from, step, 1);
        const auto entry = std::ranges::find_if(hits, &Probe::Hit::front);
        const bool found = entry != hits.end();
        const DVec3 point = from + std::clamp(found ? entry->distance + 0.01 : 0.5, 0.01, 0.99) * step;
        const DVec3 normal = normalize_or(found ? probe.normal_of(entry->triangle) : -step, DVec3(0, 1, 0));
        return {point, {normal, glm::dot(normal, point)}};
    };
    Surface fitted = simplified(grid.contour(is_inside, cross), 0.02 * cell, {});
    fitted = united(fitted, scale).value_or(fitted);

    Surface dressed{.mesh = mesh, .twins = std::move(fitted.twins), .origins = std::move(fitted.origins)};
    std::vector<std::uint32_t> added;
    for (Triangle corners : fitted.mesh.triangles) {
        const auto at = [&](std::size_t k) { return DVec3(fitted.mesh.positions[corners[k]]); };
        const std::uint32_t like = probe.nearest((at(0) + at(1) + at(2)) / 3.0).triangle;
        for (std::uint32_t& corner : corners)
            corner = add_vertex_within(dressed.mesh, mesh.triangles[like], fitted.mesh.positions[corner]);
        added.push_back(add_triangle_like(dressed.mesh, corners, like));
    }
    keep_triangles(dressed.mesh, added);
    return dressed;
}

}  // namespace

Mesh untangle(Surface& surface, const Scale& scale, RepairReport& report) {
    if (std::optional<Surface> whole = united_in_steps(surface, scale); whole && !counts_twice(whole->mesh)) {
        report.shells_united = std::max(report.shells_united, std::exchange(report.shells_overlapping, 0U));
        surface = *std::move(whole);
        return {};
    }
    if (!counts_twice(surface.mesh)) return {};
    Surface fitted = remeshed(surface.mesh, scale);
    if (fitted.mesh.empty()) return {};
    report.shells_overlapping = std::max(report.shells_overlapping, 1U);
    return std::exchange(surface, std::move(fitted)).mesh;
}

}  // namespace sunder
