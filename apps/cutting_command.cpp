#include "cutting_command.h"

#include "asset/piece_materials.h"
#include "core/errors.h"
#include "fracture/fuse.h"
#include "fracture/lumps.h"
#include "mesh/hollow/hollow.h"
#include "sunder/asset/presets.h"
#include "sunder/io/looks.h"

#include <algorithm>

namespace sunder {

struct CuttingCommand::Outcome {
    std::vector<std::string> warnings;
    RepairReport repairs;
    Fragments fragments;
    Palette palette;
    FileBatch outputs;
};

void CuttingCommand::declare(Options& options) {
    options.output("-o,--output", extension(), output_, "Where the pieces go").required();
    declare_cut(options);
    model_.declare(options);
    cut_.declare(options);
    if (!writes_hulls()) {
        options.choice("--colliders", collider_format_, {"none", "omi", "ucx"},
                       "Write hulls, for Godot (omi) or Unreal (ucx)");
    }
    picture_.declare(options, "the pieces, pushed apart");
    options.number("--spread", "K", spread_, 0, 10, "How far apart (default 0.35)");
    work_.declare(options);
}

void CuttingCommand::declare_cut(Options& options) {
    pattern_.declare(options);
    kit_.declare(options);
}

Result<std::vector<std::size_t>> CuttingCommand::make_defs(Model& model, PatternDef& pattern, AssetDef& def) const {
    Aabb box;
    for (const ModelNode& node : model.nodes) box.include(bounds(node.mesh));
    pattern.seed = def.cut.seed = work_.seed.value_or(0);
    if (kit_.preset) SUNDER_TRY(apply_preset(*kit_.preset, box, pattern, def));
    cut_.apply(box, def);
    adapt(model, model_.path, def.material);
    pattern = pattern_.def_for(model, pattern);
    def.repair = model_.repair_for(model);
    def.colliders.max_hulls =
        cut_.max_hulls.value_or(def.repair.hollow > 0 ? hollow_max_hulls : def.colliders.max_hulls);
    def.split = kit_.split.value_or(def.split);
    def.bond_search.gap = kit_.gap;

    Result<std::vector<std::size_t>> sources = add_rules(kit_.rules, model, def);
    SUNDER_TRY(sources);
    if (kit_.preset)
        SUNDER_TRY(fit_preset({*kit_.preset, model_.hollow.has_value(), model_.floors.has_value()}, model, def));
    def.cut.inner_material = static_cast<std::uint16_t>(model.palette.size());
    model.palette.push_back(inner_look(def.material.name, model.palette));
    def.palette = std::make_shared<const Palette>(model.palette);
    return sources;
}

Status CuttingCommand::work_once(Stages& stages, Executor& executor, Outcome& outcome) const {
    Result<Model> model = stages.time("load", [&] { return model_.load(picture_.wanted()); });
    SUNDER_TRY(model);
    PatternDef pattern;
    AssetDef def;
    const auto sources = make_defs(*model, pattern, def);
    if (!sources) return within(model_.path, sources.error());
    outcome.palette = *def.palette;

    const Mesh mesh = merge_nodes(*model);
    Result<PreparedModel> prepared =
        stages.time("prepare", [&] { return prepare_model(mesh, pattern, def, &executor); });
    if (!prepared) return model_.explain(prepared.error());
    if (!model_.hollow && !model_.floors && kit_.preset) prepared->kit.repairs.warnings.clear();
    if (!writes_hulls()) prepared->kit.colliders.reset();
    outcome.repairs = prepared->kit.repairs;
    outcome.warnings = model->warnings;
    std::ranges::move(idle_settings(*prepared, kit_.rules, *sources), std::back_inserter(outcome.warnings));

    Result<CutModel> pieces = stages.time("fracture", [&] { return cut(*model, *prepared, executor); });
    if (!pieces) return within(model_.path, pieces.error());
    if (!def.material_rules.empty()) apply_materials(pieces->fragments, def);

    if (writes_hulls() || work_.json || picture_.show == Overlay::collision) {
        SUNDER_TRY(stages.time(
            "colliders", [&] { return add_missing_colliders(pieces->fragments.pieces, def.colliders, &executor); }));
    }

    return stages.time("write", [&]() -> Status {
        const auto bytes = encode(*model, prepared->unglazed ? *prepared->unglazed : mesh, *pieces, def);
        if (!bytes) return within(model_.path, bytes.error());
        outcome.fragments = std::move(pieces->fragments);
        return outcome.outputs.add(output_, *bytes);
    });
}

Result<CutModel> CuttingCommand::cut(const Model& /*model*/, const PreparedModel& prepared, Executor& executor) const {
    return cut_model(prepared, &executor);
}

// Nothing in a GLB is live, so a pane goes with the piece that it is set in.
Result<std::vector<std::byte>> CuttingCommand::encode(const Model& model, const Mesh& /*whole*/, CutModel& pieces,
                                                      const AssetDef& def) const {
    for (const AssetPane& pane : pieces.panes) carry(pieces.fragments.pieces[pane.piece], pane.surface, DVec3(0));
    return export_glb(pieces.fragments, *def.palette, {model.origin, collider_format_});
}

void CuttingCommand::print(const Stages& stages, const Outcome& outcome) const {
    double volume = 0;
    double mass = 0;
    for (const Piece& piece : outcome.fragments.pieces) {
        volume += piece.volume;
        mass += piece.mass;
    }
    const std::size_t pieces = outcome.fragments.pieces.size();
    print_warnings(outcome.warnings);
    if (outcome.repairs.repaired()) print_note(text(model_.path, ": repaired: ", describe(outcome.repairs)));
    print_result(work_.json ? compact_json(stages.summary(pieces, volume))
                            : text(output_, ": ", counted(pieces, "piece"), ", ", volume, " m³, ", mass, " kg"));
}

Status CuttingCommand::run() {
    SUNDER_TRY(check_cut());
    ThreadPool pool(work_.threads);
    Stages stages;
    std::optional<Outcome> outcome;
    for (std::uint32_t round = 0; round < work_.repeat; ++round) {
        outcome.emplace();
        SUNDER_TRY(work_once(stages, pool, *outcome));
    }
    if (picture_.wanted()) {
        stages.progress().show("picture");
        SUNDER_TRY(picture_.add_exploded(outcome->fragments, outcome->palette, spread_, outcome->outputs));
    }
    SUNDER_TRY(outcome->outputs.commit());
    print(stages, *outcome);
    return {};
}

}  // namespace sunder
