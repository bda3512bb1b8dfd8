// Decides for each shell whether it gets caps, gets a wall, or is only carried.
#include "mesh/mesh_edits.h"
#include "mesh/repair/holes.h"
#include "mesh/repair/stages.h"
#include "mesh/repair/visibility.h"
#include "mesh/repair/walls.h"

#include <algorithm>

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

enum class SheetTreatment : std::uint8_t { solid, wall, detail, dropped };

struct Plan {
    SheetTreatment fate = SheetTreatment::solid;
    double thickness = 0;  ///< Of a wall.
    bool turned = false;   ///< A wall grows before its faces, not behind them.
};

/// With no thickness given, a wall is thin enough that its rim hides little. Faces that were modelled on its inside
/// move by its thickness, so then it is thinner still.
double default_wall(const Surface& surface, const Shell& shell, const TwoSided& two_sided, const Scale& scale) {
    const auto is_lined = [&](std::uint32_t t) { return two_sided.covers(surface.mesh, t); };
    const bool lined = 4 * std::ranges::count_if(shell.triangles, is_lined) > std::ssize(shell.triangles);
    const double usual = std::max(0.007 * glm::length(DVec3(shell.box.size())), 1e-4 * scale.size);
    return std::max(lined ? std::min(usual, 4e-4 * scale.size) : usual, 50 * scale.noise);
}

/// Tries the caps, and looks at the result. Shells that share a cap are judged as one.
std::vector<Plan> make_plans(const Surface& surface, std::span<const Shell> shells, std::span<const ShellKind> kinds,
                             std::span<const Hole> holes, const TwoSided& two_sided, const RepairDef& def,
                             const Scale& scale) {
    Surface capped = surface;
    cap_holes(capped, holes, scale);
    const VisibilityTest visibility(capped, surface.triangle_count(), two_sided, def, scale);
    const auto plan_for = [&](const Shell& shell, ShellKind kind, std::uint32_t body) -> Plan {
        if (kind == ShellKind::line) return {SheetTreatment::dropped};
        if (kind == ShellKind::sheet)
            return {def.thickness > 0 && !visibility.is_decal(body) ? SheetTreatment::wall : SheetTreatment::detail,
                    def.thickness};
        if (visibility.is_outline(body)) return {SheetTreatment::detail};
        if (!shell.open) return {};
        if (!(def.thickness > 0 && visibility.has_room(body, def.thickness)) && !visibility.caps_hide(body)) return {};
        return {SheetTreatment::wall,
                def.thickness > 0 ? def.thickness : default_wall(surface, shell, two_sided, scale),
                visibility.shells()[body].volume < 0 && visibility.is_mostly_two_sided(body)};
    };
    std::vector<std::optional<Plan>> by_body(visibility.shells().size());
    std::vector<Plan> plans;
    for (std::size_t s = 0; s < shells.size(); ++s) {
        const std::uint32_t body = visibility.shell_of(shells[s].triangles[0]);
        if (!by_body[body]) by_body[body] = plan_for(shells[s], kinds[s], body);
        plans.push_back(*by_body[body]);
    }
    return plans;
}

/// The faces as they were given: none turned over, and with their backs, so that a leaf shows from both sides.
Mesh as_detail(const Surface& surface, std::span<const std::uint32_t> faces, const TwoSided& two_sided,
               RepairReport& report) {
    Mesh detail = submesh(surface.mesh, faces);
    std::vector<std::uint32_t> backs;
    for (std::uint32_t t = 0; t < faces.size(); ++t) {
        Triangle corners = detail.triangles[t];
        std::swap(corners[1], corners[2]);
        if (surface.origins[faces[t]] == FaceOrigin::flipped) std::swap(corners, detail.triangles[t]);
        if (two_sided.covers(detail, t)) backs.push_back(add_triangle_like(detail, corners, t));
    }
    two_sided.apply_materials(detail, backs);
    report.doubled_faces -= std::min(report.doubled_faces, static_cast<std::uint32_t>(backs.size()));
    return detail;
}

}  // namespace

Mesh close_shells(Surface& surface, const TwoSided& two_sided, const RepairDef& def, const Scale& scale,
                  RepairReport& report) {
    const Components components = connected_components(surface.twins);
    std::vector<Shell> shells = measure_shells(surface, components);
    const auto is_sound = [&](const Shell& shell) {
        return !shell.open && shell.volume > 0 && !is_flat(surface, shell, scale);
    };
    if (std::ranges::all_of(shells, is_sound)) return {};

    std::vector<Hole> holes = find_holes(surface, scale);
    const auto shell_of = [&](const Hole& hole) { return components.of_triangle[hole.edges[0] / 3]; };
    const std::vector<ShellKind> kinds = classify(surface, shells, components, holes, scale);
    std::erase_if(holes, [&](const Hole& hole) { return kinds[shell_of(hole)] != ShellKind::solid; });
    const std::vector<Plan> plans = make_plans(surface, shells, kinds, holes, two_sided, def, scale);

    std::vector<bool> unwanted(surface.triangle_count());
    std::vector<std::uint32_t> details;
    std::vector<std::uint32_t> sheets;
    std::vector<double> thicknesses;
    for (std::size_t s = 0; s < shells.size(); ++s) {
        const Shell& shell = shells[s];
        const auto [fate, thickness, turned] = plans[s];
        for (const std::uint32_t t : shell.triangles) unwanted[t] = fate != SheetTreatment::solid;
        if (fate == SheetTreatment::dropped)
            report.degenerate_faces += static_cast<std::uint32_t>(shell.triangles.size());
        if (fate == SheetTreatment::detail) {
            details.insert(details.end(), shell.triangles.begin(), shell.triangles.end());
            ++report.flat_details;
        }
        if (fate == SheetTreatment::wall) {
            if (turned) surface.flip(shell.triangles);
            const std::vector<std::uint32_t> faces = shell.open ? shell.triangles : front_of(surface.mesh, shell);
            sheets.insert(sheets.end(), faces.begin(), faces.end());
            thicknesses.resize(sheets.size(), thickness);
            ++report.sheets_thickened;
        }
    }

    Mesh detail = as_detail(surface, details, two_sided, report);
    std::erase_if(holes, [&](const Hole& hole) { return plans[shell_of(hole)].fate != SheetTreatment::solid; });
    report.holes_capped += static_cast<std::uint32_t>(holes.size());
    cap_holes(surface, holes, scale);
    if (!sheets.empty()) {
        Surface open = surface;
        open.keep(sheets);
        drop_unused_vertices(open.mesh);
        surface.append(with_walls(std::move(open), thicknesses, two_sided, scale));
    }
    surface.remove(unwanted);
    remove_folds(surface);
    return detail;
}

}  // namespace sunder
