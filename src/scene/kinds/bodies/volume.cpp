// "type": "volume".
#include "core/errors.h"
#include "scene/kinds/bodies/bodies.h"

namespace sunder {
namespace {

/// It is seen only if it has a colour.
struct VolumePlan final : ObjectPlan {
    CommonKeys common;
    GeometryKeys form;
    std::optional<SetupFit> fit;
    VolumeDef def;
    Look look;

    Status prepare(SceneContext& context) override {
        const Result<FittedGeometry> fitted = fit_geometry(context, form, common, fit, SetupFit::hulls);
        SUNDER_TRY(fitted);
        def.setup = fitted->setup;
        def.scale = fitted->scale;
        if (common.color) look = fitted->look;
        return {};
    }

    Result<std::unique_ptr<SceneObject>> add(SceneContext& context, const Placement& placement) const override {
        VolumeDef placed = def;
        placed.pose = placement.pose;
        return add_object<BodyObject>(context, placed, look);
    }
};

std::optional<VolumeEffect> read_effect(const JsonField& keys) {
    VolumeEffect effect;
    double priority = 0;
    const std::array given{
        keys["priority"]
            .help("Only the volume of highest priority acts on a body.")
            .otherwise("0, if it has any effect")
            .read_between(priority, -1e9, 1e9),
        keys["gravity"].help("Inside it.", "m/s²").otherwise("the scene's").read(effect.gravity),
        keys["drag"]
            .help("Draws the velocity of bodies towards `flow`.", "1/s")
            .otherwise("none")
            .read_not_negative(effect.drag),
        keys["terminal_speed"]
            .help("No body in it goes faster.", "m/s")
            .otherwise("none")
            .read_not_negative(effect.terminal_speed),
        keys["fluid_density"]
            .help("Above zero, bodies float.", "kg/m³")
            .otherwise("none")
            .read_not_negative(effect.fluid_density),
        keys["flow"].help("The velocity of the fluid or air.", "m/s").otherwise("none").read(effect.flow)};
    effect.priority = static_cast<std::int32_t>(priority);
    return given != decltype(given){} ? std::optional(effect) : std::nullopt;
}

std::unique_ptr<ObjectPlan> read_volume(const JsonField& keys, const CommonKeys& common, const SceneNames& terms) {
    auto plan = std::make_unique<VolumePlan>();
    plan->common = common;
    plan->form = read_geometry(keys, terms);
    plan->fit = read_fit(keys);
    plan->def.effect = read_effect(keys);
    terms.read_collision(keys, plan->def.collision);
    return plan;
}

}  // namespace

SceneKind volume_kind() {
    return {.type = "volume",
            .help =
                "A space that changes how bodies move in it or, with no such key, a trigger. It is seen if it has a "
                "`color`. See [volumes](physics.md).",
            .read = read_volume,
            .commands = body_commands()};
}

}  // namespace sunder
