// Cutting the solids of a kit, and putting their pieces together.
#include "fracture/kit.h"

#include "core/errors.h"
#include "core/parallel.h"
#include "fracture/cells.h"
#include "fracture/crumbs.h"
#include "fracture/fuse.h"
#include "fracture/lumps.h"
#include "fracture/mesh_copier.h"
#include "fracture/near_bonds.h"
#include "fracture/nearest_piece.h"
#include "fracture/overlaps.h"
#include "fracture/site_placer.h"
#include "sunder/core/limits.h"

#include <algorithm>
#include <map>
#include <queue>

namespace sunder {
namespace {

bool takes_a_share(const FractureGroup& group) {
    return group.piece_size == 0 && !group.whole;
}

/// How many pieces a part should have for each that another has: more near an impact.
double claim_of(const KitPart& part, const PatternDef& pattern, double model_size) {
    if (pattern.kind != Pattern::impact || !pattern.impact) return part.solid.volume();
    const double radius = pattern.radius > 0 ? pattern.radius : 0.06 * model_size;
    const double squared = radius * radius + distance_squared(part.solid.bounds(), *pattern.impact);
    return part.solid.volume() / (squared * std::sqrt(squared));
}

/// One each, and the rest one by one to the part whose pieces are then the largest.
Result<std::vector<std::uint32_t>> share_pieces(const Kit& kit) {
    const PatternDef& pattern = kit.groups[0].pattern;
    const auto [x, y, z] = pattern.counts;
    const bool by_counts = (pattern.kind == Pattern::grid || pattern.kind == Pattern::bricks) && x > 0;
    double left = by_counts ? static_cast<double>(x) * y * z : pattern.pieces;
    double total = left;
    Aabb box;
    for (const KitPart& part : kit.parts) box.include(part.solid.bounds());

    std::vector<std::uint32_t> counts(kit.parts.size(), 1);
    std::priority_queue<std::pair<double, std::uint32_t>> largest;
    for (std::uint32_t i = 0; i < counts.size(); ++i) {
        const FractureGroup& group = kit.groups[kit.parts[i].group];
        if (takes_a_share(group)) {
            largest.emplace(claim_of(kit.parts[i], group.pattern, glm::length(box.size())), i);
            --left;
        } else if (!group.whole) {
            const double count = kit.parts[i].solid.volume() / group.piece_size / group.piece_size / group.piece_size;
            counts[i] = static_cast<std::uint32_t>(std::clamp(count + 0.5, 1.0, 1e9));
            total += count;
        }
    }
    if (total > limits::pieces)
        return fail(ErrorCode::limit_exceeded, total, " pieces are too many: the limit is ", limits::pieces);
    while (left > 0 && !largest.empty()) {
        const auto [each, i] = largest.top();
        largest.pop();
        largest.emplace(each * counts[i] / (counts[i] + 1), i);
        ++counts[i];
        --left;
    }
    return counts;
}

Result<CutCells> cut_part(const Kit& kit, std::uint32_t number, std::optional<std::uint32_t> count,
                          Executor* executor) {
    constexpr double least_slenderness = 2.5;
    const KitPart& part = kit.parts[number];
    const FractureGroup& group = kit.groups[part.group];
    PatternDef pattern = group.pattern;
    CutDef cut = group.cut;
    pattern.seed += number;
    if (count) {
        pattern.pieces = *count;
        pattern.counts = {};
    }
    if (part.box) {
        const double slenderness = part.box->size[0] / part.box->size[1];
        if (pattern.kind == Pattern::uniform && slenderness >= least_slenderness) {
            pattern.kind = Pattern::splinters;
            pattern.stretch = std::min(pattern.stretch, slenderness);
        }
        if (!pattern.axis && pattern.kind != Pattern::radial) pattern.axis = part.box->axes[0];
        if (!cut.grain) cut.grain = pattern.kind == Pattern::splinters ? pattern.axis : part.box->axes[0];
    }
    if (part.is_wall) {
        pattern.kind = Pattern::slabs;
        pattern.axis = part.box->axes[1];
    }
    if (group.whole || (count == 1U && pattern.sites.empty()))
        return cut_into_cells(part.solid, Sites{{DVec3(0)}}, cut, nullptr);
    return cut_into_cells(part.solid, pattern, cut, executor, kit.colliders ? &*kit.colliders : nullptr);
}

/// Adds a part's pieces, and gives the number of its cells that hold any.
std::size_t gather(CutCells cells, std::uint32_t part, const FractureGroup& group, Fragments& all,
                   std::vector<PieceOrigin>& piece_origins) {
    const PatternDef& pattern = group.pattern;
    std::vector<Piece>& pieces = cells.fragments.pieces;
    const auto first = static_cast<std::uint32_t>(all.pieces.size());
    piece_origins.resize(first + pieces.size(), {.part = part, .stays = group.whole});
    const auto keep_largest = [&](std::uint32_t begin, std::uint32_t end) {
        const auto largest = std::ranges::max_element(pieces.begin() + begin, pieces.begin() + end, {}, &Piece::volume);
        piece_origins[first + (largest - pieces.begin())].stays = true;
    };
    if (group.split == Split::parts) keep_largest(0, cells.first_piece.back());

    std::size_t filled = 0;
    const bool sizes_were_chosen = !pattern.sites.empty() || pattern.radius > 0 || group.piece_size > 0;
    for (std::size_t cell = 0; cell + 1 < cells.first_piece.size(); ++cell) {
        if (cells.first_piece[cell] == cells.first_piece[cell + 1]) continue;
        ++filled;
        if (sizes_were_chosen) keep_largest(cells.first_piece[cell], cells.first_piece[cell + 1]);
    }

    // Cells that are laid out in order are meant to be seen, so only slivers leave them.
    const bool scattered = pattern.kind <= Pattern::clustered || pattern.kind == Pattern::splinters;
    const double spare_share = !pattern.sites.empty() ? 0 : scattered ? 0.5 : 0.1;
    double volume = 0;
    for (const Piece& piece : pieces) volume += piece.volume;
    for (PieceOrigin& piece_origin : std::span(piece_origins).subspan(first))
        piece_origin.spare_below = spare_share * volume / static_cast<double>(filled);

    if (first == 0) {
        all = std::move(cells.fragments);
        return filled;
    }
    std::ranges::move(pieces, std::back_inserter(all.pieces));
    for (Bond bond : cells.fragments.bonds) {
        bond.a += first;
        bond.b += first;
        all.bonds.push_back(bond);
    }
    return filled;
}

/// What is not much larger than the piece that it is nearest to goes with that. The rest goes triangle by triangle.
void decorate(std::vector<Piece>& pieces, std::span<const Mesh> decorations) {
    if (decorations.empty()) return;
    const NearestPiece nearest(pieces);
    for (const Mesh& mesh : decorations) {
        Piece& bearer = pieces[std::ranges::min(nearest.to_samples_of(mesh), {}, &NearestPiece::Found::distance).piece];
        if (glm::length(bounds(mesh).size()) <= 2 * glm::length(bounds(bearer.mesh).size())) {
            carry(bearer, mesh, DVec3(0));
            continue;
        }
        std::map<std::uint32_t, std::vector<std::uint32_t>> shares;
        for (std::uint32_t t = 0; t < mesh.triangles.size(); ++t) {
            const auto [a, b, c] = mesh.triangles[t];
            shares[nearest.to((mesh.positions[a] + mesh.positions[b] + mesh.positions[c]) / 3.0F).piece].push_back(t);
        }
        MeshCopier copier(mesh);
        for (const auto& [piece, triangles] : shares) carry(pieces[piece], copier.extract(triangles), DVec3(0));
    }
}

}  // namespace

Result<KitPieces> shatter_kit(const Kit& kit, Executor* executor) {
    SUNDER_TRY(kit.check_solid());
    SUNDER_TRY(require_not_negative("the gap that bonds bridge", kit.gap));
    for (const FractureGroup& group : kit.groups) SUNDER_TRY(validate(group.pattern));

    // A part that shares the pattern with no other takes it as it is.
    const auto shares = [&](const KitPart& part) { return takes_a_share(kit.groups[part.group]); };
    const bool alone = std::ranges::count_if(kit.parts, shares) == 1;
    Result<std::vector<std::uint32_t>> counts = std::vector<std::uint32_t>();
    if (!alone || kit.parts.size() > 1) counts = share_pieces(kit);
    SUNDER_TRY(counts);

    const auto part_count = static_cast<std::uint32_t>(kit.parts.size());
    const bool by_part = part_count > 4 * worker_count(executor);
    std::vector<Result<CutCells>> cuts(part_count, CutCells{});
    parallel_for(by_part ? executor : nullptr, part_count, [&](std::uint32_t i, std::uint32_t) {
        const auto count = alone && shares(kit.parts[i]) ? std::nullopt : std::optional((*counts)[i]);
        cuts[i] = cut_part(kit, i, count, by_part ? nullptr : executor);
    });

    KitPieces made;
    std::vector<PieceOrigin> piece_origins;
    std::size_t asked = 0;
    for (std::uint32_t i = 0; i < part_count; ++i) {
        SUNDER_TRY(cuts[i]);
        asked += gather(*std::move(cuts[i]), i, kit.groups[kit.parts[i].group], made.fragments, piece_origins);
    }
    merge_crumbs(made.fragments, piece_origins, find_near_bonds(made.fragments, kit.bridged_gap(), executor), asked);

    const std::vector<double> own = own_shares(kit.parts, executor);
    for (std::size_t i = 0; i < piece_origins.size(); ++i) {
        if (own[piece_origins[i].part] < 1) scale_mass(made.fragments.pieces[i], own[piece_origins[i].part]);
        made.groups.push_back(kit.parts[piece_origins[i].part].group);
    }
    decorate(made.fragments.pieces, kit.decorations);
    return made;
}

}  // namespace sunder
