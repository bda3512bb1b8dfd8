// The `glass` type of object: see docs/glass.md.
#include "core/errors.h"
#include "scene/geometry.h"
#include "scene/kind.h"
#include "sunder/glass/appearance.h"
#include "sunder/io/selection.h"
#include "sunder/world/panes.h"

namespace sunder {
namespace {

struct GlassPlan final : ObjectPlan {
    PaneDef def;
    std::string mount;
    std::shared_ptr<const Palette> palette;
    CommonKeys common;
    GeometryKeys form;
    std::vector<std::string> render_materials;

    Status prepare(SceneContext& context) override {
        if (form.model_path.empty()) return {};
        Result<Model> model = load_geometry(context, form, common);
        SUNDER_TRY(model);
        Result<Mesh> surface = select_by_material(*model, render_materials);
        if (!surface) return within(form.model_path, surface.error());
        def.glass.surface = std::make_shared<const Mesh>(*std::move(surface));
        def.scale = Vec3(1);
        palette = std::make_shared<const Palette>(glass_palette(std::move(model->palette)));
        return {};
    }

    Result<std::unique_ptr<SceneObject>> add(SceneContext& context, const Placement& placement) const override {
        PaneDef placed = def;
        placed.pose = placement.pose;
        if (!mount.empty()) {
            const Result<ObjectId> id = context.id_of(mount);
            SUNDER_TRY(id);
            placed.mount = *id;
        }
        return add_object(context, placed, {.palette = palette});
    }
};

void read_surface(const JsonField& keys, const SceneNames& terms, GlassPlan& plan) {
    terms.read_path(keys["model"]
                        .help("A model file whose surface is the pane, in place of `size` or `outline`. `scale` "
                              "stretches it, and not `thickness`.")
                        .otherwise("none"),
                    plan.form.model_path);
    terms.read_path(
        keys["root"].help("A folder from which the model may read the files that it names.").otherwise("none"),
        plan.form.root);
    keys["nodes"]
        .help("Names of the model's nodes to read. `*` stands for any text.")
        .otherwise("all")
        .read(plan.form.nodes);
    if (const JsonField names =
            keys["render_material"]
                .help("Only the model's triangles of these render materials are taken. `*` stands for any text.")
                .otherwise("all");
        names.is_array()) {
        names.read(plan.render_materials);
    } else if (std::string name; names.read(name)) {
        plan.render_materials = {name};
    }
    plan.def.glass.modelled_thickness = !keys["thickness"]
                                             .help("Of the glass.", "m")
                                             .otherwise("0.004, or that between the front and the back of a model");
    for (const char* key : {"nodes", "root", "render_material"}) {
        if (keys[key] && !keys["model"]) keys[key].refuse(invalid("it needs a \"model\"; give one, or leave this out"));
    }
    for (const char* key : {"size", "outline", "holes"}) {
        if (keys[key] && keys["model"]) keys[key].refuse(invalid("the model gives the pane its shape; leave this out"));
    }
}

void read_pattern(const JsonField& keys, GlassDef& def) {
    keys["kind"].help("How it cracks.").read_choice(def.kind, {"web", "annealed", "tempered", "laminated"});
    keys["size"].help("Of a rectangle round the origin, in its own XY plane.", "m").read(def.size);
    keys["outline"].help("Its [x, y] points, in place of `size`.", "m").read(def.shape.outline);
    keys["holes"].help("Outlines to leave open.", "m").read(def.shape.holes);
    if (keys["size"] && keys["outline"]) keys["outline"].refuse(invalid("give `size` or `outline`, not both"));
    keys["thickness"].read_positive(def.thickness);
    keys["framed"].help("Shards that are joined to the frame stay. An unframed pane falls entirely.").read(def.framed);
    keys["min_area"]
        .help("Smaller shards merge with a neighbour or, except in `web`, are dust.", "m²")
        .read_not_negative(def.min_area);
    keys["rays"].help("`web`: radial cracks.").read_between(def.web.rays, 3, 96);
    keys["rings"].help("`web`: rings of cracks.").read_between(def.web.rings, 1, 32);
    keys["angle_jitter"].help("`web`: how unevenly the rays lie.").read_between(def.web.angle_jitter, 0, 1);
    keys["radius_jitter"].help("`web`: how unevenly the rings lie.").read_between(def.web.radius_jitter, 0, 1);
    keys["dice_size"].help("`tempered`: the width of a die.", "m").read_positive(def.dice_size);
    keys["clump_area"].help("`tempered`: the largest clump.", "m²").read_positive(def.clump_area);
    keys["laminate_limit"]
        .help("`laminated`: the energy of hits that brings it down.", "J/m²")
        .read_not_negative(def.laminate_limit);
}

void read_motion(const JsonField& keys, GlassDef& def) {
    const JsonField phases = keys["phases"].help("When shards leave.");
    phases["crack_speed"]
        .help("Each shard waits for the cracks to reach it.", "m/s")
        .read_positive(def.phases.crack_speed);
    phases["burst_delay"].help("Until the centre flies out.", "s").read_not_negative(def.phases.burst_delay);
    phases["fall_delay"]
        .help("From then until the rest starts to let go.", "s")
        .read_not_negative(def.phases.fall_delay);
    phases["fall_spread"]
        .help("Over which it does, from the hit outwards.", "s")
        .read_not_negative(def.phases.fall_spread);
    const JsonField push = keys["push"].help("How they leave.");
    push["along"].help("The share of the projectile's momentum that they get.").read_between(def.push.along, 0, 1);
    push["radial"]
        .help("A shard's speed away from the hit, over its speed along the shot.")
        .read_not_negative(def.push.radial);
    push["spin"].help("Multiplies their spin.").read_not_negative(def.push.spin);
    push["min_speed"].help("At the hit, unless the projectile is slower.", "m/s").read_not_negative(def.push.min_speed);
    push["max_speed"].help("At the hit.", "m/s").read_not_negative(def.push.max_speed);
}

void read_shards(const JsonField& keys, const SceneNames& terms, ShardDef& def) {
    terms.read_collision(keys, def.collision);
    keys["damping"].help("Slows their motion.", "1/s").read_not_negative(def.linear_damping);
    keys["angular_damping"].help("Slows their spin.", "1/s").read_not_negative(def.angular_damping);
    keys["gravity_scale"].help("Multiplies gravity.").read(def.gravity_scale);
    keys["mass"].help("Of each shard.", "kg").otherwise("its true one").read(def.mass);
    keys["lifetime"]
        .help("From its release until it fades.", "s")
        .otherwise("for ever")
        .read_not_negative(def.lifetime);
    keys["rebreak_area"]
        .help("A shard this large breaks again if it lands hard enough.", "m²")
        .read_not_negative(def.rebreak_area);
    keys["rebreak_depth"].help("How many times over.").read(def.rebreak_depth);
    keys["cosmetic_area"]
        .help("Smaller shards push nothing, and are not shared with replicas.", "m²")
        .otherwise("all are cosmetic")
        .read_not_negative(def.cosmetic_area);
}

std::unique_ptr<ObjectPlan> read_glass(const JsonField& keys, const CommonKeys& common, const SceneNames& terms) {
    auto plan = std::make_unique<GlassPlan>();
    PaneDef& def = plan->def;
    def = {.glass = {.density = common.material.density}, .scale = common.scale, .material = common.material};
    plan->common = common;
    read_surface(keys, terms, *plan);
    read_pattern(keys, def.glass);
    read_motion(keys, def.glass);
    read_shards(keys["shards"].help("The bodies that they become."), terms, def.shards);
    terms.read_collision(keys, def.collision);
    terms.read_object(keys["mount"].help("The name of the object that it is set in, and follows.").otherwise("none"),
                      plan->mount);
    keys["mount_part"]
        .help("The number of a piece or bone of that.")
        .otherwise("the piece nearest to its middle")
        .read(def.mount_part);
    keys.check(validate(def.glass));

    Palette palette = glass_palette();
    if (common.color) {
        Vec4& face = palette[glass_face_material].base_color;
        face = Vec4(Vec3(*common.color), common.color->a < 1 ? common.color->a : 2 * face.a);
    }
    plan->palette = std::make_shared<const Palette>(std::move(palette));
    return plan;
}

/// Does nothing once the pane has been removed.
template <class Act>
ObjectAction on_pane(Act act) {
    return [act](SceneContext& context, SceneObject& object) -> Status {
        if (context.world().contains(object.id())) SUNDER_TRY(act(context.world().panes(), object.id().as<PaneId>()));
        return {};
    };
}

template <Status (Panes::*call)(PaneId)>
ObjectAction read_call(const JsonField& /*event*/, const SceneNames& /*terms*/) {
    return on_pane([](Panes& panes, PaneId id) { return (panes.*call)(id); });
}

ObjectAction read_hit(const JsonField& event, const SceneNames& /*terms*/) {
    PaneHit hit;
    event["point"]
        .help("In the world's space. The nearest point of the pane is struck.", "m")
        .required()
        .read(hit.point);
    event["direction"]
        .help("The way that the projectile travels.")
        .otherwise("the pane's normal")
        .read_direction(hit.direction);
    event["speed"].help("Of the projectile.", "m/s").read_not_negative(hit.speed);
    event["mass"].help("Of the projectile.", "kg").read_not_negative(hit.mass);
    event["radius"].help("Of the projectile.", "m").read_not_negative(hit.radius);
    event["seed"].help("Of the cracks.").otherwise("the world draws one").read(hit.seed);
    return on_pane([hit](Panes& panes, PaneId id) { return panes.hit(id, hit); });
}

ObjectAction read_resize(const JsonField& event, const SceneNames& /*terms*/) {
    Vec2 size{1};
    event["size"].help("Its new width and height.", "m").required().read(size);
    return on_pane([size](Panes& panes, PaneId id) { return panes.resize(id, size); });
}

}  // namespace

SceneKind glass_kind() {
    return {.type = "glass",
            .help = "A pane that cracks from where it is hit. See [glass](glass.md).",
            .read = read_glass,
            .default_material = "glass",
            .rank = 1,
            .commands = {{"hit", read_hit, "Cracks it at a point."},
                         {"shatter", read_call<&Panes::shatter>, "Cracks it, and brings all of it down."},
                         {"let_go", read_call<&Panes::let_go>, "Takes its frame away."},
                         {"reset", read_call<&Panes::reset>, "Makes it whole again, and deletes its shards."},
                         {"resize", read_resize, "Makes it whole again, with its outline stretched to another size."}}};
}

}  // namespace sunder
