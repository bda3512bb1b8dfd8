// One live object: its wreck, and the bodies that carry the pieces. Every body's space is the asset's.
#pragma once

#include "sunder/world/destructibles.h"
#include "sunder/world/world.h"
#include "world/destructibles/piece_shapes.h"

#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace sunder {

/// Where a piece's hulls are.
struct Seat {
    BodyId body;                     ///< Null for a piece that is gone.
    std::uint32_t shape = no_index;  ///< The first of them, in the body's setup.
};

struct Lump {
    /// no_index for the first body of an object, for as long as it may carry several islands.
    std::uint32_t island = no_index;
    std::uint32_t pieces = 0;  ///< In its setup.
    std::uint32_t pieces_off = 0;
    bool cosmetic = false;
    bool buried = false;              ///< It came loose inside the ground, and is static.
    std::optional<Vec3> floats_from;  ///< Where its centre came loose, while it hangs in the air.
};

/// Momentum for what a blow knocks off one body. Its point and vectors are in the asset's space.
struct Kick {
    BodyId body;
    std::uint32_t piece = 0;
    Vec3 point{0};
    float reach = 0;
    Vec3 impulse{0};
    float most_speed = 0;  ///< That the impulse may give.
    Vec3 spray{0};         ///< The velocity of chips at the point, whatever the impulse.
};

/// Pushes the two sides of a cut through one body apart. In the asset's space.
struct Parting {
    BodyId body;
    Vec3 point{0};
    Vec3 velocity{0};  ///< Of the side that it points to.
};

/// A heavy body has ground some of its own pieces loose, which must get out from under it. In the asset's space.
struct Crush {
    BodyId body;
    Vec3 normal{0};  ///< Along which it presses.
    float speed = 0;
};

/// A piece whose lump was set in motion, and the velocity that this added.
struct Launch {
    std::uint32_t piece = 0;
    Vec3 velocity{0};
};

/// The hardest of a step's blows.
struct Cause {
    ObjectId other;
    Vec3 point{0};
    Vec3 normal{0};
    float speed = 0;
    float impulse = 0;
};

/// What has been done to an object, besides the damage to its wreck, since its bodies were last brought up to date.
struct Pending {
    std::vector<Kick> kicks;
    std::vector<BlastDef> blasts;
    std::vector<BodyId> blasted;  ///< The bodies that those may reach.
    std::vector<Parting> partings;
    std::vector<Crush> crushes;    ///< Empty between steps.
    std::vector<Launch> launches;  ///< From records.
    std::vector<std::uint32_t> struck;
    std::vector<std::uint32_t> freed_anchors;
    bool release_all = false;
    bool crumbling = false;  ///< A collapse is under way. False between steps.
    std::optional<Cause> cause;
};

/// All but its anchors, stress, solidity and refracture, which the wreck checks.
Status validate(const DestructibleDef& def);

inline MassDef mass_def(const LumpMass& mass) {
    return {mass.mass, mass.center, mass.inertia};
}

struct Destructible {
    DestructibleDef def;
    std::shared_ptr<AssetShapes> shapes;
    std::optional<Wreck> wreck;  ///< Empty only while a snapshot is read.
    PieceShapes part_shapes;
    Vec3 first_gravity{0};  ///< In the asset's space: what the wreck was made with.

    std::vector<Seat> seats;  ///< For each piece, but for parts that were cut in this step.
    std::map<BodyId, Lump> lumps;
    BodyId standing;
    bool whole = true;
    bool collapse_started = false;
    std::uint32_t cuts_recorded = 0;
    std::uint64_t history = 0;  ///< A hash of all its damage.
    Pending pending;

    std::vector<PointLoad> loads;  ///< As the stress solver has them.
    std::vector<BodyId> loaders;   ///< The bodies that they come from.
    bool loads_stale = false;
    std::uint64_t next_weighing = 0;  ///< The first step in which they may be found again.

    Structure& structure() { return wreck->structure(); }
    const Structure& structure() const { return wreck->structure(); }

    /// Null for a piece that is gone or unknown.
    BodyId body_of(std::uint32_t piece) const;
    /// Each replaces the contents of its list. The body must be one of `lumps`.
    void list_islands(BodyId body, std::vector<std::uint32_t>& islands) const;
    void list_pieces(BodyId body, std::vector<std::uint32_t>& pieces) const;

    /// Cooks the parts that cuts have made since the last call.
    void cook_parts();
    /// Notes that `body`, whose setup has the hulls of `pieces` in that order, carries them.
    void seat(BodyId body, std::span<const std::uint32_t> pieces);
    /// Lumps of less than this become dust.
    float least_volume() const;
    /// Whether a loose lump of so many pieces can break under its own weight.
    bool bears_weight(std::size_t pieces) const;
    BodyProperties properties_of(const Lump& lump, float size, std::size_t pieces, const WorldDef& world) const;
    /// For a blow that has been dealt to the wreck.
    void note_blow(const Kick& kick, const BlowOutcome& outcome, const Cause& cause);
    /// Keeps the harder of two causes.
    void blame(const Cause& cause);
};

}  // namespace sunder
