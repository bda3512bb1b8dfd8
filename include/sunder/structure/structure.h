// What is still joined to what, in one copy of an object. It needs no physics:
//
//     structure.strike({.piece = piece, .point = point, .energy = 5000});
//     structure.advance(dt);
//     for (std::uint32_t island : structure.update().islands) ...  // Make, change or drop your body for it.
#pragma once

#include "sunder/core/id.h"
#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/core/tasks.h"
#include "sunder/structure/bond_graph.h"
#include "sunder/structure/stress.h"

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace sunder {

class Archive;

/// A face by which a piece is bonded to the ground. It is as strong as the piece's material.
struct Footing {
    std::uint32_t piece = 0;
    float area = 0;  ///< Zero takes the face of a cube of the piece's volume, in place of `center` and `section` too.
    Vec3 center{0};
    Vec3 normal{0, -1, 0};  ///< Into the ground.
    Mat3 section{0};        ///< As in Bond.
    bool operator==(const Footing&) const = default;
};

struct StructureDef {
    std::shared_ptr<const BondGraph> graph;
    std::vector<std::uint32_t> anchors;  ///< The pieces that never yield.
    bool stress = false;                 ///< Its own weight loads it. Point loads do so in any case.
    StressDef stress_def;
    std::vector<Footing> footings;  ///< At most one for a piece. That of an anchor is left out.
};

/// Damage at a point. It knocks out the nearest pieces one by one, and cracks off ever larger clusters beyond them,
/// for as long as its energy lasts. What is left over weakens the next in line.
struct Blow {
    std::uint32_t piece = 0;  ///< Where it lands. It travels only through bonds that hold.
    Vec3 point{0};
    float energy = 0;        ///< In joules: see Structure::toughness().
    float reach = infinity;  ///< Pieces whose centres are further from `point` are spared, but for the first.
    std::uint8_t grain = 0;  ///< The level of the smallest clusters that it may free. Zero is single pieces.
};

Status validate(const Blow& blow);

struct BlowOutcome {
    std::uint32_t bonds_broken = 0;
    float energy_spent = 0;
    float mass_freed = 0;  ///< Of the pieces and clusters that it broke out.
};

/// How a loose lump gave way.
struct Snap {
    float usage = 0;       ///< The stress in the section over its strength. Zero if the lump held.
    bool crushed = false;  ///< The pieces along the section came loose too.
    Vec3 normal{0};        ///< Of the section.
};

enum class CollapseOrder : std::uint8_t {
    by_size,       ///< The smallest pieces come loose first.
    by_bond_area,  ///< The smallest bonds break first.
    random,
};

struct CollapseDef {
    CollapseOrder order = CollapseOrder::by_bond_area;
    float duration = 2;  ///< In seconds.
    float share = 1;     ///< Of the pieces or bonds that it has taken by the end: from 0 to 1.
    std::uint64_t seed = 0;
};

Status validate(const CollapseDef& def);

/// Pieces that went from one island to a new one.
struct IslandSplit {
    std::uint32_t from = 0;
    std::uint32_t island = 0;
};

/// All that happened between two calls of Structure::update().
struct StructureChanges {
    std::vector<std::uint32_t> broken_bonds;     ///< But for those that went with a piece.
    std::vector<std::uint32_t> removed_pieces;   ///< But for those that were replaced.
    std::vector<std::uint32_t> broken_footings;  ///< The pieces that parted from the ground, and are still there.
    std::vector<IslandSplit> splits;
    std::vector<std::uint32_t>
        islands;  ///< Each that is new, gained or lost pieces, or lost an anchor or a footing. Ascending.
};

/// Pieces and bonds keep their numbers for good, and an island's number is never used again. When an island splits,
/// a large part keeps its number. Reading with an unknown number gives false, zero, no_index or nothing.
class Structure {
public:
    /// With `stress`, this solves it, which copies then share.
    static Result<Structure> create(const StructureDef& def);

    Structure(const Structure& other);
    Structure(Structure&& other) noexcept;
    Structure& operator=(Structure other) noexcept;
    ~Structure();

    const BondGraph& graph() const;
    bool has_piece(std::uint32_t piece) const;
    bool is_anchor(std::uint32_t piece) const;
    /// Whether it has a footing that holds.
    bool is_footed(std::uint32_t piece) const;
    /// Null unless is_footed(). Valid until the next replace().
    const Footing* footing(std::uint32_t piece) const;
    bool holds(std::uint32_t bond) const;
    /// From 0 for a sound piece to 1 for one that has been knocked loose.
    float damage(std::uint32_t piece) const;
    /// The joules that knock a sound piece loose: its kinetic energy at its material's solidity.
    float toughness(std::uint32_t piece) const;
    /// The force, in newtons, that shears a piece out of the bonds that still hold it, and crushes what backs it.
    float bearing(std::uint32_t piece) const;

    /// Islands are as the last update() found them.
    std::uint32_t island_count() const;
    std::uint32_t island_of(std::uint32_t piece) const;
    std::span<const std::uint32_t> pieces_of(std::uint32_t island) const;
    /// Whether it has an anchor or a footing in it.
    bool is_held(std::uint32_t island) const;
    /// Whether the piece has parted from a neighbour, so that its cut faces can be seen.
    bool is_exposed(std::uint32_t piece) const;
    /// The percentage of its volume that is attached: to an anchor or, if it never had one, to the largest island.
    float integrity() const;

    /// Breaking or removing a thing twice does nothing.
    Status break_bond(std::uint32_t bond);
    Status remove_piece(std::uint32_t piece);
    Status break_footing(std::uint32_t piece);
    /// Either way, the piece loses its footing.
    Status set_anchor(std::uint32_t piece, bool anchor);
    /// Breaks a piece out, with whatever is unbreakably bound to it.
    Status loosen(std::uint32_t piece);
    Result<BlowOutcome> strike(const Blow& blow);
    /// Breaks a loose island along its weakest plane section, if it cannot pass `loads` on to its own mass. They are
    /// all the forces on it but gravity. With a `grain` (see Blow), it snaps only between clusters of that level.
    Result<Snap> shock(std::uint32_t island, std::span<const PointLoad> loads, std::uint8_t grain = 0);
    /// Does now what the first shock() at that grain would have to. Later copies of the structure share the result.
    void prepare_shocks(std::uint8_t grain);
    /// Breaks the bonds of an island whose centres lie in a ball. Gives how many.
    Result<std::uint32_t> break_within(std::uint32_t island, const Vec3& center, float radius);

    /// Puts `parts` in the place of a piece, numbered from graph().piece_count() on. `bonds` join them to each other
    /// and to the piece's neighbours, and take after the bonds that the piece had to those. Parts are no anchors.
    /// Those that lie nearest to the piece's footing share it.
    Status replace(std::uint32_t piece, std::span<const GraphPiece> parts, std::span<const Bond> bonds);

    /// Takes the place of a collapse that is under way.
    Status collapse(const CollapseDef& def);
    bool collapsing() const;

    /// Whether it was made with `stress`.
    bool has_weight() const;
    /// Null without `stress`, until the first load. Footings are the bonds that follow those of the graph.
    const StressSolver* stress() const;
    /// Replaces all point loads. On a loose island, give all the forces but gravity, those of its supports too.
    Status set_loads(std::span<const PointLoad> loads);
    /// It does nothing without `stress`.
    Status set_gravity(const Vec3& gravity);
    /// An error that names the worst bond, if the latest solution overloads any.
    Status check_strength() const;

    /// Moves a collapse on, does work on stress in proportion to `seconds`, and breaks what gives way.
    /// With a `grain` (see Blow), the collapse frees whole clusters.
    Status advance(float seconds, Executor* executor = nullptr, std::uint8_t grain = 0);
    /// Whether advance() and update() have nothing to do.
    bool at_rest() const;

    /// Finds the islands, at a cost that follows the size of what broke off. Valid until it is called again.
    const StructureChanges& update();

    /// For Sunder's own use. Each reads into an undamaged structure with the same def and calls of replace().
    /// The first is all of its state. A snapshot of version 1 has the next two.
    friend void transfer(Archive& archive, Structure& structure);
    friend void transfer_pieces(Archive& archive, Structure& structure);
    friend void transfer_solver(Archive& archive, Structure& structure);
    /// Only what is broken, in few bytes. Reading finds the islands anew.
    friend void transfer_damage(Archive& archive, Structure& structure);

private:
    struct State;
    explicit Structure(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace sunder
