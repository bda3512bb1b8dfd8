// A Skeleton3D's animation in, and physics blended into it out.
#include "nodes/ragdoll.h"

#include "bridge/node_attachment.h"
#include "core/errors.h"
#include "nodes/model.h"
#include "sunder/mesh/primitives.h"

#include <glm/matrix.hpp>

namespace sunder::godot {

RagdollNode* RagdollNode::within(const Var& node) {
    if (!node) return nullptr;
    auto* own = instance_as<RagdollNode>(node);
    return own != nullptr ? own : instance_as<RagdollNode>(node.call("find_children", "*", class_name, true, false)[0]);
}

Result<Var> RagdollNode::find_skeleton() const {
    const Result<Var> named = node_at(self(), skeleton_path_, "`skeleton`");
    SUNDER_TRY(named);
    const Var top = *named ? *named : self().call("get_parent");
    Var found = top.is("Skeleton3D") ? top : top.call("find_children", "*", "Skeleton3D", true, false)[0];
    if (found) return found;
    return fail(ErrorCode::not_found,
                "it has no Skeleton3D: put it beside your model or under its skeleton, or set `skeleton`");
}

void RagdollNode::add_recipe(Hasher& recipe) const {
    recipe.add(skeleton_path_.call("hash").as<std::uint64_t>(), mass_, reacts_, catchable_);
}

Result<ObjectId> RagdollNode::create(Simulation& simulation, std::uint64_t key) {
    drop_modifier();
    const Result<Var> skeleton = find_skeleton();
    SUNDER_TRY(skeleton);
    const auto figure = figure_of(*skeleton);
    SUNDER_TRY(figure);
    figure_ = *figure;

    Var carrier = ancestor(*skeleton, "CharacterBody3D");
    if (!carrier) carrier = ancestor(*skeleton, "RigidBody3D");
    const Var parent = self().call("get_parent");
    if (!carrier) carrier = parent.is("Node3D") && parent.call("is_ancestor_of", *skeleton) ? parent : *skeleton;
    const Pose root = to_transform(global_transform(carrier)).pose();
    skeleton_in_root_ = to_transform(to_matrix(inverse(root)) * global_transform(*skeleton));
    World& world = simulation.world();
    const Result<CharacterId> added = world.add(CharacterDef{.asset = figure_->asset,
                                                             .root = root,
                                                             .mesh_in_root = skeleton_in_root_,
                                                             .mass = mass_,
                                                             .catchable = catchable_,
                                                             .reacts_to_shots = reacts_,
                                                             .key = key});
    SUNDER_TRY(added);
    if (const BodyId around = simulation.proxies().body_of(ancestor(*skeleton, "PhysicsBody3D"))) {
        for (const BoneBody& body : figure_->asset->physics().bodies) {
            (void)world.physics().set_excluded(around, world.characters().bone(*added, body.bone)->body);
        }
    }

    skeleton_ = skeleton->number();
    carrier_ = carrier.number();
    carried_ = displaced_ = false;
    animated_.clear();
    shown_.clear();
    return ObjectId(*added);
}

void RagdollNode::drop_modifier() {
    if (const Var modifier = Var::find(std::exchange(modifier_, 0))) modifier.call("queue_free");
}

Pose RagdollNode::root_of(const Var& skeleton) const {
    return to_transform(global_transform(skeleton)).pose() * inverse(skeleton_in_root_.pose());
}

void RagdollNode::carry(const CharacterState& state) {
    const Var skeleton = node_in_tree(skeleton_);
    const Var carrier = node_in_tree(carrier_);
    if (!skeleton || !carrier) return;
    // Through a Transform, so that rounding does not pile up as shear.
    const Transform before = to_transform(global_transform(carrier));
    const Pose pose = state.root * inverse(root_of(skeleton)) * before.pose();
    carrier.call("set_global_transform",
                 to_matrix(Transform{pose.position, glm::normalize(pose.rotation), steady_scale(before.scale)}));
    if (carrier.is("CharacterBody3D")) carrier.call("set_velocity", state.velocity);
    if (carrier.is("RigidBody3D")) carrier.call("set_linear_velocity", state.velocity);
    // Once it is let go, a body falls by Godot's physics and its own script.
    carried_ = state.held_by || (state.falling && !carrier.is("PhysicsBody3D"));
}

void RagdollNode::before_step(World& world) {
    const Var skeleton = node_in_tree(skeleton_);
    if (!skeleton || skeleton.call("get_bone_count").as<std::size_t>() != figure_->bones.size()) return;
    if (modifier_ == 0) modifier_ = add_pose_modifier(skeleton, number());
    Characters& characters = world.characters();
    if (const CharacterState state = *characters.state(own_id()); carried_ || state.held_by) carry(state);
    if (!carried_) (void)characters.move(own_id(), root_of(skeleton));
    animated_.clear();
    for (const int bone : figure_->bones)
        animated_.push_back(to_transform(skeleton.call("get_bone_pose", bone).as<Mat4>()));
    (void)characters.set_pose(own_id(), animated_);
}

void RagdollNode::after_step(World& world) {
    const CharacterState state = *world.characters().state(own_id());
    if (carried_ || state.held_by) carry(state);
    const Pose upright = state.root * skeleton_in_root_.pose();
    displaced_ = carried_ || glm::distance(upright.position, state.mesh_in_world.position) > 1e-3F ||
                 std::abs(glm::dot(upright.rotation, state.mesh_in_world.rotation)) < 0.99999F;
}

void RagdollNode::show_at(const InstanceMove& move) {
    shown_root_ = move.transform;
    shown_.assign(move.joints.begin(), move.joints.end());
}

/// Bones that physics leaves alone keep the animation of this very frame.
void RagdollNode::modify(const Var& skeleton) {
    if (!id() || animated_.empty() || shown_.size() != animated_.size()) return;
    std::vector<Transform> blended = animated_;
    if (!simulation()->world().characters().blend_into(own_id(), blended)) return;
    const std::vector<Bone>& bones = figure_->asset->rig().skeleton.bones;
    for (std::size_t i = 0; i < bones.size(); ++i) {
        const bool moved = displaced_ && bones[i].parent == no_index;
        if (!moved && blended[i] == animated_[i]) continue;
        Mat4 pose = to_matrix(shown_[i]);
        if (moved)
            pose = glm::inverse(skeleton.call("get_global_transform_interpolated").as<Mat4>()) *
                   to_matrix(shown_root_) * pose;
        skeleton.call("set_bone_pose", figure_->bones[i], pose);
    }
}

const char* RagdollNode::hear(World& world, const Event& event) {
    const bool held = bool(world.characters().state(own_id())->held_by);
    if (event.type == EventType::caught && held && !std::exchange(told_held_, true)) return "caught";
    if (event.type == EventType::detached && !held && std::exchange(told_held_, false)) return "released";
    return event.type == EventType::hit ? "hit" : nullptr;
}

Appearance RagdollNode::appearance() const {
    return {.materials = {own_material("bodies")}, .shadows = 0};
}

void RagdollNode::add_preview_recipe(Hasher& recipe) const {
    const Result<Var> skeleton = find_skeleton();
    recipe.add(skeleton ? skeleton->number() : 0, preview_bodies_);
    if (skeleton && preview_bodies_) recipe.add(global_transform(*skeleton), global_transform(self()));
}

Result<Mesh> RagdollNode::preview() {
    const Result<Var> skeleton = find_skeleton();
    SUNDER_TRY(skeleton);
    const auto figure = figure_of(*skeleton);
    SUNDER_TRY(figure);
    Mesh all;
    if (!preview_bodies_ || !check_scale(placement().scale)) return all;
    const Mat4 into_node = glm::inverse(global_transform(self())) * global_transform(*skeleton);
    for (const BoneBody& body : (*figure)->asset->physics().bodies) {
        const auto bone = skeleton->call("get_bone_global_pose", skeleton->call("find_bone", body.bone)).as<Mat4>();
        for (const Shape& shape : body.shapes) {
            Mesh mesh = to_mesh(shape);
            transform(mesh, into_node * to_matrix(to_transform(bone).pose()));
            append(all, mesh);
        }
    }
    return all;
}

}  // namespace sunder::godot
