#include "mesh/repair/two_sided.h"

#include "mesh/mesh_edits.h"

#include <algorithm>
#include <optional>

namespace sunder {
namespace {

/// A triangle, with the room that a weld or a compressed file may have put between it and its back.
struct Site {
    Site(const Mesh& mesh, std::uint32_t triangle, const Scale& scale)
        : normal(normalize_or(area_normal(mesh.positions, mesh.triangles[triangle]), DVec3(0))),
          reach(3e-4 * scale.size + scale.noise),
          noise(scale.noise) {
        for (std::size_t k = 0; k < 3; ++k) corners[k] = mesh.positions[mesh.triangles[triangle][k]];
        // Not the very middle, which is often on an edge of the other side.
        middle = 0.35 * corners[0] + 0.33 * corners[1] + 0.32 * corners[2];
    }

    /// The nearest face at a point of it that looks the same way, or `either_way`. Of two as near, the later.
    std::optional<std::uint32_t> face_at(const Probe& probe, const DVec3& point, bool either_way) const {
        std::optional<std::uint32_t> best;
        double least = 2 * reach;
        for (const Probe::Hit& hit : probe.hits(point + reach * normal, -normal, 2 * reach)) {
            const double cosine = glm::dot(normal, normalize_or(probe.normal_of(hit.triangle), DVec3(0)));
            const double gap = std::abs(hit.distance - reach);
            if ((either_way ? std::abs(cosine) : cosine) < 0.9 || gap > least + noise) continue;
            if (gap < least - noise || hit.triangle > best) best = hit.triangle;
            least = std::min(least, gap);
        }
        return best;
    }

    std::array<DVec3, 3> corners;
    DVec3 middle;
    DVec3 normal;
    double reach;
    double noise;
};

}  // namespace

bool TwoSided::covers(const Mesh& mesh, std::uint32_t triangle) const {
    if (backs_.empty()) return false;
    const Site site(mesh, triangle, scale_);
    return site.face_at(backs_, site.middle, true).has_value();
}

void TwoSided::apply_materials(Mesh& mesh, std::span<const std::uint32_t> triangles) const {
    if (triangles.empty()) return;
    const Probe probe(given_);
    std::vector<std::uint32_t> wearers;
    std::vector<std::uint32_t> models;
    for (const std::uint32_t t : triangles) {
        const Site site(mesh, t, scale_);
        const std::optional<std::uint32_t> model = site.face_at(probe, site.middle, false);
        // A decal that covers only a part of it does not count.
        const auto is_covered = [&](const DVec3& corner) {
            return site.face_at(probe, glm::mix(corner, site.middle, 0.4), false).has_value();
        };
        if (!model || std::ranges::count_if(site.corners, is_covered) < 2) continue;
        wearers.push_back(t);
        models.push_back(*model);
    }
    if (wearers.empty()) return;

    const std::size_t count = mesh.triangles.size();
    append(mesh, submesh(given_, models));
    for (std::size_t i = 0; i < wearers.size(); ++i) {
        for (std::uint32_t& vertex : mesh.triangles[wearers[i]])
            vertex = add_vertex_within(mesh, mesh.triangles[count + i], Vec3(mesh.positions[vertex]));
        if (!mesh.materials.empty()) mesh.materials[wearers[i]] = mesh.materials[count + i];
        if (!mesh.groups.empty()) mesh.groups[wearers[i]] = mesh.groups[count + i];
    }
    keep_triangles(mesh, numbers_below(count));
    drop_unused_vertices(mesh);
}

}  // namespace sunder
