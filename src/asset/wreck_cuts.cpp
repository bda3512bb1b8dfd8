// Cutting the pieces of a wreck again.
#include "asset/shared_face.h"
#include "asset/subpiece.h"
#include "core/errors.h"
#include "core/parallel.h"
#include "fracture/cells.h"
#include "fracture/lumps.h"
#include "fracture/near_bonds.h"
#include "sunder/asset/cut_job.h"

#include <algorithm>

namespace sunder {
namespace {

/// Many subpieces are small and fly apart, so hulls that fit more loosely serve, and those take far less time to find.
ColliderDef colliders_for(const Asset& asset, std::size_t subpieces) {
    constexpr std::size_t many = 16;
    constexpr ColliderDef loose{.max_points = 24, .max_hulls = 4, .tolerance = 0.2F};
    const ColliderDef& own = asset.data().colliders;
    if (subpieces < many) return own;
    return {std::min(own.max_points, loose.max_points), std::min(own.max_hulls, loose.max_hulls),
            std::max(own.tolerance, loose.tolerance)};
}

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
        def.roughness = def.jagged = 0;
        return slice(*solid, point, cut.normal, def, executor);
    }
    SUNDER_TRY(require_between("the number of parts that a piece shatters into", cut.parts, 2, most_subpieces));
    // Its crumbs do not ride: they are the dust of the blow.
    const PatternDef pattern{.kind = Pattern::impact, .pieces = cut.parts, .seed = cut.seed, .impact = point};
    Result<CutCells> cells = cut_into_cells(*solid, pattern, def, executor);
    SUNDER_TRY(cells);
    return std::move(cells->fragments);
}

/// A piece's volume is not that of its mesh if it carries crumbs or overlaps another, and riders may be lumps apart.
void inherit(const Asset& asset, const Piece& piece, Fragments& subpieces, Executor* executor) {
    if (asset.data().gap == 0) return;
    double volume = 0;
    for (const Piece& subpiece : subpieces.pieces) volume += subpiece.volume;
    if (std::abs(piece.volume / volume - 1) > 1e-3) {
        for (Piece& subpiece : subpieces.pieces) scale_mass(subpiece, piece.volume / volume);
    }
    const std::vector<Bond> near = find_near_bonds(subpieces, asset.data().gap, executor);
    subpieces.bonds.insert(subpieces.bonds.end(), near.begin(), near.end());
    if (!near.empty()) settle_bonds(subpieces.bonds);
}

Result<Fragments> make_subpieces(const Asset& asset, const Piece& piece, const PieceCut& cut, Executor* executor) {
    auto fragments = fracture(asset, piece, cut, executor);
    if (fragments && fragments->pieces.size() > 1) {
        SUNDER_TRY(add_colliders(fragments->pieces, colliders_for(asset, fragments->pieces.size()), executor));
        inherit(asset, piece, *fragments, executor);
    }
    return fragments;
}

}  // namespace

// Neighbours that have been removed count too, so that the bonds' numbers depend on the cuts alone.
std::vector<Bond> Wreck::bonds_to_neighbours(std::uint32_t piece, std::span<const Piece> subpieces,
                                             Executor* executor) const {
    std::vector<Aabb> boxes;
    for (const Piece& next : subpieces) boxes.push_back(bounds(next.mesh));
    const std::span<const Neighbour> around = structure_.graph().neighbours(piece);
    std::vector<std::vector<Bond>> found(around.size());
    parallel_for(executor, static_cast<std::uint32_t>(around.size()), [&](std::uint32_t side, std::uint32_t) {
        const Neighbour& next = around[side];
        if (!subpieces_of(next.piece).empty()) return;
        const Piece& neighbour = this->piece(next.piece);
        const float size = size_of_volume(std::min(neighbour.volume, this->piece(piece).volume));
        const auto add = [&](Bond bond, std::uint32_t subpiece) {
            bond.a = next.piece;
            bond.b = piece_count() + subpiece;
            found[side].push_back(bond);
        };
        for (const float gap : {size / 2000, size / 50}) {
            const std::vector<std::optional<Bond>> faces = shared_faces(neighbour, subpieces, boxes, gap);
            for (std::uint32_t i = 0; i < subpieces.size(); ++i) {
                if (faces[i]) add(*faces[i], i);
            }
            if (!found[side].empty()) return;
        }

        // The bond was found by boxes, or across a wide gap: the nearest part takes it over.
        Bond bond = structure_.graph().bond(next.bond);
        const auto distance = [&](const Piece& subpiece) {
            return length_squared(subpiece.center - DVec3(bond.center));
        };
        if (bond.a == piece) bond.normal = -bond.normal;
        add(bond, static_cast<std::uint32_t>(std::ranges::min_element(subpieces, {}, distance) - subpieces.begin()));
    });
    std::vector<Bond> bonds;
    for (const std::vector<Bond>& side : found) bonds.insert(bonds.end(), side.begin(), side.end());
    return bonds;
}

