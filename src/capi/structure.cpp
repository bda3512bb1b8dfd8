// Structures, and the wrecks that own one.
#include "capi/structure.h"

#include "core/errors.h"

#include <algorithm>

namespace sunder::capi {

/// SunderStructureDef holds the graph's def too.
struct StructureArrays : StructureDef, BondGraphDef {
    std::vector<Stiffness> stiffnesses;
};

SUNDER_MIRROR(GraphPiece, center, volume, mass, material);
SUNDER_MIRROR(Footing, piece, area, center, normal, section);
SUNDER_MIRROR(StructureDef, stress, pieces, bonds, materials, anchors, stress_def, stiffnesses, footings);
SUNDER_MIRROR(BlowOutcome, bonds_broken, energy_spent, mass_freed);
SUNDER_MIRROR(IslandSplit, from, island);
SUNDER_MIRROR(BondStress, force, moment, tension, compression, shear, usage);
SUNDER_MIRROR(Impact, piece, point, speed, mass, force, width, grain);
SUNDER_MIRROR(ImpactOutcome, blow, crushed, reach, exit_speed);

Status set_stiffnesses(std::span<const Stiffness> stiffnesses, std::span<Material* const> materials) {
    std::vector<std::string> names;
    for (const Material* material : materials) names.push_back(material->name);
    for (const Stiffness& stiffness : stiffnesses) {
        if (std::ranges::count(names, stiffness.material) == 0)
            return unknown_name("material", stiffness.material, names);
        SUNDER_TRY(require_positive(text("the stiffness of material \"", stiffness.material, '"'), stiffness.pascals));
        for (Material* material : materials) {
            if (material->name == stiffness.material) material->stiffness = stiffness.pascals;
        }
    }
    return {};
}

namespace {

Result<HostedStructure> create_structure(StructureArrays parts) {
    std::vector<Material*> materials;
    materials.reserve(parts.materials.size());
    for (Material& material : parts.materials) materials.push_back(&material);
    SUNDER_TRY(set_stiffnesses(parts.stiffnesses, materials));
    Result<BondGraph> graph = BondGraph::create(std::move(static_cast<BondGraphDef&>(parts)));
    SUNDER_TRY(graph);
    parts.graph = std::make_shared<const BondGraph>(*std::move(graph));
    Result<Structure> structure = Structure::create(parts);
    SUNDER_TRY(structure);
    return HostedStructure{std::make_shared<Structure>(*std::move(structure))};
}

Status update(HostedStructure& hosted) {
    hosted.changes = hosted.structure->update();
    return {};
}

template <auto Member>
auto changed(const HostedStructure& hosted) {
    return std::span(hosted.changes.*Member);
}

std::vector<SunderPieceState> piece_states(const Structure& of) {
    std::vector<SunderPieceState> states(of.graph().piece_count());
    for (std::uint32_t i = 0; i < states.size(); ++i) {
        states[i] = {of.has_piece(i) ? of.island_of(i) : no_index, of.is_anchor(i), of.is_exposed(i), of.damage(i),
                     of.toughness(i)};
    }
    return states;
}

std::vector<SunderBondState> bond_states(const Structure& of) {
    std::vector<SunderBondState> states(of.graph().bond_count());
    for (std::uint32_t i = 0; i < states.size(); ++i) {
        states[i].holds = of.holds(i);
        if (of.stress() != nullptr) states[i].stress = given<SunderBondStress>(of.stress()->stress(i));
    }
    return states;
}

Result<LumpMass> mass_of(const Wreck& wreck, std::span<const std::uint32_t> pieces) {
    for (const std::uint32_t piece : pieces) SUNDER_TRY(check_index("piece", piece, wreck.piece_count()));
    return wreck.mass_of(pieces);
}

}  // namespace
}  // namespace sunder::capi

using namespace sunder;
using namespace sunder::capi;

SUNDER_INIT(stress_def, StressDef)
SUNDER_INIT(blow, Blow)
SUNDER_INIT(collapse_def, CollapseDef)
SUNDER_INIT(wreck_def, WreckDef)
SUNDER_INIT(impact, Impact)
SUNDER_INIT(piece_cut, PieceCut)
SUNDER_DESTROY(structure, Structure)
SUNDER_DESTROY(wreck, Wreck)

