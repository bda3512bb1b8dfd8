#include "fracture/jagged/jagged.h"

#include "core/parallel.h"
#include "fracture/jagged/flaked_face.h"
#include "mesh/mesh_edits.h"

#include <algorithm>
#include <numeric>
#include <optional>

namespace sunder {
namespace {

/// The teeth of a piece with a few large faces are longer, or they would be most of its triangles.
double tooth_length_for(const Mesh& mesh) {
    return (mesh.triangles.size() < 50 ? 0.5 : 0.28) * glm::length(bounds(mesh).size());
}

/// A piece that has some of the outside.
struct OuterPiece {
    Piece* piece = nullptr;
    std::vector<Cap*> caps;
    std::vector<std::uint32_t> slots;  ///< For each cap, its place among those of all the cells.
    std::optional<PieceSkin> skin;
    double tooth_length = 0;
    Mesh flaked;
};

struct CapSlot {
    OuterPiece* owner = nullptr;
    CapOutline outline;
    FlakedFace* face = nullptr;  ///< Null if the cap stays as it is.
    std::uint32_t side = 0;
    const Mesh* other = nullptr;  ///< That of the piece on the other side.
};

class JaggedEdgeBuilder {
public:
    JaggedEdgeBuilder(std::span<CellContents> cells, const SolidData& solid, const CutDef& cut)
        : cells_(cells),
          surface_(solid.surface),
          cut_(cut),
          material_(cut.inner_material.value_or(solid.inner_material)) {
        std::uint32_t slot_count = 0;
        for (CellContents& cell : cells) {
            first_slots_.push_back(slot_count);
            for (std::uint32_t p = 0; p < cell.pieces.size(); ++p) add_if_outer(cell, p);
            slot_count += static_cast<std::uint32_t>(cell.caps.size());
        }
        slots_.resize(slot_count);
    }

    std::span<OuterPiece> outer_pieces() { return outer_; }

    void trace(OuterPiece& outer) {
        std::vector<CapOutline*> outlines;
        outlines.reserve(outer.slots.size());
        for (const std::uint32_t slot : outer.slots) {
            slots_[slot].owner = &outer;
            outlines.push_back(&slots_[slot].outline);
        }
        outer.skin.emplace(outer.piece->mesh, outer.caps, outlines);
        outer.tooth_length = tooth_length_for(outer.piece->mesh);
    }

    void plan(const CapPair& pair, std::uint32_t number, FlakedFace& face) {
        const std::array<CapSlot*, 2> sides{&slot_of(pair.cell, pair.lower),
                                            &slot_of(pair.lower->neighbour, pair.upper)};
        const auto has_rim = [](const auto& ring) {
            return std::ranges::any_of(ring, [](const OutlineCorner& corner) { return corner.fence != no_index; });
        };
        if (sides[1]->owner == nullptr || std::ranges::none_of(sides[0]->outline, has_rim)) return;
        RimStyle style{.tooth_length = std::min(sides[0]->owner->tooth_length, sides[1]->owner->tooth_length),
                       .jagged = cut_.jagged,
                       .tolerance = 2 * surface_.tolerance()};
        for (std::size_t side = 0; side < 2; ++side) {
            const DVec3 center = sides[side]->owner->piece->center - surface_.origin;
            style.most_reach[side] = 0.8 * std::abs(glm::dot(DVec3(pair.lower->normal), center - pair.lower->center));
        }
        const Vec3 shift(sides[1]->owner->piece->center - sides[0]->owner->piece->center);
        face = {
            plan_rim(sides[0]->outline, sides[1]->outline, shift, pair.lower->normal, style, Random(cut_.seed, number)),
            shift};
    }

    /// A cap that two others took for their other side goes to the first.
    void assign(const CapPair& pair, FlakedFace& face) {
        CapSlot& lower = slot_of(pair.cell, pair.lower);
        CapSlot& upper = slot_of(pair.lower->neighbour, pair.upper);
        if (upper.face != nullptr) face = {};
        if (face.empty()) return;
        lower.face = upper.face = &face;
        upper.side = 1;
        lower.other = &upper.owner->piece->mesh;
        upper.other = &lower.owner->piece->mesh;
    }

    void carve(OuterPiece& outer) {
        for (const auto stage : {&FlakedFace::mark_rim, &FlakedFace::carve_flakes}) {
            for (const std::uint32_t slot : outer.slots) {
                if (FlakedFace* face = slots_[slot].face) (face->*stage)(slots_[slot].side, *outer.skin);
            }
        }
    }

