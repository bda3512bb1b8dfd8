// A thing that can break, cut into its pieces ahead of time. Any number of objects share one.
#pragma once

#include "sunder/asset/bonds.h"
#include "sunder/core/result.h"
#include "sunder/core/tasks.h"
#include "sunder/fracture/fracture.h"
#include "sunder/fracture/parts.h"
#include "sunder/mesh/colliders.h"
#include "sunder/mesh/editable_mesh.h"
#include "sunder/mesh/material.h"
#include "sunder/mesh/piece.h"
#include "sunder/mesh/render_material.h"
#include "sunder/mesh/repair.h"
#include "sunder/structure/bond_graph.h"
#include "sunder/structure/clusters.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace sunder {

/// Says what the triangles of one render material, or one group, or both are made of. A model's nodes are its groups.
struct MaterialRule {
    std::optional<std::uint16_t> render_material;
    std::optional<std::uint16_t> group;
    Material material;
    std::optional<std::uint16_t> inner_material;  ///< For the cut faces of its pieces, in place of CutDef's.
};

enum class GlassKind : std::uint8_t;  // In sunder/glass/glass_def.h.

struct Glazing {
    GlassKind kind{1};    ///< Annealed.
    float thickness = 0;  ///< In metres. Zero is as it was modelled, or that of a window if it is a sheet.
    bool operator==(const Glazing&) const = default;
};

enum class PartRole : std::uint8_t {
    breakable,
    unbreakable,  ///< Each lump is one piece, which nothing cuts. It can still be broken off its neighbours.
    decoration,   ///< It has no mass or collider, and is carried by the nearest pieces.
    glass,        ///< It is left out of the solid, and becomes live panes.
};

/// Says how the triangles of one render material, or one group, or both break. They are cut apart from the rest of the
/// model, and bonded to what they touch. What is left out is as for the whole.
struct PartRule {
    std::optional<std::uint16_t> render_material;
    std::optional<std::uint16_t> group;
    PartRole role = PartRole::breakable;
    std::optional<Pattern> pattern;
    float piece_size = 0;        ///< The side of a cube as large as a piece. Zero takes a share of PatternDef::pieces.
    std::optional<Split> split;  ///< If left out, `splinters` split into parts.
    std::optional<float> jagged;
    Glazing glazing;
    bool operator==(const PartRule&) const = default;
};

struct AssetDef {
    Material material;  ///< Wherever no rule says otherwise.
    /// The first that fits a triangle counts. A piece is of the material that covers most of its outside, and one
    /// with no outside takes after the nearest piece that has one.
    std::vector<MaterialRule> material_rules;
    RepairDef repair;
    CutDef cut;                               ///< Its density is not used.
    ColliderDef colliders{.max_points = 44};  ///< With fewer, rounded pieces are seen to sink into the floor.
    BondSearch bond_search;
    BondFilter bond_filter;
    ClusterDef clusters;
    std::shared_ptr<const Palette> palette;  ///< Only carried along, for whoever draws it.

    // For Asset::shatter().

    Split split = Split::none;
    /// The first that fits a triangle counts. Glass is taken triangle by triangle. Otherwise a shell that several rules
    /// fit is divided if each share encloses a solid, and else follows the rule that covers most of it.
    std::vector<PartRule> part_rules;
};

/// A piece that was cut elsewhere, where it lies in the whole.
struct PrecutPiece {
    Mesh mesh;
    std::optional<Material> material;  ///< In place of what the asset's def gives.
    bool anchored = false;
};

/// Glass that a PartRule took out of the model. It is in neither the unbroken mesh nor any piece.
struct AssetPane {
    Mesh surface;             ///< Connected, and as it was modelled: a sheet or a slab, flat or curved.
    std::uint32_t piece = 0;  ///< The one that it is set in.
    Glazing glazing;
};

/// All that an asset is, as plain data to store. Everything is in the space of the original mesh.
struct AssetData {
    Mesh whole;                 ///< What is drawn until it breaks.
    std::vector<Piece> pieces;  ///< With their hulls.
    BondGraphDef graph;
    Clusters clusters;
    std::vector<std::uint32_t> anchors;  ///< Pieces that never yield, in any object.
    CutDef cut;                          ///< For pieces that are cut again.
    ColliderDef colliders;               ///< Likewise.
    std::shared_ptr<const Palette> palette;
    std::vector<AssetPane> panes;
    std::vector<std::uint32_t> unbreakable;  ///< Pieces that nothing cuts, in rising order.
    float gap = 0;  ///< The widest that is bridged between the lumps of a piece when it is cut again.
};

/// Pieces in one buffer, where they lie in the whole. A vertex shader that moves each vertex by the pose of its
/// piece draws a wreck with one call for each batch.
struct MergedMesh {
    Mesh mesh;
    std::vector<std::uint32_t> pieces;  ///< For each vertex.
    std::vector<MaterialRun> batches;   ///< By ascending material.
};

class Asset;
using AssetPtr = std::shared_ptr<const Asset>;

class Asset {
public:
    static Result<AssetPtr> shatter(const Mesh& mesh, const PatternDef& pattern = {}, const AssetDef& def = {},
                                    Executor* executor = nullptr);
    /// Makes the colliders and finds the bonds. A piece keeps its place in the list as its number.
    static Result<AssetPtr> from_pieces(std::span<const PrecutPiece> pieces, const AssetDef& def = {},
                                        Executor* executor = nullptr);
    /// From a fracture of `whole` that is done already. Pieces that have no hulls get them.
    static Result<AssetPtr> from_fragments(Mesh whole, Fragments fragments, const AssetDef& def = {},
                                           Executor* executor = nullptr);
    /// Checks that it all fits together.
    static Result<AssetPtr> from_data(AssetData given);

    const AssetData& data() const { return *data_; }
    std::uint32_t piece_count() const { return static_cast<std::uint32_t>(data_->pieces.size()); }
    const std::shared_ptr<const BondGraph>& graph() const { return graph_; }
    const Aabb& bounds() const { return bounds_; }
    std::span<const Aabb> piece_bounds() const { return piece_bounds_; }
    double volume() const { return volume_; }
    /// The side of a cube as large as the mean piece.
    float piece_size() const { return piece_size_; }
    /// A hash of all that bears on how it breaks and moves. The same on every machine.
    std::uint64_t fingerprint() const { return fingerprint_; }

    /// For Sunder's own use: a piece, ready to be cut again. Null unless the asset has only a few.
    const Solid* prepared(std::uint32_t piece) const { return piece < solids_.size() ? &solids_[piece] : nullptr; }

    /// Made anew by each call.
    MergedMesh merged() const;

private:
    Asset() = default;

    std::shared_ptr<const AssetData> data_;  ///< The graph shares it.
    std::shared_ptr<const BondGraph> graph_;
    Aabb bounds_;
    std::vector<Aabb> piece_bounds_;
    std::vector<Solid> solids_;
    double volume_ = 0;
    float piece_size_ = 0;
    std::uint64_t fingerprint_ = 0;
};

}  // namespace sunder
