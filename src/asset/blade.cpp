#include "asset/cutting_edge.h"
#include "core/errors.h"
#include "fracture/clipped_triangle.h"
#include "sunder/asset/wreck.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr std::size_t most_outline_points = 16;

}  // namespace

CuttingEdge::CuttingEdge(const Blade& blade) : point_(blade.point), normal_(glm::normalize(blade.normal)) {
    // A side is any line through two points that has all the rest behind it, so their order does not matter.
    for (const Vec3& from : blade.outline) {
        for (const Vec3& to : blade.outline) {
            const Vec3 outward = normalize_or(glm::cross(to - from, normal_), Vec3(0));
            const float slack = 1e-4F * glm::distance(from, to);
            const auto behind = [&](const Vec3& point) { return glm::dot(outward, point - from) <= slack; };
            if (outward == Vec3(0) || !std::ranges::all_of(blade.outline, behind)) continue;
            sides_.emplace_back(outward, glm::dot(outward, from));
        }
    }
}

bool CuttingEdge::cuts(const Piece& piece, const Aabb& box) const {
    if (std::abs(height_of(box.center())) > glm::dot(glm::abs(normal_), box.size()) / 2) return false;
    const float shaving = 2e-3F * glm::length(box.size());
    const float middle = height_of(piece.center);
    const auto [low, high] =
        std::ranges::minmax(piece.mesh.positions, {}, [&](const Vec3& point) { return glm::dot(normal_, point); });
    if (middle + glm::dot(normal_, low) > -shaving || middle + glm::dot(normal_, high) < shaving) return false;
    return std::ranges::any_of(piece.mesh.triangles, [&](const Triangle& corners) {
        ClippedTriangle met = placed_triangle(piece.mesh, corners, {piece.center});
        met.clip(normal_, glm::dot(normal_, point_) + shaving);
        met.clip(-normal_, shaving - glm::dot(normal_, point_));
        for (const Vec4& side : sides_) met.clip(side, side.w);
        return !met.empty();
    });
}

Status validate(const Blade& blade) {
    if (!is_finite(blade.point) || !std::ranges::all_of(blade.outline, [](const Vec3& p) { return is_finite(p); })) {
        return invalid("a point of the blade is not finite");
    }
    if (normalize_or(blade.normal, Vec3(0)) == Vec3(0)) return invalid("a blade's normal must be finite and not zero");
    if (!blade.outline.empty() && (blade.outline.size() < 3 || blade.outline.size() > most_outline_points)) {
        return invalid("a blade's outline needs 3 to ", most_outline_points, " points, not ", blade.outline.size());
    }
    return {};
}

Result<Blade> swept_blade(const Vec3& hilt_from, const Vec3& tip_from, const Vec3& hilt_to, const Vec3& tip_to) {
    const Vec3 normal = normalize_or(glm::cross(tip_to - hilt_from, hilt_to - tip_from), Vec3(0));
    if (normal == Vec3(0)) return invalid("the blade sweeps no area: it must move across its own length");
    return Blade{(hilt_from + tip_from + hilt_to + tip_to) / 4.0F, normal, {hilt_from, tip_from, tip_to, hilt_to}};
}

Blade transformed(Blade blade, const Pose& pose) {
    blade.point = pose.apply(blade.point);
    blade.normal = pose.rotation * blade.normal;
    for (Vec3& point : blade.outline) point = pose.apply(point);
    return blade;
}

Result<std::vector<std::uint32_t>> Wreck::slice(std::span<const std::uint32_t> islands, const Blade& blade) {
    SUNDER_TRY(validate(blade));
    const CuttingEdge edge(blade);
    const auto pieces = [&] {
        std::vector<std::uint32_t> all;
        for (const std::uint32_t island : islands) {
            all.insert(all.end(), structure_.pieces_of(island).begin(), structure_.pieces_of(island).end());
        }
        std::ranges::sort(all);
        return all;
    };

    const std::uint32_t first_new = piece_count();
    for (const std::uint32_t number : pieces()) {
        if (structure_.is_anchor(number) || !edge.cuts(piece(number), bounds_of(number))) continue;
        // A piece that cannot be cut stays whole, and goes to the side that its centre is on.
        (void)cut({.piece = number, .point = blade.point, .normal = edge.normal()});
    }

    const BondGraph& graph = structure_.graph();
    std::vector<std::uint32_t> severed;
    for (const std::uint32_t number : pieces()) {
        if (edge.height_of(graph.piece(number).center) > 0) continue;
        for (const Neighbour& next : graph.neighbours(number)) {
            if (!structure_.holds(next.bond) || edge.height_of(graph.piece(next.piece).center) <= 0) continue;
            const bool just_cut = std::min(number, next.piece) >= first_new;
            if (!just_cut && !edge.covers(graph.bond(next.bond).center)) continue;
            SUNDER_TRY(structure_.break_bond(next.bond));
            severed.insert(severed.end(), {number, next.piece});
        }
    }
    return severed;
}

}  // namespace sunder
