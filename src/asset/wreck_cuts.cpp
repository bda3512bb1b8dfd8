// Cutting the pieces of a wreck again.
#include "asset/shared_face.h"
#include "asset/wreck_part.h"
#include "core/errors.h"

#include <algorithm>

namespace sunder {
namespace {

/// In the piece's own space.
Result<Fragments> fracture(const Asset& asset, const Piece& piece, const PieceCut& cut, Executor* executor) {
    const Solid* ready = asset.prepared(cut.piece);
    const Result<Solid> solid = ready != nullptr ? *ready : Solid::prepare(piece);
    SUNDER_TRY(solid);
    CutDef def = asset.data().cut;
    def.density = piece.mass / piece.volume;
    if (std::ranges::find(piece.mesh.groups, cut_group) != piece.mesh.groups.end()) def.inner_material.reset();
    const DVec3 point = DVec3(cut.point) - piece.center;
    if (cut.normal != Vec3(0)) {
        def.roughness = 0;
        return slice(*solid, point, cut.normal, def, executor);
    }
    SUNDER_TRY(require_between("the number of parts that a piece shatters into", cut.parts, 2, most_parts));
    return shatter(*solid, {.kind = Pattern::impact, .pieces = cut.parts, .seed = cut.seed, .impact = point}, def,
                   executor);
}

}  // namespace

// Neighbours that have been removed count too, so that the bonds' numbers depend on the cuts alone.
std::vector<Bond> Wreck::bonds_to_neighbours(std::uint32_t piece, std::span<const Piece> parts) const {
    std::vector<Bond> bonds;
    for (const Neighbour& next : structure_.graph().neighbours(piece)) {
        if (!parts_of(next.piece).empty()) continue;
        const Piece& neighbour = this->piece(next.piece);
        const float size = size_of_volume(std::min(neighbour.volume, this->piece(piece).volume));
        const std::size_t before = bonds.size();
        const auto add = [&](Bond bond, std::uint32_t part) {
            bond.a = next.piece;
            bond.b = piece_count() + part;
            bonds.push_back(bond);
        };
        for (const float gap : {size / 2000, size / 50}) {
            for (std::uint32_t i = 0; i < parts.size(); ++i) {
                if (const auto bond = shared_face(neighbour, parts[i], gap)) add(*bond, i);
            }
            if (bonds.size() > before) break;
        }
        if (bonds.size() > before) continue;

        // The bond was found by boxes, or across a wide gap: the nearest part takes it over.
        Bond bond = structure_.graph().bond(next.bond);
        const auto distance = [&](const Piece& part) { return length_squared(part.center - DVec3(bond.center)); };
        if (bond.a == piece) bond.normal = -bond.normal;
        add(bond, static_cast<std::uint32_t>(std::ranges::min_element(parts, {}, distance) - parts.begin()));
    }
    return bonds;
}

Result<std::uint32_t> Wreck::cut(const PieceCut& cut, Executor* executor) {
    if (!structure_.has_piece(cut.piece)) return fail(ErrorCode::stale_id, "there is no piece ", cut.piece, " to cut");
    if (structure_.is_anchor(cut.piece)) return invalid("piece ", cut.piece, " is an anchor, and cannot be cut");
    const Piece& whole = piece(cut.piece);
    auto fragments = fracture(*asset_, whole, cut, executor);
    SUNDER_TRY(fragments);
    std::vector<Piece>& parts = fragments->pieces;
    if (parts.size() < 2) return 0U;
    SUNDER_TRY(add_colliders(parts, asset_->data().colliders, executor));

    const std::uint32_t first = piece_count();
    std::vector<GraphPiece> nodes;
    for (Piece& next : parts) {
        next.center += whole.center;
        nodes.push_back({next.center, static_cast<float>(next.volume), static_cast<float>(next.mass),
                         structure_.graph().piece(cut.piece).material});
    }
    std::vector<Bond> bonds = bonds_to_neighbours(cut.piece, parts);
    for (Bond bond : fragments->bonds) {
        bond.a += first;
        bond.b += first;
        bond.center = DVec3(bond.center) + whole.center;
        bonds.push_back(bond);
    }
    SUNDER_TRY(structure_.replace(cut.piece, nodes, bonds));

    first_part_.resize(first, no_index);
    first_part_[cut.piece] = static_cast<std::uint32_t>(parts_.size());
    for (std::uint32_t i = 0; i < parts.size(); ++i) {
        const Aabb box = bounds_in_source(parts[i]);
        parts_.push_back(std::make_shared<const Part>(
            Part{std::move(parts[i]), box, first + i, cut.piece, depth_of(cut.piece) + 1}));
    }
    cuts_.push_back(cut);
    return static_cast<std::uint32_t>(nodes.size());
}

}  // namespace sunder
