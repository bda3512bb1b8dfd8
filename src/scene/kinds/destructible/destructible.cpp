#include "scene/kinds/destructible/destructible.h"

#include "core/errors.h"
#include "scene/kinds/destructible/recipe.h"
#include "scene/kinds/destructible/verbs.h"
#include "sunder/world/debris.h"
#include "sunder/world/destructibles.h"

#include <algorithm>

namespace sunder {
namespace {

/// The key of a piece's node is its number.
constexpr NodeKey whole_key = no_index;

class DestructibleObject final : public SceneObject {
public:
    DestructibleObject(std::string name, DestructibleId id) : name_(std::move(name)), id_(id) {}

    ObjectId id() const override { return id_; }

    void list_nodes(Stage& stage, std::vector<PlacedNode>& nodes) override {
        const World& world = stage.world();
        const Destructibles& all = world.destructibles();
        if (const auto pose = world.interpolated_pose(all.whole_body(id_))) {
            nodes.push_back({whole_key, {pose->position, pose->rotation}});
            return;
        }
        if (!all.piece_transforms(id_, transforms_)) return;
        const BondGraph& graph = all.wreck(id_)->structure().graph();
        for (std::uint32_t piece = 0; piece < transforms_.size(); ++piece) {
            const Transform& placed = transforms_[piece];
            if (placed.scale == Vec3(0)) continue;
            nodes.push_back({piece, {placed.apply(graph.piece(piece).center), placed.rotation, placed.scale}});
        }
    }

    NodeInfo describe_node(Stage& stage, NodeKey key) override {
        const Wreck& wreck = *stage.world().destructibles().wreck(id_);
        const AssetPtr& asset = wreck.asset();
        if (key == whole_key)
            return {.name = name_, .mesh = {asset, &asset->data().whole}, .palette = asset->data().palette};

        const auto number = static_cast<std::uint32_t>(key);
        const Piece& piece = wreck.piece(number);
        const auto share = [&](const Mesh& mesh) {
            return number < asset->piece_count() ? std::shared_ptr<const Mesh>(asset, &mesh)
                                                 : std::make_shared<const Mesh>(mesh);
        };
        std::vector<std::uint32_t> neighbours;
        for (const Neighbour& next : wreck.structure().graph().neighbours(number)) neighbours.push_back(next.piece);
        std::ranges::sort(neighbours);
        return {.name = text(name_, "_piece_", number),
                .mesh = share(piece.mesh),
                .detail = piece.detail.empty() ? nullptr : share(piece.detail),
                .palette = asset->data().palette,
                .extras = Json::object({{"volume", piece.volume}, {"mass", piece.mass}, {"neighbours", neighbours}})};
    }

private:
    std::string name_;
    DestructibleId id_;
    std::vector<Transform> transforms_;  ///< Scratch.
};

class DestructiblePlan final : public ObjectPlan {
public:
    DestructiblePlan(AssetRecipe recipe, DestructibleDef def) : recipe_(std::move(recipe)), def_(std::move(def)) {}

    Status prepare(Stage& stage) override {
        auto asset = make_asset(stage, recipe_);
        SUNDER_TRY(asset);
        def_.asset = *std::move(asset);
        return {};
    }

    Result<std::unique_ptr<SceneObject>> add(Stage& stage, const Placement& placement) const override {
        DestructibleDef def = def_;
        def.pose = placement.pose;
        const auto id = stage.world().add(def);
        SUNDER_TRY(id);
        return std::unique_ptr<SceneObject>(std::make_unique<DestructibleObject>(placement.name, *id));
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

std::unique_ptr<ObjectPlan> read_destructible(const JsonField& keys, const CommonKeys& common,
                                              const SceneTerms& terms) {
    AssetRecipe recipe = read_recipe(keys, common, terms);
    DestructibleDef def{.collapse = {.seed = common.seed}};
    keys["anchors"].read(def.anchors);
    for (Aabb& box : def.anchors) {
        box = {box.min * common.scale, box.max * common.scale};
        for (int axis = 0; axis < 3; ++axis) {
            if (common.scale[axis] < 0) std::swap(box.min[axis], box.max[axis]);
        }
    }
    keys["velocity"].read(def.velocity);
    if (keys["angular_velocity"].read(def.angular_velocity)) def.angular_velocity *= radians(1.0F);
    keys["stress"].read(def.stress);
    keys["solidity"].read_positive(def.solidity);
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
    add_destructible_verbs(kind);
    return kind;
}

}  // namespace sunder