SunderStatus sunder_structure_def_init(SunderStructureDef* def, uint32_t struct_size) {
    return init(__func__, def, struct_size, given<SunderStructureDef>(StructureArrays{}));
}

SunderStatus sunder_structure_create(SunderContext context, const SunderStructureDef* def, SunderStructure* structure) {
    return SUNDER_CALL(context, &create_structure, Made(structure), def);
}

SunderStatus sunder_structure_strike(SunderStructure structure, const SunderBlow* blow, SunderBlowOutcome* outcome) {
    return SUNDER_CALL(structure, &Structure::strike, Maybe(outcome), blow);
}

SunderStatus sunder_structure_break_bond(SunderStructure structure, uint32_t bond) {
    return SUNDER_CALL(structure, &Structure::break_bond, none, bond);
}

SunderStatus sunder_structure_break_within(SunderStructure structure, uint32_t island, SunderVec3 center, float radius,
                                           uint32_t* broken) {
    return SUNDER_CALL(structure, &Structure::break_within, Maybe(broken), island, center, radius);
}

SunderStatus sunder_structure_remove_piece(SunderStructure structure, uint32_t piece) {
    return SUNDER_CALL(structure, &Structure::remove_piece, none, piece);
}

SunderStatus sunder_structure_loosen(SunderStructure structure, uint32_t piece) {
    return SUNDER_CALL(structure, &Structure::loosen, none, piece);
}

SunderStatus sunder_structure_set_anchor(SunderStructure structure, uint32_t piece, SunderFlag anchor) {
    return SUNDER_CALL(structure, &Structure::set_anchor, none, piece, anchor);
}

SunderStatus sunder_structure_set_loads(SunderStructure structure, const SunderPointLoad* loads, uint32_t loads_count) {
    return SUNDER_CALL(structure, &Structure::set_loads, none, Items(loads, loads_count));
}

SunderStatus sunder_structure_set_gravity(SunderStructure structure, SunderVec3 gravity) {
    return SUNDER_CALL(structure, &Structure::set_gravity, none, gravity);
}

SunderStatus sunder_structure_collapse(SunderStructure structure, const SunderCollapseDef* def) {
    return SUNDER_CALL(structure, &Structure::collapse, none, def);
}

SunderStatus sunder_structure_advance(SunderStructure structure, float seconds) {
    return SUNDER_CALL(structure, &Structure::advance, none, seconds, own_context, std::uint8_t{0});
}

SunderStatus sunder_structure_at_rest(SunderStructure structure, SunderFlag* at_rest) {
    return SUNDER_CALL(structure, &Structure::at_rest, Into(at_rest));
}

SunderStatus sunder_structure_update(SunderStructure structure) {
    return SUNDER_CALL(structure, &update, none);
}

SunderStatus sunder_structure_changed_islands(SunderStructure structure, uint32_t* islands, uint32_t capacity,
                                              uint32_t* count) {
    return SUNDER_CALL(structure, &changed<&StructureChanges::islands>, List(islands, capacity, count));
}

SunderStatus sunder_structure_splits(SunderStructure structure, SunderIslandSplit* splits, uint32_t capacity,
                                     uint32_t* count) {
    return SUNDER_CALL(structure, &changed<&StructureChanges::splits>, List(splits, capacity, count));
}

SunderStatus sunder_structure_broken_bonds(SunderStructure structure, uint32_t* bonds, uint32_t capacity,
                                           uint32_t* count) {
    return SUNDER_CALL(structure, &changed<&StructureChanges::broken_bonds>, List(bonds, capacity, count));
}

SunderStatus sunder_structure_removed_pieces(SunderStructure structure, uint32_t* pieces, uint32_t capacity,
                                             uint32_t* count) {
    return SUNDER_CALL(structure, &changed<&StructureChanges::removed_pieces>, List(pieces, capacity, count));
}

SunderStatus sunder_structure_island_count(SunderStructure structure, uint32_t* islands) {
    return SUNDER_CALL(structure, &Structure::island_count, Into(islands));
}

