// Shattering and slicing. Every piece is closed, and is one lump but for what rides on it. Together they fill the
// solid.
#pragma once

#include "sunder/core/result.h"
#include "sunder/core/tasks.h"
#include "sunder/fracture/sites.h"
#include "sunder/fracture/solid.h"
#include "sunder/mesh/piece.h"

#include <cstdint>
#include <optional>

namespace sunder {

/// What the pieces are made of, and how their cut faces look. Cut faces are in `cut_group`.
struct CutDef {
    double density = 1000;  ///< kg/m³.
    /// The material index of cut faces. If left out: that of the solid's earlier cut faces, or one past its last.
    std::optional<std::uint16_t> inner_material;
    float uv_scale = 1;      ///< Repeats of the inner texture in a metre.
    float roughness = 0;     ///< Of cut faces, from 0 to 1. At 1, bumps reach a seventh of a face's width.
    std::uint64_t seed = 0;  ///< Of the bumps and of jagged cracks.
    /// From 0 to 1: how far cracks wander where they meet the outside. Each side chips flakes off the other.
    float jagged = 0;
    std::optional<DVec3> grain;  ///< The direction in which V of the inner texture runs, on faces along it.
};

/// Parts of the solid that nearly touch are bonded. Crumbs, under a thousandth of the mean piece, ride on a neighbour,
/// and so do the smallest pieces if there are far more than were asked for. Pieces come with no hulls: see
/// add_colliders().
Result<Fragments> shatter(const Solid& solid, const PatternDef& pattern, const CutDef& cut = {},
                          Executor* executor = nullptr);

/// Cuts along the plane through `point`. The pieces behind `normal` come first. A plane that misses gives the
/// solid back, a piece for each part that stands apart.
Result<Fragments> slice(const Solid& solid, const DVec3& point, const DVec3& normal, const CutDef& cut = {},
                        Executor* executor = nullptr);

/// The solid uncut: a piece for each part that stands apart.
Result<Fragments> separate(const Solid& solid, const CutDef& cut = {});

}  // namespace sunder
