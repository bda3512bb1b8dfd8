// Making a destructible, and showing it. While it is whole its nodes draw it, as they would with no add-on.
#include "nodes/destructible.h"

#include "bridge/simulation.h"
#include "core/errors.h"
#include "nodes/anchor.h"

#include <algorithm>

namespace sunder::godot {
namespace {

/// A thin box over that side of `bounds` which is turned most towards the ground.
Aabb underside(const Aabb& bounds, const Quat& rotation, const Vec3& gravity) {
    const Vec3 down = glm::conjugate(rotation) * normalize_or(gravity, Vec3(0, -1, 0));
    int axis = 1;
    for (const int other : {0, 2}) axis = std::abs(down[other]) > std::abs(down[axis]) ? other : axis;
    const float depth = std::min(0.02F * bounds.size()[axis], 0.05F);
    Aabb box = bounds.grown(0.01F);
    if (down[axis] < 0) box.max[axis] = bounds.min[axis] + depth;
    if (down[axis] > 0) box.min[axis] = bounds.max[axis] - depth;
    return box;
}

Mesh exploded(const Asset& asset, float amount) {
    Mesh all;
    for (const Piece& piece : asset.data().pieces) {
        Mesh mesh = piece.mesh;
        append(mesh, piece.detail);
        const Vec3 center(piece.center);
        for (Vec3& position : mesh.positions) position += center + amount * (center - asset.bounds().center());
        append(all, mesh);
    }
    return all;
}

}  // namespace

const Substance& DestructibleNode::substance() const {
    if (substance_ || preset_ == 0) return Substance::of(substance_);
    return Substance::named(preset_settings(static_cast<Preset>(preset_ - 1), 1)->material.name);
}

FractureDef DestructibleNode::fracture_def(const Vec3& scale) const {
    FractureDef def{substance(), instance_as<CrackPattern>(pattern_)};
    if (pieces_ != usual_pieces) def.pieces = pieces_;
    if (split_ > 0) def.split = static_cast<Split>(split_ - 1);
    if (hollow_ > 0) def.hollow = hollow_;
    if (floors_ > 0) def.floors = floors_;
    if (preset_ > 0) def.preset = static_cast<Preset>(preset_ - 1);
    for (const Var& item : rules_.items()) {
        if (const Rule* rule = instance_as<Rule>(item)) def.rules.push_back(rule);
    }
    def.thickness = thickness_;
    def.precut = precut_;
    def.scale = scale;
    return def;
}

void DestructibleNode::add_recipe(Hasher& recipe) const {
    fracture_def(Vec3(1)).add_recipe(recipe);
    for (const Var& rule : rules_.items()) recipe.add(revision_of(rule));
    recipe.add(current_revision(self().call("get_mesh")), revision_of(cooked_));
    recipe.add(support_, stress_, solidity_, refracture_depth_, refracture_pieces_, refracture_by_contact_,
               cosmetic_size_, collapse_below_);
    recipe.add(velocity_, angular_velocity_, layer_, mask_);
    for (const Var& child : self().call("get_children").items()) {
        if (const Anchor* anchor = Anchor::of(child)) recipe.add(anchor->box(Vec3(1)), anchor->breaks());
    }
}

Result<AssetPtr> DestructibleNode::make_asset(Executor* executor) {
    SUNDER_TRY(check_scale(placement().scale));
    const CookedAsset* cooked = instance_as<CookedAsset>(cooked_);
    const Result<AssetPtr> made = cooked != nullptr ? cooked->load(placement().scale, executor)
                                                    : model_.fracture(fracture_def(placement().scale), executor);
    asset_ = made ? *made : nullptr;
    return made;
}

void DestructibleNode::add_supports(DestructibleDef& def) const {
    for (const Var& child : self().call("get_children").items()) {
        const Anchor* anchor = Anchor::of(child);
        if (anchor != nullptr)
            (anchor->breaks() ? def.foundations : def.anchors).push_back(anchor->box(placement().scale));
    }
}

Result<ObjectId> DestructibleNode::create(Simulation& simulation, std::uint64_t key) {
    show_whole(true);
    model_ = Model(self());
    SUNDER_TRY(make_asset(simulation.executor()));
    DestructibleDef def{.asset = asset_,
                        .pose = placement().pose(),
                        .stress = stress_,
                        .solidity = solidity_,
                        .refracture = {static_cast<std::uint32_t>(std::max(refracture_depth_, 0)),
                                       static_cast<std::uint32_t>(std::max(refracture_pieces_, 0))},
                        .collapse_below = collapse_below_,
                        .cosmetic_size = cosmetic_size_,
                        .collision = simulation.breakable_profile(layer_, mask_),
                        .key = key,
                        .refracture_by_contact = refracture_by_contact_};
    add_supports(def);
    const bool has_boxes = !def.anchors.empty() || !def.foundations.empty() || !asset_->data().anchors.empty();
    carried_ = !has_boxes && support_ == Support::none;
    if (!has_boxes && !carried_) {
        def.foundations = {underside(asset_->bounds(), def.pose.rotation, simulation.world().physics().gravity())};
    }
    if (carried_) {
        def.velocity = velocity_;
        def.angular_velocity = angular_velocity_;
        // It is placed in every frame, and not in every tick.
        constexpr int interpolation_off = 2;
        self().call("set_physics_interpolation_mode", interpolation_off);
    }
    const Result<DestructibleId> added = simulation.world().add(def);
    SUNDER_TRY(added);
    return ObjectId(*added);
}

/// Rubble stays where it lies.
Status DestructibleNode::move(World& world, const Pose& before) {
    Physics& physics = world.physics();
    if (const BodyId whole = world.destructibles().whole_body(own_id()))
        return physics.teleport(whole, placement().pose());
    for (const LumpInfo& lump : *world.destructibles().lumps(own_id())) {
        if (lump.standing)
            return physics.teleport(lump.body, placement().pose() * inverse(before) * *physics.pose(lump.body));
    }
    return {};
}

void DestructibleNode::show_whole(bool whole) {
    if (std::exchange(whole_shown_, whole) != whole || !whole) model_.show_nodes(whole);
}

bool DestructibleNode::draws(const FeedMesh& mesh) {
    // Its nodes would go on drawing glass that has broken.
    const bool as_nodes = !mesh.rig && (!asset_ || asset_->data().panes.empty());
    show_whole(as_nodes);
    return as_nodes && model_.has_nodes();
}

void DestructibleNode::show_at(const InstanceMove& move) {
    if (carried_) follow(move.transform.pose());
}

const char* DestructibleNode::hear(World& world, const Event& event) {
    // The feed has nothing to show of one that is gone altogether.
    if (event.type != EventType::hit && whole_shown_ && is_damaged(world)) show_whole(false);
    return event.type == EventType::changed ? "changed" : Member::hear(world, event);
}

Appearance DestructibleNode::pane_appearance() const {
    Appearance look = appearance();
    look.materials.insert(look.materials.begin() + 1, own_material("glass_edge"));
    return look;
}

Appearance DestructibleNode::appearance() const {
    Appearance look = Appearance::of(self());
    const CookedAsset* cooked = instance_as<CookedAsset>(cooked_);
    if (cooked != nullptr && asset_ && !model_.has_nodes()) look.materials = cooked->materials(*asset_);
    if (look.materials.empty()) look.materials = model_.materials();
    const std::size_t inner = asset_ ? asset_->data().cut.inner_material.value_or(0) : look.materials.size();
    if (inner >= look.materials.size() || inner_material_) {
        look.materials.resize(std::max(look.materials.size(), inner + 1),
                              look.materials.empty() ? Var() : look.materials.back());
        look.materials[inner] = inner_material_ ? Var(inner_material_) : substance().inner_material();
    }
    const std::vector<const Rule*> rules = fracture_def(Vec3(1)).rules;
    for (std::size_t i = 0; i < rules.size(); ++i) {
        if (rules[i]->substance() == nullptr) continue;
        look.materials.resize(std::max(look.materials.size(), inner + 2 + i));
        look.materials[inner + 1 + i] = rules[i]->substance()->inner_material();
    }
    return look;
}

void DestructibleNode::add_preview_recipe(Hasher& recipe) const {
    recipe.add(Model(self()).revision(), explode_);
}

Result<Mesh> DestructibleNode::preview() {
    show_whole(true);
    model_ = Model(self());
    asset_ = nullptr;
    const Vec3& scale = placement().scale;
    if (explode_ == 0 && !cooked_) {
        SUNDER_TRY(model_.check_solid(fracture_def(scale)));
        return model_.has_nodes() ? Mesh() : model_.whole(Vec3(1));
    }
    SUNDER_TRY(make_asset(nullptr));
    show_whole(explode_ == 0);
    Mesh mesh = explode_ != 0 ? exploded(*asset_, explode_) : model_.has_nodes() ? Mesh() : asset_->data().whole;
    transform(mesh, to_matrix(Transform{.scale = 1.0F / scale}));
    return mesh;
}

void DestructibleNode::list_problems(std::vector<std::string>& problems) const {
    const Model model(self());
    const Vec3 scale = steady_scale(to_transform(global_transform(self())).scale);
    const CookedAsset* cooked = instance_as<CookedAsset>(cooked_);
    if (cooked != nullptr && model.has_nodes() && cooked->is_stale(model.hash(fracture_def(Vec3(1))))) {
        problems.emplace_back(
            "Its cooked asset is of another mesh or other settings. Cook it again, or clear `cooked`.");
    }
    const Aabb box = cooked != nullptr && asset_ ? asset_->bounds() : bounds(model.whole(scale));
    for (const Var& node : self().call("find_children", "*", "Node3D", true, false).items()) {
        const auto name = node.call("get_name").as<std::string>();
        const Anchor* anchor = node.call("get_parent").number() == number() ? Anchor::of(node) : nullptr;
        if (anchor != nullptr && !anchor->box(scale).overlaps(box)) {
            problems.push_back(text('"', name, "\" reaches no part of the mesh. Move it, or make it larger."));
        }
        if (node.is("StaticBody3D") || (node.is("CSGShape3D") && node.call("is_using_collision"))) {
            problems.push_back(
                text("The collision of \"", name, "\" will not break. Remove it: this node has its own."));
        }
    }
    if (const Var parent = self().call("get_parent"); parent.is("PhysicsBody3D")) {
        problems.push_back(text("It is a body itself, and will collide with its parent \"",
                                parent.call("get_name").as<std::string>(), "\". Put it in the place of that body."));
    }
    if (support_ == Support::ground && (velocity_ != Vec3(0) || angular_velocity_ != Vec3(0))) {
        problems.emplace_back("It has a velocity, but stands on the ground. Set `support` to None.");
    }
}

}  // namespace sunder::godot