SunderStatus sunder_structure_pieces_of(SunderStructure structure, uint32_t island, uint32_t* pieces, uint32_t capacity,
                                        uint32_t* count) {
    return SUNDER_CALL(structure, &Structure::pieces_of, List(pieces, capacity, count), island);
}

SunderStatus sunder_structure_is_held(SunderStructure structure, uint32_t island, SunderFlag* held) {
    return SUNDER_CALL(structure, &Structure::is_held, Into(held), island);
}

SunderStatus sunder_structure_integrity(SunderStructure structure, float* percent) {
    return SUNDER_CALL(structure, &Structure::integrity, Into(percent));
}

SunderStatus sunder_structure_piece_states(SunderStructure structure, SunderPieceState* states, uint32_t capacity,
                                           uint32_t* count) {
    return SUNDER_CALL(structure, &piece_states, List(states, capacity, count));
}

SunderStatus sunder_structure_bond_states(SunderStructure structure, SunderBondState* states, uint32_t capacity,
                                          uint32_t* count) {
    return SUNDER_CALL(structure, &bond_states, List(states, capacity, count));
}

SunderStatus sunder_wreck_create(SunderContext context, const SunderWreckDef* def, SunderWreck* wreck) {
    return SUNDER_CALL(context, &Wreck::create, Made(wreck), def);
}

SunderStatus sunder_wreck_structure(SunderWreck wreck, SunderStructure* structure) {
    const auto work = [](Wreck& of, const std::shared_ptr<Wreck>& owner) {
        return HostedStructure{{owner, &of.structure()}};
    };
    return SUNDER_CALL(wreck, work, Made(structure), wreck);
}

SunderStatus sunder_wreck_piece_count(SunderWreck wreck, uint32_t* pieces) {
    return SUNDER_CALL(wreck, &Wreck::piece_count, Into(pieces));
}

SunderStatus sunder_wreck_fragments(SunderWreck wreck, uint32_t first, SunderFragments* fragments) {
    return SUNDER_CALL(wreck, &fragments_of, Made(fragments), first);
}

SunderStatus sunder_wreck_piece_at(SunderWreck wreck, SunderVec3 point, uint32_t* piece) {
    return SUNDER_CALL(wreck, &Wreck::piece_at, Into(piece), point);
}

SunderStatus sunder_wreck_mass_of(SunderWreck wreck, const uint32_t* pieces, uint32_t pieces_count,
                                  SunderLumpMass* mass) {
    return SUNDER_CALL(wreck, &mass_of, Into(mass), Items(pieces, pieces_count));
}

SunderStatus sunder_wreck_strike(SunderWreck wreck, const SunderBlow* blow, SunderBlowOutcome* outcome) {
    return SUNDER_CALL(wreck, &Wreck::strike, Maybe(outcome), blow, own_context);
}

SunderStatus sunder_wreck_collide(SunderWreck wreck, const SunderImpact* impact, SunderImpactOutcome* outcome) {
    return SUNDER_CALL(wreck, &Wreck::collide, Maybe(outcome), impact, own_context);
}

SunderStatus sunder_wreck_pierce(SunderWreck wreck, const SunderImpact* impact, SunderImpactOutcome* outcome) {
    const auto work = [](Wreck& of, const Impact& cause, Executor* executor) { return of.pierce(cause, executor); };
    return SUNDER_CALL(wreck, work, Maybe(outcome), impact, own_context);
}

SunderStatus sunder_wreck_blast(SunderWreck wreck, uint32_t island, SunderVec3 center, float radius) {
    const auto work = [](Wreck& of, std::uint32_t one, const Vec3& middle, float reach, Executor* executor) {
        return of.blast(one, middle, reach, executor);
    };
    return SUNDER_CALL(wreck, work, none, island, center, radius, own_context);
}

SunderStatus sunder_wreck_cut(SunderWreck wreck, const SunderPieceCut* cut, uint32_t* parts) {
    return SUNDER_CALL(wreck, &Wreck::cut, Maybe(parts), cut, own_context);
}

SunderStatus sunder_wreck_slice(SunderWreck wreck, const uint32_t* islands, uint32_t islands_count,
                                const SunderBlade* blade) {
    return SUNDER_CALL(wreck, &Wreck::slice, none, Items(islands, islands_count), blade);
}
