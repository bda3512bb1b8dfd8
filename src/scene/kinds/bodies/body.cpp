// "type": "body".
#include "core/errors.h"
#include "scene/kinds/bodies/bodies.h"

namespace sunder {
namespace {

struct BodyPlan final : ObjectPlan {
    CommonKeys common;
    GeometryKeys form;
    std::optional<SetupFit> fit;
    BodyDef def;
    std::vector<std::string> ignored;
    bool visible = true;
    Look look;

    Status prepare(SceneContext& context) override {
        const SetupFit fallback = def.motion == Motion::dynamic ? SetupFit::hulls : SetupFit::triangles;
        const Result<FittedGeometry> fitted = fit_geometry(context, form, common, fit, fallback);
        SUNDER_TRY(fitted);
        def.setup = fitted->setup;
        def.scale = fitted->scale;
        if (visible) look = fitted->look;
        return {};
    }

    Result<std::unique_ptr<SceneObject>> add(SceneContext& context, const Placement& placement) const override {
        BodyDef placed = def;
        placed.pose = placement.pose;
        Result<std::unique_ptr<SceneObject>> body = add_object<BodyObject>(context, placed, look);
        SUNDER_TRY(body);
        for (const std::string& name : ignored) {
            const Result<ObjectId> other = context.id_of(name);
            SUNDER_TRY(other);
            SUNDER_TRY(context.world().physics().set_excluded((*body)->id().as<BodyId>(), other->as<BodyId>()));
        }
        return body;
    }
};

void read_axes(const JsonField& field, glm::bvec3& axes) {
    std::string letters;
    if (!field.read(letters)) return;
    if (letters.find_first_not_of("xyz") != std::string::npos) return field.expected("some of the letters \"xyz\"");
    for (int axis = 0; axis < 3; ++axis) axes[axis] = letters.find("xyz"[axis]) != std::string::npos;
}

void read_properties(const JsonField& keys, BodyProperties& properties) {
    if (float friction = 0;
        keys["friction"].help("The coefficient.").otherwise("the material's").read_not_negative(friction))
        properties.friction = friction;
    if (float bounce = 0;
        keys["restitution"].help("How much it bounces.").otherwise("the material's").read_between(bounce, 0, 1))
        properties.restitution = bounce;
    if (keys["damping"].help("Slows its motion.", "1/s").read_not_negative(properties.linear_damping)) {
        properties.angular_damping = properties.linear_damping;
    }
    keys["angular_damping"]
        .help("Slows its spin.", "1/s")
        .otherwise("as `damping`")
        .read_not_negative(properties.angular_damping);
    keys["gravity_scale"].help("Multiplies gravity.").read(properties.gravity_scale);
    read_axes(keys["lock_translation"].help("The world's axes along which it cannot move, as `xz`.").otherwise("none"),
              properties.locked.translation);
    read_axes(keys["lock_rotation"].help("Those about which it cannot turn.").otherwise("none"),
              properties.locked.rotation);
    keys["continuous"]
        .help("Sweeps its path, so that it hits light bodies and thin triggers at any speed.")
        .otherwise("on if it starts above 20 m/s")
        .read(properties.continuous);
    keys["can_sleep"].help("Whether it stops being simulated while it is at rest.").read(properties.can_sleep);
    keys["cosmetic"].help("It is pushed by other bodies, but pushes only cosmetic ones.").read(properties.cosmetic);
    keys["hit_speed"]
        .help("A contact that closes this fast is a `hit` event.", "m/s")
        .read_not_negative(properties.hit_speed);
    if (float force = 0; keys["max_force"]
                             .help("With which a kinematic body breaks what it is driven into.", "N")
                             .otherwise("from its mass")
                             .read_not_negative(force))
        properties.max_force = force;
    keys["iterations"]
        .help("Solver passes for all that it touches. Zero is the scene's.")
        .read_between(properties.iterations, 0, 255);
}

std::unique_ptr<ObjectPlan> read_body(const JsonField& keys, const CommonKeys& common, const SceneNames& terms) {
    auto plan = std::make_unique<BodyPlan>();
    plan->common = common;
    plan->form = read_geometry(keys, terms);
    plan->fit = read_fit(keys);
    keys["visible"].help("Whether it is drawn.").read(plan->visible);
    for (const JsonField& name : keys["ignore"].help("Names of earlier bodies that it passes through.").items()) {
        terms.read_object(name.required(), plan->ignored.emplace_back(), "body");
    }

    BodyDef& def = plan->def;
    def.material = common.material;
    read_motion(keys, def.motion);
    if (float mass = 0;
        keys["mass"].help("Of the whole body.", "kg").otherwise("from its volume and material").read_positive(mass))
        def.mass.mass = mass;
    keys["center_of_mass"].help("In its own space.", "m").otherwise("from its shape").read(def.mass.center);
    keys["velocity"].help("At the start.", "m/s").read(def.velocity);
    if (Vec3 spin(0); keys["angular_velocity"].help("At the start.", "degrees/s").read(spin))
        def.angular_velocity = radians(1.0F) * spin;
    keys["awake"].help("If not, it waits until something touches it.").read(def.awake);
    keys["group"]
        .help("Bodies that share a group other than zero pass through each other.")
        .read_between(def.group, 0, 1e9);

    // What is launched faster than any fall would pass through walls unless it swept its path.
    def.properties.continuous = glm::length(def.velocity) > 20;
    read_properties(keys, def.properties);
    if (def.motion == Motion::fixed) def.collision = profiles::block_all;
    if (def.motion == Motion::dynamic) def.collision = profiles::physics_actor;
    keys["channel"].otherwise("`physics_body`, `world_static` if it is static, or `world_dynamic` if it is kinematic");
    terms.read_collision(keys, def.collision);
    return plan;
}

}  // namespace

void read_motion(const JsonField& keys, Motion& motion) {
    keys["motion"]
        .help("A static body stays, a kinematic one moves as events tell it, and a dynamic one falls.")
        .read_choice(motion, {"static", "kinematic", "dynamic"});
}

std::optional<SetupFit> read_fit(const JsonField& keys) {
    SetupFit fit = SetupFit::hulls;
    if (!keys["fit"]
             .help("The collision that is fitted to it.")
             .otherwise("a shape is exact, a dynamic model gets hulls, and any other keeps its triangles")
             .read_choice(fit, {"box", "sphere", "capsule", "hull", "hulls", "triangles"}))
        return {};
    return fit;
}

Result<FittedGeometry> fit_geometry(SceneContext& context, const GeometryKeys& form, const CommonKeys& common,
                                    std::optional<SetupFit> fit, SetupFit fallback) {
    Result<Model> model = load_geometry(context, form, common);
    SUNDER_TRY(model);
    const Look look{.mesh = std::make_shared<const Mesh>(merge_nodes(*model)),
                    .palette = std::make_shared<const Palette>(std::move(model->palette))};
    const bool exact = !fit && !form.shapes.empty();
    const Result<BodySetup> setup =
        exact ? make_setup(std::span(form.shapes)) : fit_setup(*look.mesh, {.fit = fit.value_or(fallback)});
    SUNDER_TRY(setup);
    return FittedGeometry{*setup, exact ? common.scale : Vec3(1), look};
}

SceneKind body_kind() {
    return {.type = "body",
            .help = "A rigid body. See [bodies](physics.md).",
            .read = read_body,
            .commands = body_commands(),
            .world_commands = {{"query", read_query, "A ray, a sweep or an overlap. Each find is a `hit` event."}}};
}

}  // namespace sunder
