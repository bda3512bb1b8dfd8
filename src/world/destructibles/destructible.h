// One live object: its wreck, and the bodies that carry the pieces. Every body's space is the asset's.
#pragma once

#include "asset/press.h"
#include "asset/wreck_damage.h"
#include "sunder/asset/hits.h"
#include "sunder/world/destructibles.h"
#include "world/destructibles/particles.h"
#include "world/destructibles/piece_shapes.h"
#include "world/hits/release.h"

#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace sunder {

/// Where a piece's hulls are.
struct PieceLocation {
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

/// What one call or one step has done to one object, on its way to the bodies. None is kept in between.
struct PendingDamage {
    std::map<BodyId, HitEffects> bodies;
    std::optional<HitCause> cause;
    WreckDamage record;
    bool crumbling = false;  ///< A collapse is under way.
    bool strained = false;   ///< Nothing but stress has broken bonds.

    /// Keeps the harder of two causes.
    void note_cause(const HitCause& other) {
        if (!cause || other.impulse > cause->impulse) cause = other;
    }
};

/// All but its anchors, stress, solidity and refracture, which the wreck checks.
Status validate(const DestructibleDef& def);

inline MassDef mass_def(const LumpMass& mass) {
    return {mass.mass, mass.center, mass.inertia};
}

struct Destructible {
    DestructibleDef def;  ///< A save may have given the wreck another fracture of its asset.
    std::shared_ptr<AssetShapes> shapes;
    std::optional<Wreck> wreck;  ///< Empty only while a snapshot is read.
    PieceShapes subpiece_shapes;
    Vec3 first_gravity{0};  ///< In the asset's space: what the wreck was made with.

    std::vector<PieceLocation> locations;  ///< For each piece, but for subpieces that were cut in this step.
    std::map<BodyId, Lump> lumps;
    BodyId standing;
    bool whole = true;
    bool collapse_started = false;
    std::uint32_t cuts_recorded = 0;
    std::uint64_t history = 0;  ///< A hash of all its damage.

    std::vector<Particle> particles;

    std::vector<PointLoad> loads;  ///< As the stress solver has them.
    WithstoodPresses borne;
    /// Release 8e8f662 counted integrity in pieces. An object from one of its saves keeps that figure until it next
    /// breaks, so that loading a game starts no collapse.
    std::optional<float> old_integrity;

    Structure& structure() { return wreck->structure(); }
    const Structure& structure() const { return wreck->structure(); }

    float integrity() const { return whole ? 100 : old_integrity ? *old_integrity : structure().integrity(); }
    /// Whether it is as its def made it, wherever it may have moved to.
    bool is_untouched() const { return history == 0 && whole && !collapse_started && wreck->asset() == def.asset; }
    /// Null for a piece that is gone or unknown.
    BodyId body_of(std::uint32_t piece) const;
    /// Each replaces the contents of its list. The body must be one of `lumps`.
    void list_islands(BodyId body, std::vector<std::uint32_t>& islands) const;
    void list_pieces(BodyId body, std::vector<std::uint32_t>& pieces) const;

    /// Cooks the subpieces that cuts have made since the last call.
    void cook_subpieces();
    /// Notes that `body`, whose setup has the hulls of `pieces` in that order, carries them.
    void assign_pieces(BodyId body, std::span<const std::uint32_t> pieces);
    /// Lumps of less than this become dust.
    float least_volume() const;
    /// Whether a loose lump of so many pieces can break under its own weight.
    bool bears_weight(std::size_t pieces, const WorldDef& world) const;
    BodyProperties properties_of(const Lump& lump, std::size_t pieces, const WorldDef& world) const;
    /// The body of a loose lump, at rest where it was in the whole.
    BodyDef lump_body(const WorldCore& core, ObjectId id, const Lump& lump, const Mover& mover, BodySetup setup) const;
    /// Fills in what an event says about some pieces of a body that is in `state`.
    Event describe(Event event, std::span<const std::uint32_t> pieces, const LumpMass& mass,
                   const BodyState& state) const;
};

}  // namespace sunder
