#include "scene/kinds/destructible/destructible.h"

#include "core/errors.h"
#include "scene/kinds/destructible/commands.h"
#include "scene/kinds/destructible/recipe.h"
#include "sunder/world/debris.h"
#include "sunder/world/destructibles.h"

namespace sunder {
namespace {

class DestructiblePlan final : public ObjectPlan {
public:
    DestructiblePlan(AssetRecipe recipe, DestructibleDef def) : recipe_(std::move(recipe)), def_(std::move(def)) {}

    Status prepare(SceneContext& context) override {
        auto asset = make_asset(context, recipe_);
        SUNDER_TRY(asset);
        def_.asset = *std::move(asset);
        return {};
    }

    Result<std::unique_ptr<SceneObject>> add(SceneContext& context, const Placement& placement) const override {
        DestructibleDef def = def_;
        def.pose = placement.pose;
        return add_object(context, def, {});
    }

private:
    AssetRecipe recipe_;
    DestructibleDef def_;
};

void read_activation(const JsonField& keys, Activation& activation) {
    keys["by_contact"].read(activation.by_contact);
    keys["by_damage"].read(activation.by_damage);
    keys["by_lost_connection"].read(activation.by_lost_connection);
    keys["by_call"].read(activation.by_call);
    keys["floating"].read(activation.floating);
    keys["speed"].read_not_negative(activation.speed);
    keys["offset"].read_not_negative(activation.offset);
}

void read_refracture(const JsonField& keys, Refracture& refracture) {
    if (keys) refracture.depth = 1;
    keys["depth"].read_between(refracture.depth, 0, 8);
    keys["pieces"].read_between(refracture.pieces, 2, 1000);
    keys["least_size"].read_not_negative(refracture.least_size);
}

void read_boxes(const JsonField& field, const Vec3& scale, std::vector<Aabb>& boxes) {
    field.read(boxes);
    for (Aabb& box : boxes) {
        box = {box.min * scale, box.max * scale};
        for (int axis = 0; axis < 3; ++axis) {
            if (scale[axis] < 0) std::swap(box.min[axis], box.max[axis]);
        }
    }
}

std::unique_ptr<ObjectPlan> read_destructible(const JsonField& keys, const CommonKeys& common,
                                              const SceneNames& terms) {
    AssetRecipe recipe = read_recipe(keys, common, terms);
    DestructibleDef def{.collapse = {.seed = common.seed}};
    read_boxes(keys["anchors"], common.scale, def.anchors);
    read_boxes(keys["foundations"], common.scale, def.foundations);
    keys["velocity"].read(def.velocity);
    if (keys["angular_velocity"].read(def.angular_velocity)) def.angular_velocity *= radians(1.0F);
    keys["stress"].read(def.stress);
    keys["solidity"].read_positive(def.solidity);
    keys["shot_damage"].read_not_negative(def.shot_damage);
    read_activation(keys["activation"], def.activation);
    read_refracture(keys["refracture"], def.refracture);
    read_collapse(keys["collapse"], def.collapse);
    keys["collapse"]["at_start"].read(def.collapse_at_start);
    keys["collapse"]["below"].read_between(def.collapse_below, 0, 100);
    if (float size = 0; keys["least_size"].read_not_negative(size)) def.least_size = size;
    keys["cosmetic_size"].read_not_negative(def.cosmetic_size);
    terms.read_collision(keys, def.collision);
    return std::make_unique<DestructiblePlan>(std::move(recipe), std::move(def));
}

}  // namespace

SceneKind destructible_kind() {
    SceneKind kind{.type = "destructible", .read = read_destructible};
    add_destructible_commands(kind);
    return kind;
}

}  // namespace sunder
