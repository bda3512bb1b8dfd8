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
    keys["by_contact"].help("Bodies that strike it break it.").read(activation.by_contact);
    keys["by_damage"].help("Shots, blasts, hitboxes and blades break it.").read(activation.by_damage);
    keys["by_lost_connection"]
        .help("If not, what loses its path to the ground stays until it is struck or activated.")
        .read(activation.by_lost_connection);
    keys["by_call"].help("The `activate` event breaks it.").read(activation.by_call);
    keys["floating"]
        .help("Loose lumps hang in the air and can be pushed, until they pass `speed` or `offset`.")
        .read(activation.floating);
    keys["speed"].help("See `floating`.", "m/s").otherwise("never").read_not_negative(activation.speed);
    keys["offset"]
        .help("From where a lump came loose. See `floating`.", "m")
        .otherwise("never")
        .read_not_negative(activation.offset);
}

void read_refracture(const JsonField& keys, DestructibleDef& def) {
    Refracture& refracture = def.refracture;
    if (keys) refracture.depth = 1;
    keys["depth"].help("How many times over.").otherwise("1").read_between(refracture.depth, 0, 8);
    keys["pieces"].help("Each time.").read_between(refracture.pieces, 2, 1000);
    keys["least_size"].help("Smaller pieces stay whole.", "m").read_not_negative(refracture.least_size);
    keys["by_contact"].help("Collisions do so too, and not only weapons.").read(def.refracture_by_contact);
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
    read_boxes(
        keys["anchors"].help("Boxes in its own space, before `scale`. A piece that reaches into one never yields."),
        common.scale, def.anchors);
    read_boxes(keys["foundations"].help("Boxes likewise. A piece that reaches into one is bonded to the ground, and "
                                        "can be broken off it. With neither kind the object is dynamic."),
               common.scale, def.foundations);
    keys["velocity"].help("Of a dynamic object, at the start.", "m/s").read(def.velocity);
    if (keys["angular_velocity"].help("Of a dynamic object, at the start.", "degrees/s").read(def.angular_velocity))
        def.angular_velocity *= radians(1.0F);
    keys["stress"].help("Its own weight loads it too. Other loads count without it.").read(def.stress);
    keys["solidity"].help("Multiplies that of its materials.").read_positive(def.solidity);
    keys["shot_damage"].help("Multiplies the `damage` of every shot.").read_not_negative(def.shot_damage);
    read_activation(keys["activation"].help("What sets its pieces in motion."), def.activation);
    read_refracture(keys["refracture"]
                        .help("A piece that is hit or blasted shatters again. If the object has one piece, the whole "
                              "fracture happens at the hit.")
                        .otherwise("never"),
                    def);
    keys["collapse"]["seed"].otherwise("the object's");
    read_collapse(keys["collapse"].help("A timed collapse, which starts by an event, `at_start` or `below`."),
                  def.collapse);
    keys["collapse"]["at_start"].help("It starts at once.").read(def.collapse_at_start);
    keys["collapse"]["below"]
        .help("It starts when less than this share of the volume is attached.", "%")
        .read_between(def.collapse_below, 0, 100);
    if (float size = 0;
        keys["least_size"]
            .help("Smaller lumps become `dust` events. A size is the side of a cube of the same volume.", "m")
            .otherwise("a tenth of a piece's")
            .read_not_negative(size))
        def.least_size = size;
    keys["cosmetic_size"]
        .help("Smaller lumps push nothing, and are not shared with replicas.", "m")
        .read_not_negative(def.cosmetic_size);
    terms.read_collision(keys, def.collision);
    return std::make_unique<DestructiblePlan>(std::move(recipe), std::move(def));
}

}  // namespace

SceneKind destructible_kind() {
    SceneKind kind{.type = "destructible",
                   .help =
                       "A solid that breaks into pieces. See [structures](structures.md), [patterns](fracture.md) and "
                       "[presets and rules](kits.md).",
                   .read = read_destructible};
    add_destructible_commands(kind);
    return kind;
}

}  // namespace sunder
