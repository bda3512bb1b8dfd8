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
    terms.read_path(keys["model"], plan.form.model_path);
    terms.read_path(keys["root"], plan.form.root);
    keys["nodes"].read(plan.form.nodes);
    if (const JsonField names = keys["render_material"]; names.is_array()) {
        names.read(plan.render_materials);
    } else if (std::string name; names.read(name)) {
        plan.render_materials = {name};
    }
    plan.def.glass.modelled_thickness = !keys["thickness"];
    for (const char* key : {"nodes", "root", "render_material"}) {
        if (keys[key] && !keys["model"]) keys[key].refuse(invalid("it needs a \"model\"; give one, or leave this out"));
    }
    for (const char* key : {"size", "outline", "holes"}) {
        if (keys[key] && keys["model"]) keys[key].refuse(invalid("the model gives the pane its shape; leave this out"));
    }
}

void read_pattern(const JsonField& keys, GlassDef& def) {
    keys["kind"].read_choice(def.kind, {"web", "annealed", "tempered", "laminated"});
    keys["size"].read(def.size);
    keys["outline"].read(def.shape.outline);
    keys["holes"].read(def.shape.holes);
    if (keys["size"] && keys["outline"]) keys["outline"].refuse(invalid("give `size` or `outline`, not both"));
    keys["thickness"].read_positive(def.thickness);
    keys["framed"].read(def.framed);
    keys["min_area"].read_not_negative(def.min_area);
    keys["rays"].read_between(def.web.rays, 3, 96);
    keys["rings"].read_between(def.web.rings, 1, 32);
    keys["angle_jitter"].read_between(def.web.angle_jitter, 0, 1);
    keys["radius_jitter"].read_between(def.web.radius_jitter, 0, 1);
    keys["dice_size"].read_positive(def.dice_size);
    keys["clump_area"].read_positive(def.clump_area);
    keys["laminate_limit"].read_not_negative(def.laminate_limit);
}

void read_motion(const JsonField& phases, const JsonField& push, GlassDef& def) {
    phases["crack_speed"].read_positive(def.phases.crack_speed);
    phases["burst_delay"].read_not_negative(def.phases.burst_delay);
    phases["fall_delay"].read_not_negative(def.phases.fall_delay);
    phases["fall_spread"].read_not_negative(def.phases.fall_spread);
    push["along"].read_between(def.push.along, 0, 1);
    push["radial"].read_not_negative(def.push.radial);
    push["spin"].read_not_negative(def.push.spin);
    push["min_speed"].read_not_negative(def.push.min_speed);
    push["max_speed"].read_not_negative(def.push.max_speed);
}

void read_shards(const JsonField& keys, const SceneNames& terms, ShardDef& def) {
    terms.read_collision(keys, def.collision);
    keys["damping"].read_not_negative(def.linear_damping);
    keys["angular_damping"].read_not_negative(def.angular_damping);
    keys["gravity_scale"].read(def.gravity_scale);
    keys["mass"].read(def.mass);
    keys["lifetime"].read_not_negative(def.lifetime);
    keys["rebreak_area"].read_not_negative(def.rebreak_area);
    keys["rebreak_depth"].read(def.rebreak_depth);
    keys["cosmetic_area"].read_not_negative(def.cosmetic_area);
}

std::unique_ptr<ObjectPlan> read_glass(const JsonField& keys, const CommonKeys& common, const SceneNames& terms) {
    auto plan = std::make_unique<GlassPlan>();
    PaneDef& def = plan->def;
    def = {.glass = {.density = common.material.density}, .scale = common.scale, .material = common.material};
    plan->common = common;
    read_surface(keys, terms, *plan);
    read_pattern(keys, def.glass);
    read_motion(keys["phases"], keys["push"], def.glass);
    read_shards(keys["shards"], terms, def.shards);
    terms.read_collision(keys, def.collision);
    terms.read_object(keys["mount"], plan->mount);
    keys["mount_part"].read(def.mount_part);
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
    event["point"].required().read(hit.point);
    event["direction"].read_direction(hit.direction);
    event["speed"].read_not_negative(hit.speed);
    event["mass"].read_not_negative(hit.mass);
    event["radius"].read_not_negative(hit.radius);
    event["seed"].read(hit.seed);
    return on_pane([hit](Panes& panes, PaneId id) { return panes.hit(id, hit); });
}

ObjectAction read_resize(const JsonField& event, const SceneNames& /*terms*/) {
    Vec2 size{1};
    event["size"].required().read(size);
    return on_pane([size](Panes& panes, PaneId id) { return panes.resize(id, size); });
}

}  // namespace

SceneKind glass_kind() {
    return {.type = "glass",
            .read = read_glass,
            .default_material = "glass",
            .rank = 1,
            .commands = {{"hit", read_hit},
                         {"shatter", read_call<&Panes::shatter>},
                         {"let_go", read_call<&Panes::let_go>},
                         {"reset", read_call<&Panes::reset>},
                         {"resize", read_resize}}};
}

}  // namespace sunder
