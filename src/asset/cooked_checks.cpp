#include "asset/cooked_checks.h"

#include "core/errors.h"
#include "mesh/textures.h"
#include "sunder/core/limits.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace sunder {
namespace {

constexpr std::size_t most_uv_sets = 16;
constexpr std::size_t most_hulls = 256;
constexpr std::size_t most_hull_points = 256;
constexpr std::size_t most_levels = 32;
constexpr std::size_t most_materials = 0x10000;

/// For values that are made of floats alone. It goes by their bits, two at a time, as it sees most of the file.
template <class Floats>
bool all_finite(const Floats& values) {
    constexpr std::uint64_t exponents = 0x7F8000007F800000;
    constexpr std::uint64_t ones = 0x0080000000800000;
    constexpr std::uint64_t signs = 0x8000000080000000;
    std::span<const std::byte> bytes = std::as_bytes(std::span(values));
    std::uint64_t carries = 0;
    const auto take = [&](std::size_t count) {
        std::uint64_t pair = 0;
        std::memcpy(&pair, bytes.data(), count);
        carries |= (pair & exponents) + ones;
        bytes = bytes.subspan(count);
    };
    while (bytes.size() >= 8) take(8);
    if (!bytes.empty()) take(4);
    return (carries & signs) == 0;
}

bool in_reach(const Vec3& point) {
    return length_squared(point) <= 3 * limits::coordinate * limits::coordinate;
}

bool is_close(double a, double b, double scale) {
    return std::abs(a - b) <= 1e-3 * scale;
}

Status check(const Mesh& mesh) {
    if (mesh.uv_sets.size() > most_uv_sets) return invalid("a mesh has over ", most_uv_sets, " UV sets");
    const bool finite = all_finite(mesh.normals) && all_finite(mesh.tangents) && all_finite(mesh.colors) &&
                        std::ranges::all_of(mesh.uv_sets, all_finite<std::vector<Vec2>>);
    return finite ? Status() : invalid("a normal, a tangent, a colour or a UV is not finite");
}

Status check(const Hull& hull) {
    if (hull.points.size() < 4 || hull.points.size() > most_hull_points || hull.faces.size() < 4) {
        return invalid("a hull needs 4 to ", most_hull_points, " points, and at least 4 faces");
    }
    if (!std::ranges::all_of(hull.points, in_reach)) return invalid("a hull's point is too far out");
    std::size_t corners = 0;
    for (const HullFace& face : hull.faces) {
        if (!is_close(length_squared(face.normal), 1, 1) || !(std::abs(face.offset) <= limits::coordinate)) {
            return invalid("a hull's face needs a normal of unit length, and an offset in range");
        }
        if (face.count < 3 || std::size_t{face.first} + face.count > hull.corners.size()) {
            return invalid("a hull's face needs three or more of the hull's corners");
        }
        corners += face.count;
    }
    if (std::ranges::max(hull.corners) >= hull.points.size())
        return invalid("a hull's corner is not one of its points");
    return corners <= hull.corners.size() ? Status() : invalid("a hull's faces have more corners than it lists");
}

Status check(const Piece& piece, const GraphPiece& node) {
    if (!in_reach(node.center)) return invalid("its centre is too far out");
    const bool agree = is_close(piece.mass, node.mass, node.mass) && is_close(piece.volume, node.volume, node.volume) &&
                       is_close(glm::distance(piece.center, DVec3(node.center)), 0, 1 + glm::length(node.center));
    return agree ? Status() : invalid("the graph gives it another mass, volume or centre");
}

Status check(const BondGraphDef& graph) {
    if (graph.materials.size() > most_materials) return invalid("it has over ", most_materials, " materials");
    for (const Bond& bond : graph.bonds) {
        const bool sound = in_reach(bond.center) && length_squared(bond.normal) < 2;
        if (sound && all_finite(std::span(&bond.section, 1))) continue;
        return invalid("the bond of pieces ", bond.a, " and ", bond.b, " has a number that is out of range");
    }
    const bool seams_fit = std::ranges::all_of(graph.roles, [](BondRole role) { return role.seam <= most_levels; });
    return seams_fit ? Status() : invalid("a bond lies between more than ", most_levels, " levels of clusters");
}

Status check(const CutDef& cut, const ColliderDef& colliders) {
    SUNDER_TRY(require_positive("the scale of inner UVs", cut.uv_scale));
    SUNDER_TRY(require_between("the roughness of cut faces", cut.roughness, 0, 1));
    SUNDER_TRY(require_between("the jaggedness of cracks", cut.jagged, 0, 1));
    if (cut.grain && !is_finite(*cut.grain)) return invalid("the grain of cut faces is not finite");
    SUNDER_TRY(require_between("the number of points in a hull", colliders.max_points, 8, most_hull_points - 1));
    SUNDER_TRY(require_between("the number of hulls for a piece", colliders.max_hulls, 1, most_hulls));
    return require_not_negative("the tolerance of hulls", colliders.tolerance);
}

Status check(const RenderMaterial& look) {
    bool finite = all_finite(std::array{
        look.base_color, Vec4(look.emissive, look.metallic),
        Vec4(look.roughness, look.alpha_cutoff, look.normal_scale, look.occlusion_strength), Vec4(look.transmission)});
    for (const Texture* texture : all_textures_of(look)) {
        finite = finite && is_finite(texture->offset) && is_finite(texture->scale) && std::isfinite(texture->rotation);
    }
    return finite ? Status() : invalid("the render material \"", look.name, "\" has a number that is not finite");
}

}  // namespace

Status check_cooked(const Piece& piece) {
    SUNDER_TRY(check(piece.mesh));
    SUNDER_TRY(check(piece.detail));
    if (piece.hulls.size() > most_hulls) return invalid("it has over ", most_hulls, " hulls");
    for (const Hull& hull : piece.hulls) SUNDER_TRY(check(hull));
    if (std::min({piece.inertia[0][0], piece.inertia[1][1], piece.inertia[2][2]}) < 0) {
        return invalid("its inertia is below zero");
    }
    return {};
}

Status check_cooked(const AssetData& data) {
    SUNDER_TRY(check(data.whole));
    for (std::size_t i = 0; i < std::min(data.pieces.size(), data.graph.pieces.size()); ++i) {
        const Status sound = check(data.pieces[i], data.graph.pieces[i]);
        if (!sound) return within(text("piece ", i), sound.error());
    }
    for (const AssetPane& pane : data.panes) SUNDER_TRY(check(pane.surface));
    SUNDER_TRY(check(data.graph));
    if (data.clusters.size() > most_levels) return invalid("it has over ", most_levels, " levels of clusters");
    SUNDER_TRY(check(data.cut, data.colliders));
    if (!data.palette) return {};
    if (data.palette->size() > most_materials) return invalid("it has over ", most_materials, " render materials");
    for (const RenderMaterial& look : *data.palette) SUNDER_TRY(check(look));
    return {};
}

}  // namespace sunder
