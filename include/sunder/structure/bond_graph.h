// Which pieces hold on to which. One graph serves every copy of an object.
#pragma once

#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/mesh/material.h"
#include "sunder/mesh/piece.h"

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace sunder {

/// A piece as the graph sees it.
struct GraphPiece {
    Vec3 center{0};  ///< Of mass.
    float volume = 1;
    float mass = 1;
    std::uint32_t material = 0;  ///< Into BondGraphDef::materials.
    bool operator==(const GraphPiece&) const = default;
};

enum class Grip : std::uint8_t {
    breakable,
    unbreakable,  ///< Inside a cluster that is not demolishable.
    none,         ///< The pieces only touch.
};

struct BondRole {
    Grip grip = Grip::breakable;
    /// How many levels of clusters part here: 0 inside the finest cluster. Far from a blow only high seams crack.
    std::uint8_t seam = 0;
    bool operator==(const BondRole&) const = default;
};

struct BondGraphDef {
    std::vector<Material> materials{Material{}};
    std::vector<GraphPiece> pieces;
    std::vector<Bond> bonds;      ///< At most one for a pair of pieces, in any order.
    std::vector<BondRole> roles;  ///< One for each bond. Empty makes them all breakable.
    bool operator==(const BondGraphDef&) const = default;
};

/// One end of a bond, as seen from the other.
struct Neighbour {
    std::uint32_t piece = 0;
    std::uint32_t bond = 0;
};

/// Numbers that are passed to it must be in range.
class BondGraph {
public:
    /// The error names the first piece or bond that is at fault.
    static Result<BondGraph> create(BondGraphDef def);
    /// The same with no copy, if it has a role for each bond. Nothing may change it from now on.
    static Result<BondGraph> share(std::shared_ptr<const BondGraphDef> shared);

    BondGraph(const BondGraph& other);
    BondGraph(BondGraph&&) = default;
    BondGraph& operator=(const BondGraph& other) { return *this = BondGraph(other); }
    BondGraph& operator=(BondGraph&&) = default;
    ~BondGraph() = default;

    /// What it was made from and has grown by, with a role for each bond.
    const BondGraphDef& def() const { return *def_; }
    std::uint32_t piece_count() const { return static_cast<std::uint32_t>(def_->pieces.size()); }
    std::uint32_t bond_count() const { return static_cast<std::uint32_t>(def_->bonds.size()); }
    const GraphPiece& piece(std::uint32_t piece) const { return def_->pieces[piece]; }
    const Bond& bond(std::uint32_t bond) const { return def_->bonds[bond]; }
    BondRole role(std::uint32_t bond) const { return def_->roles[bond]; }
    const Material& material_of(std::uint32_t piece) const { return def_->materials[def_->pieces[piece].material]; }
    std::uint8_t highest_seam() const { return highest_seam_; }

    std::span<const Neighbour> neighbours(std::uint32_t piece) const {
        return std::span(neighbours_).subspan(runs_[piece].first, runs_[piece].count);
    }

    /// Adds pieces, and bonds that each reach at least one of them. Nothing is renumbered.
    Status grow(std::span<const GraphPiece> pieces, std::span<const Bond> bonds, std::span<const BondRole> roles);

private:
    struct Run {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    BondGraph() = default;
    void link_from(std::uint32_t first_bond);

    std::shared_ptr<const BondGraphDef> def_;
    std::shared_ptr<BondGraphDef> grown_;  ///< The same as `def_`, once it has grown.
    std::vector<Run> runs_;
    std::vector<Neighbour> neighbours_;
    std::uint8_t highest_seam_ = 0;
};

}  // namespace sunder
