// The `objects` of a scene: the keys that all kinds have, copies, and the sharing of plans.
#include "core/errors.h"
#include "scene/script.h"
#include "sunder/core/limits.h"

#include <algorithm>
#include <map>

namespace sunder {
namespace {

using PlansByRecipe = std::map<std::string_view, std::shared_ptr<SharedPlan>>;

const SceneKind* read_kind(const JsonField& keys) {
    std::vector<std::string> types;
    for (const SceneKind& kind : scene_kinds()) types.emplace_back(kind.type);
    const std::optional<std::size_t> index = keys["type"].required().choice(types);
    if (!index) keys.ignore_other_keys();
    return index ? &scene_kinds()[*index] : nullptr;
}

/// Copies count along X first, then Y, then Z; with one count they stand in a row along `spacing`.
/// `room` is how many more the scene may have.
std::vector<Placement> read_placements(const JsonField& keys, std::size_t room) {
    Placement first;
    if (keys["name"].help("No two objects share one.").required().read(first.name) && first.name.empty())
        keys["name"].expected("a name");
    keys["position"].help("Of its origin.", "m").read(first.pose.position);
    keys["rotation"].help("About X, then Y, then Z.", "degrees").read_rotation(first.pose.rotation);

    const JsonField repeat = keys["repeat"].help("Makes copies, named `<name>_0` onward.");
    std::array<std::uint32_t, 3> count{1, 1, 1};
    Vec3 spacing{0};
    const JsonField counts = repeat["count"].help(
        "Along X, Y and Z of the world, counted in that order. One count makes a row along `spacing`.");
    counts.is_number() ? counts.read(count[0]) : counts.required().read(count);
    repeat["spacing"].help("From one copy to the next.", "m").required().read(spacing);
    const double total = 1.0 * count[0] * count[1] * count[2];
    if (total == 0) counts.expected("counts of one or more");
    if (total > static_cast<double>(room)) {
        (repeat ? counts : keys)
            .refuse(fail(ErrorCode::limit_exceeded, "the scene would be over the limit of ", limits::scene_objects,
                         " objects; use fewer"));
        return {};
    }
    if (!repeat) return {first};

    std::vector<Placement> copies;
    for (std::uint32_t k = 0; k < static_cast<std::uint32_t>(total); ++k) {
        const glm::uvec3 cell = counts.is_number()
                                    ? glm::uvec3(k)
                                    : glm::uvec3(k % count[0], k / count[0] % count[1], k / count[0] / count[1]);
        copies.push_back({text(first.name, '_', k), {first.pose.position + Vec3(cell) * spacing, first.pose.rotation}});
    }
    return copies;
}

CommonKeys read_common(const JsonField& keys, const SceneKind& kind, const Script& script) {
    CommonKeys common{.seed = script.world.seed};
    const auto usual = std::ranges::find(script.terms.materials, kind.default_material, &Material::name);
    if (usual != script.terms.materials.end()) common.material = *usual;
    script.terms.read_material(
        keys["material"].help("Its weight, strength and look. A model with materials of its own keeps their look. A "
                              "joint, a character and a chain do not use it."),
        common.material);
    keys["scale"]
        .help("Along its own axes, and never zero. A chain and a cooked asset take none.")
        .read_scale(common.scale);
    keys["seed"].help("For this object alone.").otherwise("the scene's").read(common.seed);
    if (Vec4 color{1}; read_color(
            keys["color"]
                .help("`#rrggbb` or `#rrggbbaa` in sRGB, or three or four linear numbers. It tints a model's own look.")
                .otherwise("the material's"),
            color))
        common.color = color;
    return common;
}

/// The top-level keys that a plan may depend on.
std::string shared_recipe(const JsonField& scene) {
    std::string recipe;
    for (const char* key : {"seed", "rate", "gravity", "materials", "channels"}) {
        recipe += compact_json(scene[key] ? *scene[key].json() : Json());
    }
    return recipe;
}

std::shared_ptr<SharedPlan> share(std::unique_ptr<ObjectPlan> plan, Json keys, std::string recipe,
                                  PlansByRecipe& plans) {
    for (const char* key : {"name", "position", "rotation", "repeat"}) keys.erase(key);
    recipe += compact_json(keys);
    const auto shared = std::make_shared<SharedPlan>(SharedPlan{std::move(plan), std::move(recipe)});
    return plans.try_emplace(shared->recipe, shared).first->second;
}

/// Names come first, as an object may refer to one that follows it.
void read_names(const std::vector<JsonField>& entries, Script& script) {
    for (std::size_t entry = 0; entry < entries.size(); ++entry) {
        const JsonField& keys = entries[entry].required();
        const SceneKind* kind = read_kind(keys);
        if (kind == nullptr) continue;
        for (Placement& placement : read_placements(keys, limits::scene_objects - script.objects.size())) {
            if (!script.terms.objects.try_emplace(placement.name, kind->type).second) {
                keys["name"].refuse(invalid("two objects are named \"", placement.name, "\"; rename one"));
            }
            script.objects.push_back({.kind = kind, .placement = std::move(placement), .entry = entry});
        }
    }
}

}  // namespace

void read_objects(const JsonField& scene, Script& script, const Script* earlier) {
    const std::vector<JsonField> entries = scene["objects"].items();
    read_names(entries, script);

    PlansByRecipe plans;
    if (earlier != nullptr) {
        for (const ScriptObject& object : earlier->objects) plans.try_emplace(object.plan->recipe, object.plan);
    }
    const std::string recipe = shared_recipe(scene);
    const ScriptObject* last = nullptr;
    for (ScriptObject& object : script.objects) {
        const JsonField& keys = entries[object.entry];
        if (last != nullptr && last->entry == object.entry) {
            object.plan = last->plan;
        } else {
            const CommonKeys common = read_common(keys, *object.kind, script);
            object.plan = share(object.kind->read(keys, common, script.terms), *keys.json(), recipe, plans);
            object.plan->scale = common.scale;
        }
        last = &object;
    }
    std::ranges::stable_sort(script.objects, {}, [](const ScriptObject& object) { return object.kind->rank; });
}

}  // namespace sunder
