#include "fracture/cells.h"

#include "core/errors.h"
#include "core/parallel.h"
#include "fracture/cap_pairs.h"
#include "fracture/details.h"
#include "fracture/jagged/jagged.h"
#include "fracture/roughen.h"
#include "fracture/site_placer.h"

#include <atomic>
#include <memory>

namespace sunder {
namespace {

Status check(const CutDef& cut) {
    SUNDER_TRY(require_positive("the density", cut.density));
    SUNDER_TRY(require_positive("the UV scale of cut faces", cut.uv_scale));
    SUNDER_TRY(require_between("the jaggedness", cut.jagged, 0, 1));
    if (cut.grain && normalize_or(*cut.grain, DVec3(0)) == DVec3(0))
        return invalid("the grain must be finite and not zero");
    return require_between("the roughness", cut.roughness, 0, 1);
}

Result<std::vector<CellContents>> cut_cells(const SolidData& solid, const Sites& sites, const CutDef& cut,
                                            Executor* executor) {
    const Kernels kernels = best_kernels();
    const Diagram diagram(sites, solid.half_size, kernels);
    const CapStyle style{cut.inner_material.value_or(solid.inner_material), cut.uv_scale, cut.grain};

    std::vector<CellContents> cells(diagram.size());
    std::vector<std::unique_ptr<CellCutter>> cutters(worker_count(executor));
    std::atomic<bool> failed = false;
    const std::uint32_t grain = 1 + diagram.size() / 256;
    parallel_ranges(executor, diagram.size(), grain, [&](std::uint32_t begin, std::uint32_t end, std::uint32_t worker) {
        if (!cutters[worker])
            cutters[worker] = std::make_unique<CellCutter>(solid, diagram, kernels, style, cut.density);
        for (std::uint32_t rank = begin; rank < end; ++rank) {
            const std::uint32_t site = diagram.cell_at(rank);
            if (std::optional<CellContents> contents = cutters[worker]->cut(site)) {
                cells[site] = *std::move(contents);
            } else {
                failed = true;
            }
        }
    });
    if (failed) return invalid("the sites are too far from the solid, for its size, to tell their cells apart");
    return cells;
}

Status add_cell_colliders(std::span<CellContents> cells, const ColliderDef& def, Executor* executor) {
    std::vector<Piece*> pieces;
    for (CellContents& cell : cells) {
        for (Piece& piece : cell.pieces) pieces.push_back(&piece);
    }
    return add_colliders_to(pieces, def, executor);
}

}  // namespace

Result<CutCells> cut_into_cells(const Solid& whole, const Sites& sites, const CutDef& cut, Executor* executor,
                                const ColliderDef* colliders) {
    SUNDER_TRY(check(cut));
    const SolidData& solid = whole.data();
    Result<std::vector<CellContents>> cells = cut_cells(solid, sites, cut, executor);
    SUNDER_TRY(cells);
    const std::vector<CapPair> pairs = pair_caps(*cells);
    if (cut.jagged > 0 && colliders != nullptr) SUNDER_TRY(add_cell_colliders(*cells, *colliders, executor));
    if (cut.jagged > 0) make_jagged(*cells, pairs, solid, cut, executor);
    if (cut.roughness > 0) roughen(*cells, pairs, solid, cut, executor);
    if (!solid.closed.detail.empty()) hand_out_details(*cells, solid.surface.origin);

    std::vector<std::uint32_t> first_piece(cells->size() + 1, 0);
    for (std::size_t i = 0; i < cells->size(); ++i) {
        first_piece[i + 1] = first_piece[i] + static_cast<std::uint32_t>((*cells)[i].pieces.size());
    }
    if (first_piece.back() == 0)
        return fail(ErrorCode::bad_mesh, "the solid is too thin to cut: under a millionth of its size");

    Fragments fragments{{}, make_bonds(pairs, first_piece, solid.surface.origin)};
    fragments.pieces.reserve(first_piece.back());
    for (CellContents& cell : *cells) {
        for (Piece& piece : cell.pieces) fragments.pieces.push_back(std::move(piece));
    }
    return CutCells{std::move(fragments), std::move(first_piece)};
}

Result<CutCells> cut_into_cells(const Solid& solid, const PatternDef& pattern, const CutDef& cut, Executor* executor,
                                const ColliderDef* colliders) {
    const Result<Sites> sites = place_sites(solid.data(), pattern, executor);
    SUNDER_TRY(sites);
    return cut_into_cells(solid, *sites, cut, executor, colliders);
}

}  // namespace sunder