Status Wreck::check_cuttable(std::uint32_t piece) const {
    if (!structure_.has_piece(piece)) return fail(ErrorCode::stale_id, "there is no piece ", piece, " to cut");
    if (std::ranges::binary_search(asset_->data().unbreakable, piece))
        return invalid("piece ", piece, " is unbreakable");
    return structure_.is_anchor(piece) ? invalid("piece ", piece, " is an anchor, and cannot be cut") : Status();
}

Result<std::uint32_t> Wreck::cut(const PieceCut& cut, Executor* executor) {
    SUNDER_TRY(check_cuttable(cut.piece));
    auto fragments = make_subpieces(*asset_, piece(cut.piece), cut, executor);
    SUNDER_TRY(fragments);
    return replace(cut, *std::move(fragments), executor);
}

Result<CutJob> Wreck::cut_later(const PieceCut& cut) const {
    SUNDER_TRY(check_cuttable(cut.piece));
    std::shared_ptr<const void> owner = asset_;
    if (subpiece(cut.piece) != nullptr) owner = subpieces_[cut.piece - asset_->piece_count()];
    const std::shared_ptr<const Piece> whole(owner, &piece(cut.piece));
    const FractureJob job(
        [asset = asset_, whole, cut](Executor* executor) { return make_subpieces(*asset, *whole, cut, executor); });
    return CutJob(job, cut, asset_, whole);
}

Result<std::uint32_t> Wreck::apply(const CutJob& job, Executor* executor) {
    SUNDER_TRY(check_cuttable(job.cut_.piece));
    // Restoring a snapshot makes the subpieces anew, so the same piece may lie at another address.
    const Piece& whole = piece(job.cut_.piece);
    if (job.asset_->fingerprint() != asset_->fingerprint() || (job.piece_.get() != &whole && *job.piece_ != whole)) {
        return invalid("the cut was asked of another object; apply it to that one");
    }
    const Result<Fragments>& fragments = job.result(executor);
    SUNDER_TRY(fragments);
    return replace(job.cut_, *fragments, executor);
}

Result<std::uint32_t> Wreck::replace(const PieceCut& cut, Fragments fragments, Executor* executor) {
    const Piece& whole = piece(cut.piece);
    std::vector<Piece>& subpieces = fragments.pieces;
    if (subpieces.size() < 2) return 0U;

    const std::uint32_t first = piece_count();
    for (Piece& next : subpieces) next.center += whole.center;
    std::vector<Bond> bonds = bonds_to_neighbours(cut.piece, subpieces, executor);
    for (Bond bond : fragments.bonds) {
        bond.a += first;
        bond.b += first;
        bond.center = DVec3(bond.center) + whole.center;
        bonds.push_back(bond);
    }
    SUNDER_TRY(install(cut, std::move(subpieces), bonds));
    return piece_count() - first;
}

Status Wreck::install(const PieceCut& cut, std::vector<Piece> subpieces, std::span<const Bond> bonds) {
    const std::uint32_t first = piece_count();
    std::vector<GraphPiece> nodes;
    nodes.reserve(subpieces.size());
    for (const Piece& next : subpieces) {
        nodes.push_back({next.center, static_cast<float>(next.volume), static_cast<float>(next.mass),
                         structure_.graph().piece(cut.piece).material});
    }
    SUNDER_TRY(structure_.replace(cut.piece, nodes, bonds));

    first_subpiece_.resize(first, no_index);
    first_subpiece_[cut.piece] = static_cast<std::uint32_t>(subpieces_.size());
    for (std::uint32_t i = 0; i < subpieces.size(); ++i) {
        const Aabb box = bounds_in_source(subpieces[i]);
        subpieces_.push_back(std::make_shared<const Subpiece>(
            Subpiece{std::move(subpieces[i]), box, first + i, cut.piece, depth_of(cut.piece) + 1}));
    }
    cuts_.push_back(cut);
    return {};
}

}  // namespace sunder
