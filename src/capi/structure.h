#pragma once

#include "capi/fracture.h"
#include "sunder/asset/wreck.h"
#include "sunder/capi/structure.h"

namespace sunder::capi {

struct HostedStructure {
    std::shared_ptr<Structure> structure;  ///< It keeps a wreck that owns it alive.
    StructureChanges changes;              ///< Of the last update.

    operator Structure&() const { return *structure; }
};

/// SunderMaterial cannot grow, so defs list stiffnesses by the names of their materials.
struct Stiffness {
    std::string material;
    float pascals = 0;
};

/// An error for a name that none of `materials` has.
Status set_stiffnesses(std::span<const Stiffness> stiffnesses, std::span<Material* const> materials);

SUNDER_HELD(Structure, HostedStructure);

SUNDER_HELD(Asset, Asset);
SUNDER_HELD(Wreck, Wreck);

SUNDER_ENUM(CollapseOrder::random, SUNDER_COLLAPSE_RANDOM);

SUNDER_MIRROR(Stiffness, material, pascals);
SUNDER_MIRROR(CollapseDef, order, duration, share, seed);
SUNDER_MIRROR(Refracture, depth, pieces, least_size);
SUNDER_MIRROR(Blow, piece, point, energy, reach, grain);
SUNDER_MIRROR(PointLoad, node, point, force);
SUNDER_MIRROR(LumpMass, mass, volume, center, inertia);
SUNDER_MIRROR(WreckSettings, crater_share, loose_crater_share, ringing, longest_run, boring_cost, most_cuts_by_a_blast,
              shock_seconds, least_blow_speed, contact_margin, most_touches, fewest_pieces_to_snap, lead,
              most_kicked_speed, spray_spread, tumble, crushed_share, burst_share, least_burst, most_burst,
              most_crumbling_pieces, stopping_distance, charge_speed_share);
SUNDER_MIRROR(StressDef, gravity, tolerance, work_per_step);
SUNDER_MIRROR(WreckDef, stress, asset, stress_def, anchors, solidity, refracture, settings, foundations,
              refracture_by_contact);
SUNDER_MIRROR(PieceCut, piece, point, normal, parts, seed);
SUNDER_MIRROR(Blade, point, normal, outline);

inline Fragments fragments_of(const Wreck& wreck, std::uint32_t first) {
    Fragments fragments;
    for (std::uint32_t piece = first; piece < wreck.piece_count(); ++piece)
        fragments.pieces.push_back(wreck.piece(piece));
    return fragments;
}

}  // namespace sunder::capi