    void rebuild(OuterPiece& outer) {
        const Mesh& old = outer.piece->mesh;
        Mesh& mesh = outer.flaked;
        std::vector<std::uint32_t> triangles;
        triangles.reserve(old.triangles.size());
        for (std::uint32_t t = 0; t < old.triangles.size(); ++t) {
            if (!outer.skin->is_taken(t)) triangles.push_back(t);
        }
        reserve_like(old, 24 * outer.caps.size(), mesh);
        MeshCopier copier(old);
        copier.copy(triangles, mesh);

        const FlakedFace::Writer writer{mesh, cut_, material_, outer.piece->center - surface_.origin};
        for (std::size_t i = 0; i < outer.caps.size(); ++i) {
            Cap& cap = *outer.caps[i];
            const CapSlot& slot = slots_[outer.slots[i]];
            const auto first = static_cast<std::uint32_t>(mesh.triangles.size());
            if (slot.face != nullptr) {
                slot.face->write_flat_part(slot.side, cap.normal, writer);
            } else {
                triangles.resize(cap.triangle_count);
                std::iota(triangles.begin(), triangles.end(), cap.first_triangle);
                copier.read_from(old);
                copier.copy(triangles, mesh);
            }
            cap.first_triangle = first;
            cap.triangle_count = static_cast<std::uint32_t>(mesh.triangles.size()) - first;
            if (slot.face != nullptr) slot.face->write_flakes(slot.side, *slot.other, copier, writer);
        }
    }

private:
    static void reserve_like(const Mesh& old, std::size_t more, Mesh& mesh) {
        const std::size_t vertices = old.positions.size() + more;
        mesh.positions.reserve(vertices);
        mesh.normals.reserve(vertices);
        mesh.uv_sets.resize(old.uv_sets.size());
        for (std::vector<Vec2>& uvs : mesh.uv_sets) uvs.reserve(vertices);
        const std::size_t triangles = old.triangles.size() + more / 2;
        mesh.triangles.reserve(triangles);
        mesh.materials.reserve(triangles);
        mesh.groups.reserve(triangles);
    }

    void add_if_outer(CellContents& cell, std::uint32_t piece) {
        std::size_t cap_triangles = 0;
        for (const Cap& cap : cell.caps) cap_triangles += cap.piece == piece ? cap.triangle_count : 0;
        if (cap_triangles == 0 || cap_triangles == cell.pieces[piece].mesh.triangles.size()) return;
        OuterPiece& outer = outer_.emplace_back();
        outer.piece = &cell.pieces[piece];
        outer.caps.reserve(cell.caps.size());
        outer.slots.reserve(cell.caps.size());
        for (std::uint32_t i = 0; i < cell.caps.size(); ++i) {
            if (cell.caps[i].piece != piece) continue;
            outer.caps.push_back(&cell.caps[i]);
            outer.slots.push_back(first_slots_.back() + i);
        }
    }

    CapSlot& slot_of(std::uint32_t cell, const Cap* cap) {
        return slots_[first_slots_[cell] + (cap - cells_[cell].caps.data())];
    }

    std::span<CellContents> cells_;
    const CutSurface& surface_;
    const CutDef& cut_;
    std::uint16_t material_;
    std::vector<OuterPiece> outer_;
    std::vector<std::uint32_t> first_slots_;  ///< For each cell.
    std::vector<CapSlot> slots_;
};

}  // namespace

void make_jagged(std::span<CellContents> cells, std::span<const CapPair> pairs, const SolidData& solid,
                 const CutDef& cut, Executor* executor) {
    JaggedEdgeBuilder jagger(cells, solid, cut);
    const auto for_each_piece = [&](auto stage) {
        const std::span<OuterPiece> outer = jagger.outer_pieces();
        parallel_for(executor, static_cast<std::uint32_t>(outer.size()),
                     [&](std::uint32_t i, std::uint32_t) { stage(outer[i]); });
    };
    const auto for_each_pair = [&](auto stage) {
        parallel_ranges(executor, static_cast<std::uint32_t>(pairs.size()), 16, [&](auto begin, auto end, auto worker) {
            for (std::uint32_t i = begin; i < end; ++i) stage(i, worker);
        });
    };

    std::vector<FlakedFace> faces(pairs.size());
    for_each_piece([&](OuterPiece& outer) { jagger.trace(outer); });
    for_each_pair([&](std::uint32_t i, std::uint32_t) { jagger.plan(pairs[i], i, faces[i]); });
    for (std::size_t i = 0; i < pairs.size(); ++i) jagger.assign(pairs[i], faces[i]);
    for_each_piece([&](OuterPiece& outer) { jagger.carve(outer); });
    std::vector<Triangulator> triangulators(worker_count(executor));
    for_each_pair([&](std::uint32_t i, std::uint32_t worker) {
        if (!faces[i].empty()) faces[i].triangulate(triangulators[worker], solid.surface.tolerance() / 2);
    });
    for_each_piece([&](OuterPiece& outer) { jagger.rebuild(outer); });
    for_each_piece([&](OuterPiece& outer) {
        outer.piece->mesh = std::move(outer.flaked);
        weigh(*outer.piece, cut.density);
    });
}

}  // namespace sunder
