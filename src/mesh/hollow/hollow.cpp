#include "mesh/hollow/hollow.h"

#include "core/errors.h"
#include "mesh/hollow/cavity.h"
#include "mesh/mesh_edits.h"
#include "mesh/repair/stages.h"
#include "sunder/mesh/attributes.h"
#include "sunder/mesh/primitives.h"

#include <algorithm>
#include <map>

namespace sunder {
namespace {

constexpr double most_floors = 1000;

/// Takes away the shells that bound a space under `width` wide, on average, unless another shell may lie within.
void remove_narrow_spaces(Surface& surface, double sign, double width) {
    const std::vector<Shell> shells = measure_shells(surface);
    std::vector<Aabb> others;
    for (const Shell& shell : shells) {
        if (sign * shell.volume < 0) others.push_back(shell.box);
    }
    std::vector<bool> unwanted(surface.triangle_count());
    for (const Shell& shell : shells) {
        if (sign * shell.volume < 0 || 2 * sign * shell.volume > width * shell.area) continue;
        const auto is_held = [&](const Aabb& box) {
            return shell.box.contains(box.min) && shell.box.contains(box.max);
        };
        if (std::ranges::any_of(others, is_held)) continue;
        for (const std::uint32_t t : shell.triangles) unwanted[t] = true;
    }
    surface.remove(unwanted);
}

/// Adds slabs that are inside out, which a union takes away from the cavity. Gives how many.
std::uint32_t add_slabs(Surface& cavity, const Aabb& box, const RepairDef& def) {
    const Aabb room = bounds(cavity.mesh);
    const Vec3 size = 2.0F * box.size();
    std::uint32_t count = 0;
    const auto storeys = static_cast<int>((room.max.y - 2 * def.hollow - box.min.y) / def.floors);
    for (int storey = 1; storey <= storeys; ++storey) {
        const float bottom = box.min.y + static_cast<float>(storey) * def.floors;
        if (bottom + def.hollow <= room.min.y) continue;
        Mesh slab = box_mesh({size.x, def.hollow, size.z});
        for (Vec3& position : slab.positions) position += Vec3(box.center().x, bottom + def.hollow / 2, box.center().z);
        for (Triangle& t : slab.triangles) std::swap(t[1], t[2]);
        cavity.append({{.positions = slab.positions, .triangles = slab.triangles},
                       find_twins(renamed(slab.triangles, first_equal(slab.positions)), slab.positions),
                       std::vector(slab.triangles.size(), FaceOrigin::made)});
        ++count;
    }
    return count;
}

/// Chooses for each face of a cavity a face of the outside to look like. Each material of each group has one look, that
/// of its widest face, so that the inside is not a patchwork of the trim and the texture outside.
class CavityStyler {
public:
    CavityStyler(const Mesh& outside, const Probe& probe) : probe_(probe), models_(outside.triangles.size()) {
        std::map<std::pair<std::uint16_t, std::uint16_t>, std::uint32_t> widest;
        const auto widest_like = [&](std::uint32_t t) -> std::uint32_t& {
            return widest.try_emplace({outside.material_of(t), outside.group_of(t)}, t).first->second;
        };
        for (std::uint32_t t = 0; t < models_.size(); ++t) {
            std::uint32_t& best = widest_like(t);
            if (length_squared(probe.normal_of(t)) > length_squared(probe.normal_of(best))) best = t;
        }
        for (std::uint32_t t = 0; t < models_.size(); ++t) models_[t] = widest_like(t);
    }

    /// The commonest look of what is nearest to some points of the triangle, or to the middle of a small one.
    std::uint32_t model_for(const Mesh& cavity, const Triangle& t) const {
        const auto corner = [&](std::size_t k) { return DVec3(cavity.positions[t[k]]); };
        const DVec3 middle = (corner(0) + corner(1) + corner(2)) / 3.0;
        const Probe::Nearest nearest = probe_.nearest(middle);
        const std::uint32_t guess = nearest.triangle;
        if (glm::length(area_normal(cavity.positions, t)) < 8 * nearest.distance * nearest.distance)
            return models_[guess];
        std::array<std::uint32_t, 4> votes{models_[guess]};
        for (std::size_t k = 0; k < 3; ++k)
            votes[k + 1] = models_[probe_.nearest(0.5 * (middle + corner(k)), guess).triangle];
        return std::ranges::max(votes, {}, [&](std::uint32_t model) { return std::ranges::count(votes, model); });
    }

private:
    const Probe& probe_;
    std::vector<std::uint32_t> models_;
};

void line_with(Surface& surface, Surface cavity, const Probe& probe) {
    cavity.flip(numbers_below(cavity.triangle_count()));
    recompute_normals(cavity.mesh);

    Mesh& mesh = surface.mesh;
    const CavityStyler lining(mesh, probe);
    const std::uint32_t first = 3 * surface.triangle_count();
    for (Triangle corners : cavity.mesh.triangles) {
        const std::uint32_t model = lining.model_for(cavity.mesh, corners);
        for (std::uint32_t& corner : corners) {
            const std::uint32_t vertex = add_vertex_within(mesh, mesh.triangles[model], Vec3(probe.middle_of(model)));
            mesh.positions[vertex] = cavity.mesh.positions[corner];
            set_normal(mesh, vertex, cavity.mesh.normals[corner]);
            corner = vertex;
        }
        surface.add(corners, model);
    }
    for (std::uint32_t edge = 0; edge < cavity.twins.size(); ++edge)
        surface.twins[first + edge] = first + cavity.twins[edge];
}

}  // namespace

Status hollow_out(Surface& surface, const RepairDef& def, RepairReport& report) {
    const Scale scale(surface.mesh);
    Aabb box;
    for (const Shell& shell : measure_shells(surface)) box.include(shell.box);
    if (def.floors > 0 && box.size().y > most_floors * def.floors)
        return invalid("floors ", def.floors, " m apart would be over ", most_floors, " in a mesh of this height");

    // The chinks between the parts of a kit are no rooms, and get no walls.
    Surface filled = surface;
    remove_narrow_spaces(filled, -1, def.hollow / 2);
    const Probe probe(filled.mesh);
    std::optional<Surface> cavity;
    if (def.hollow >= std::max(1e-4 * scale.size, 20 * scale.noise)) cavity = find_cavity(probe, box, def.hollow);
    if (!cavity) return invalid("a hollow's wall of ", def.hollow, " m is too thin for a mesh of this size and detail");

    const std::uint32_t slabs = def.floors > 0 && !cavity->mesh.empty() ? add_slabs(*cavity, box, def) : 0;
    if (RepairReport unused; !cavity->mesh.empty()) unite_shells(*cavity, scale, unused);
    remove_narrow_spaces(*cavity, 1, def.hollow / 20);
    if (cavity->mesh.empty()) {
        report.warnings.push_back(
            text("hollow has no effect: no part is thicker than two walls of ", def.hollow, " m"));
        return {};
    }
    if (def.floors > 0 && slabs == 0)
        report.warnings.push_back(text("floors has no effect: the hollow has no room for one at ", def.floors, " m"));
    surface = std::move(filled);
    line_with(surface, *std::move(cavity), probe);
    return {};
}

}  // namespace sunder
