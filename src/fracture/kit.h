// A model as solids that are cut one by one, and then put together again.
#pragma once

#include "fracture/oriented_box.h"
#include "sunder/fracture/parts.h"
#include "sunder/mesh/colliders.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace sunder {

/// How some of a model's triangles break.
struct FractureGroup {
    PatternDef pattern;
    CutDef cut;
    Split split = Split::none;
    float piece_size = 0;  ///< Zero takes a share of the pieces that the first group asks for.
    bool whole = false;    ///< It is not cut at all.
};

struct KitPart {
    Solid solid;
    std::uint32_t group = 0;
    std::optional<OrientedBox> box;  ///< If its group is split into parts.
    bool is_wall = false;            ///< One side of a hollow box, which breaks into boards.
};

struct Kit {
    std::vector<FractureGroup> groups;
    std::vector<KitPart> parts;
    std::vector<Mesh> decorations;         ///< Each is connected.
    RepairReport repairs;                  ///< Of all the parts together.
    std::optional<Error> no_solid;         ///< Why the first mesh that was meant as a solid is only a decoration.
    std::optional<ColliderDef> colliders;  ///< For jagged pieces: see cut_into_cells().
    float gap = 0;                         ///< The widest that bonds bridge. Zero is the usual one.

    /// Repairs the mesh into parts of a new group. What has no inside becomes decoration.
    Status add(const Mesh& mesh, const FractureGroup& group, const RepairDef& repair, Executor* executor);
    void add_decoration(const Mesh& mesh);
    /// An error if nothing solid was added.
    Status check_solid() const;
    float bridged_gap() const;
};

struct KitPieces {
    Fragments fragments;
    std::vector<std::uint32_t> groups;  ///< For each piece.
};

/// One group that is split into parts.
Result<Kit> kit_of_parts(const Mesh& mesh, const PatternDef& pattern, const RepairDef& repair, const CutDef& cut,
                         Executor* executor);

Result<KitPieces> shatter_kit(const Kit& kit, Executor* executor);

/// That of the cut faces that the mesh has, or else one past its last.
std::uint16_t inner_material_of(const Mesh& mesh);

}  // namespace sunder
