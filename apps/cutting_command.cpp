#include "cutting_command.h"

#include "core/errors.h"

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

Status CuttingCommand::work_once(Stages& stages, Executor& executor, Outcome& outcome) const {
    Result<Model> model = stages.time("load", [&] { return model_.load(picture_.wanted()); });
    SUNDER_TRY(model);
    adapt(*model, model_.path, cut_.material);
    outcome.warnings = model->warnings;

    const Result<Solid> solid = stages.time("prepare", [&] { return model_.prepare(*model); });
    SUNDER_TRY(solid);
    outcome.repairs = solid->repairs();

    const CutDef def = cut_.def_for(*model, *solid, work_.seed.value_or(0));
    Result<Fragments> fragments = stages.time("fracture", [&] { return cut(*model, *solid, def, executor); });
    if (!fragments) return within(model_.path, fragments.error());
    outcome.fragments = *std::move(fragments);

    if (writes_hulls() || work_.json || picture_.show == Overlay::collision) {
        SUNDER_TRY(stages.time("colliders",
                               [&] { return add_colliders(outcome.fragments.pieces, cut_.colliders, &executor); }));
    }

    return stages.time("write", [&]() -> Status {
        outcome.palette = cut_.palette_for(*model);
        AssetDef whole{.material = cut_.material,
                       .cut = def,
                       .colliders = cut_.colliders,
                       .palette = std::make_shared<const Palette>(outcome.palette)};
        whole.material.density = static_cast<float>(def.density);
        const auto bytes = encode(*model, outcome.fragments, whole);
        if (!bytes) return within(model_.path, bytes.error());
        return outcome.outputs.add(output_, *bytes);
    });
}

Result<std::vector<std::byte>> CuttingCommand::encode(const Model& model, const Fragments& fragments,
                                                      const AssetDef& def) const {
    return export_glb(fragments, *def.palette, {model.origin, collider_format_});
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
    print_warnings(outcome.repairs.warnings);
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
