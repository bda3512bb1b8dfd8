#include "sunder/asset/wreck.h"

#include "asset/foundations.h"
#include "asset/merge.h"
#include "asset/subpiece.h"
#include "core/errors.h"
#include "fracture/clipped_triangle.h"
#include "mesh/point_inertia.h"

#include <algorithm>
#include <map>

namespace sunder {
namespace {

/// How far `point` is outside the nearest hull, to its furthest face: below zero inside.
float distance_to(const Piece& piece, const Vec3& point) {
    const Vec3 local = DVec3(point) - piece.center;
    float nearest = infinity;
    for (const Hull& hull : piece.hulls) {
        float furthest = -infinity;
        for (const HullFace& face : hull.faces)
            furthest = std::max(furthest, glm::dot(face.normal, local) - face.offset);
        nearest = std::min(nearest, furthest);
    }
    return nearest;
}

bool piece_reaches_into(const Piece& piece, const Aabb& piece_bounds, const Aabb& box, const Pose& box_pose) {
    const Pose to_box = inverse(box_pose);
    if (!transformed(piece_bounds, to_box).overlaps(box)) return false;

    // The margin covers rounding, so that a piece whose face lies on the box's stays outside.
    const float rounding = 1e-5F * glm::length(piece_bounds.size()) + 1e-6F * glm::length(piece_bounds.center());
    const Vec3 margin = glm::min(Vec3(rounding), box.size() / 2.0F);
    const Pose placed = to_box * Pose{piece.center};
    for (const Triangle& corners : piece.mesh.triangles) {
        ClippedTriangle inside = placed_triangle(piece.mesh, corners, placed);
        for (int axis = 0; axis < 3 && !inside.empty(); ++axis) {
            inside.clip(Mat3(1)[axis], box.max[axis] - margin[axis]);
            inside.clip(-Mat3(1)[axis], -box.min[axis] - margin[axis]);
        }
        if (!inside.empty()) return true;
    }
    return distance_to(piece, box_pose.apply(box.center())) < 0;
}

std::string corner_text(const Vec3& corner) {
    return text('(', corner.x, ", ", corner.y, ", ", corner.z, ')');
}

std::string box_text(const Aabb& box) {
    return text("from ", corner_text(box.min), " to ", corner_text(box.max));
}

/// Calls `visit(piece, box)` for each piece that reaches into each box. `kind` is "anchor" or "foundation".
template <class Visit>
Status for_pieces_in(const Asset& asset, std::span<const Aabb> boxes, std::string_view kind, Visit visit) {
    for (const Aabb& box : boxes) {
        if (!is_finite(box.min) || !is_finite(box.max) || box.empty()) {
            return invalid("the ", kind, ' ', box_text(box), " needs finite corners, with the lower one first");
        }
        bool touches = false;
        for (std::uint32_t i = 0; i < asset.piece_count(); ++i) {
            if (!piece_reaches_into(asset.data().pieces[i], asset.piece_bounds()[i], box, {})) continue;
            visit(i, box);
            touches = true;
        }
        if (!touches) {
            return invalid("the ", kind, ' ', box_text(box), " touches nothing; ", kind,
                           "s are in the object's own space, where it reaches ", box_text(asset.bounds()));
        }
    }
    return {};
}

Result<StructureDef> structure_of(const WreckDef& def) {
    const Asset& asset = *def.asset;
    StructureDef structure{asset.graph(), asset.data().anchors, def.stress, def.stress_def};
    SUNDER_TRY(for_pieces_in(asset, def.anchors, "anchor",
                             [&](std::uint32_t piece, const Aabb& /*box*/) { structure.anchors.push_back(piece); }));
    // A piece in several boxes keeps its largest footing.
    std::map<std::uint32_t, Footing> footings;
    const auto add_footing = [&](std::uint32_t piece, const Aabb& box) {
        const Footing found = footing_in(asset.data().pieces[piece], piece, box);
        if (found.area >= footings[piece].area) footings[piece] = found;
    };
    SUNDER_TRY(for_pieces_in(asset, def.foundations, "foundation", add_footing));
    for (const auto& [piece, footing] : footings) structure.footings.push_back(footing);
    return structure;
}

}  // namespace

Result<Wreck> Wreck::create(const WreckDef& def) {
    if (!def.asset) return invalid("a destructible needs an asset");
    SUNDER_TRY(require_positive("the solidity of a destructible", def.solidity));
    SUNDER_TRY(require_between("the depth to which pieces shatter again", def.refracture.depth, 0, 8));
    SUNDER_TRY(
        require_between("the number of parts that a piece shatters into", def.refracture.pieces, 2, most_subpieces));
    SUNDER_TRY(require_not_negative("the least size of a piece that shatters again", def.refracture.least_size));
    SUNDER_TRY(validate(def.settings));
    const Result<StructureDef> held = structure_of(def);
    SUNDER_TRY(held);
    auto structure = Structure::create(*held);
    SUNDER_TRY(structure);
    return Wreck(def, *std::move(structure));
}

const Wreck::Subpiece* Wreck::subpiece(std::uint32_t piece) const {
    return piece < asset_->piece_count() ? nullptr : subpieces_[piece - asset_->piece_count()].get();
}

std::span<const std::shared_ptr<const Wreck::Subpiece>> Wreck::subpieces_of(std::uint32_t piece) const {
    if (piece >= first_subpiece_.size() || first_subpiece_[piece] == no_index) return {};
    const auto first = subpieces_.begin() + first_subpiece_[piece];
    return {first, std::find_if(first, subpieces_.end(), [&](const auto& next) { return next->parent != piece; })};
}

const Piece& Wreck::piece(std::uint32_t piece) const {
    return subpiece(piece) != nullptr ? subpiece(piece)->piece : asset_->data().pieces[piece];
}

std::shared_ptr<const Piece> Wreck::shared_piece(std::uint32_t piece) const {
    if (subpiece(piece) == nullptr) return {asset_, &this->piece(piece)};
    return {subpieces_[piece - asset_->piece_count()], &this->piece(piece)};
}

const Aabb& Wreck::bounds_of(std::uint32_t piece) const {
    return subpiece(piece) != nullptr ? subpiece(piece)->bounds : asset_->piece_bounds()[piece];
}

std::uint32_t Wreck::depth_of(std::uint32_t piece) const {
    return subpiece(piece) != nullptr ? subpiece(piece)->depth : 0;
}

std::uint32_t Wreck::parent_of(std::uint32_t piece) const {
    return subpiece(piece) != nullptr ? subpiece(piece)->parent : no_index;
}

LumpMass Wreck::mass_of(std::span<const std::uint32_t> pieces) const {
    if (pieces.empty()) return {};
    const DVec3 origin = piece(pieces.front()).center;
    double mass = 0;
    double volume = 0;
    DVec3 first{0};
    DMat3 inertia{0};
    for (const std::uint32_t number : pieces) {
        const Piece& next = piece(number);
        mass += next.mass;
        volume += next.volume;
        first += (next.center - origin) * next.mass;
        inertia += DMat3(next.inertia) + point_inertia(next.center - origin) * next.mass;
    }
    const DVec3 center = first / mass;
    return {static_cast<float>(mass), static_cast<float>(volume), origin + center,
            Mat3(inertia - point_inertia(center) * mass)};
}

bool Wreck::reaches_into(std::uint32_t piece, const Aabb& box, const Pose& box_pose) const {
    return piece_reaches_into(this->piece(piece), bounds_of(piece), box, box_pose);
}

std::pair<float, std::uint32_t> Wreck::nearest_of(std::span<const std::uint32_t> pieces, const Vec3& point) const {
    std::pair<float, std::uint32_t> nearest{infinity, no_index};
    for (const std::uint32_t i : pieces) {
        const float to_box = glm::distance(point, glm::clamp(point, bounds_of(i).min, bounds_of(i).max));
        if (to_box > std::max(nearest.first, 0.0F)) continue;
        const float to_hulls = distance_to(piece(i), point);
        nearest = std::min(nearest, {to_box > 0 ? std::max(to_box, to_hulls) : to_hulls, i});
    }
    return nearest;
}

std::uint32_t Wreck::piece_at(const Vec3& point) const {
    std::pair<float, std::uint32_t> nearest{infinity, no_index};
    for (std::uint32_t island = 0; island < structure_.island_count(); ++island) {
        nearest = std::min(nearest, nearest_of(structure_.pieces_of(island), point));
    }
    return nearest.second;
}

std::uint32_t Wreck::heir_of(std::uint32_t piece, const Vec3& point) const {
    for (auto subpieces = subpieces_of(piece); !subpieces.empty(); subpieces = subpieces_of(piece)) {
        const auto distance = [&](const auto& candidate) { return distance_to(candidate->piece, point); };
        piece = (*std::ranges::min_element(subpieces, {}, distance))->number;
    }
    return structure_.has_piece(piece) ? piece : no_index;
}

MergedMesh Wreck::merged() const {
    PieceMerger merger;
    for (std::uint32_t i = 0; i < piece_count(); ++i) {
        if (structure_.has_piece(i)) merger.add(i, piece(i), structure_.is_exposed(i));
    }
    return merger.finish();
}

}  // namespace sunder
