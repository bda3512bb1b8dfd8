// What scripts, the inspector and a Skeleton3D see of a ragdoll.
#include "nodes/nodes.h"
#include "nodes/ragdoll.h"

namespace sunder::godot {
namespace {

class PoseModifier final : public Instance {
public:
    static constexpr const char* class_name = "SunderPoseModifier";

    void modify() const {
        auto* node = instance_as<RagdollNode>(Var::find(ragdoll));
        if (const Var skeleton = self().call("get_skeleton"); skeleton && node != nullptr) node->modify(skeleton);
    }

    ObjectNumber ragdoll = 0;
};

}  // namespace

ObjectNumber add_pose_modifier(const Var& skeleton, ObjectNumber ragdoll) {
    constexpr int hidden_and_last = 2;
    const Var modifier = Var::create(PoseModifier::class_name);
    instance_as<PoseModifier>(modifier)->ragdoll = ragdoll;
    skeleton.call("add_child", modifier, false, hidden_and_last);
    return modifier.number();
}

void RagdollNode::go_limp(const std::string& bone, float weight, float blend_time, float drive) {
    World* world = live("go_limp");
    if (world == nullptr) return;
    if (animated_.empty()) before_step(*world);
    check(world->characters().simulate(own_id(), {bone, weight, blend_time, drive}));
}

void RagdollNode::recover(const std::string& bone, float blend_time) {
    if (World* world = live("recover")) check(world->characters().animate(own_id(), bone, blend_time));
}

void RagdollNode::get_up(float blend_time) {
    World* world = live("get_up");
    if (world != nullptr && check(world->characters().get_up(own_id(), blend_time)))
        carry(*world->characters().state(own_id()));
}

void RagdollNode::react(const std::string& bone, const Vec3& impulse, float duration) {
    World* world = live("react");
    if (world == nullptr) return;
    const Result<std::uint32_t> found = find_bone(figure_->asset->rig().skeleton, bone);
    if (check(found))
        check(world->characters().react(own_id(), {.bone = *found, .impulse = impulse, .duration = duration}));
}

bool RagdollNode::is_held() {
    const World* world = live();
    return world != nullptr && world->characters().state(own_id())->held_by;
}

Vec3 RagdollNode::bone_position(const std::string& bone) {
    const World* world = live("get_bone_position");
    if (world == nullptr) return Vec3(0);
    const Result<BoneState> state = world->characters().bone(own_id(), bone);
    return check(state) ? state->world.position : Vec3(0);
}

std::string RagdollNode::bone_name(int piece) {
    if (live() == nullptr || piece < 0 || piece >= std::ssize(figure_->bones)) return {};
    return figure_->asset->rig().skeleton.bones[piece].name;
}

void RagdollNode::declare() {
    using Self = RagdollNode;
    Class modifier = Class::declare_hidden<PoseModifier>("SkeletonModifier3D");
    modifier.implement<&PoseModifier::modify>("_process_modification");

    Class c = Class::declare<Self>(
        "Node3D", "Physics for the bones of a [Skeleton3D], blended with its animation.",
        "Put it beside your model, or under its skeleton. Bodies are fitted to the skin, and follow any "
        "[AnimationPlayer] or [AnimationTree] until some or all of them go limp. While a [SunderTongue] holds it, it "
        "moves the [CharacterBody3D] that the skeleton is in or, with none, its own parent.");
    c.property<&Self::skeleton_path_>("skeleton", {}, "A skeleton, or a model that has one. By default, its parent.");
    c.property<&Self::mass_>("mass", range("0.1,500,0.1,or_greater,suffix:kg"), "Of the whole figure.");
    c.property<&Self::reacts_>("reacts_to_shots", {},
                               "A limb that [method Sunder.shoot] hits gives way, and comes back.");
    c.property<&Self::catchable_>("catchable", {}, "A [SunderTongue] that it touches takes it.");
    c.property<&Self::preview_bodies_>("preview_bodies", {.usage = Hint::shown},
                                       "Shows them in the editor. It is not saved.");
    declare_common(c);

    c.method<&Self::go_limp>("go_limp", {{"bone", ""}, {"weight", 1.0}, {"blend_time", 0.0}, {"drive", 0.0}},
                             "Hands a bone and all under it to physics, or with no bone the whole body. [param weight] "
                             "blends physics with the animation, and [param drive] has motors pull towards that.");
    c.method<&Self::recover>("recover", {{"bone", ""}, {"blend_time", 0.3}}, "Fades bones back to the animation.");
    c.method<&Self::get_up>("get_up", {{"blend_time", 0.6}},
                            "Moves the character to where its body lies, and recovers.");
    c.method<&Self::react>("react", {"bone", "impulse", {"duration", 0.6}},
                           "The limb gives way to a blow, and comes back.");
    c.method<&Self::is_held>("is_held", {}, "Whether a tongue holds it. Its controller should then leave it alone.");
    c.method<&Self::bone_position>("get_bone_position", {"bone"}, "In global space, with physics blended in.");
    c.method<&Self::bone_name>("get_bone_name", {"piece"}, "The bone that [member SunderEvent.piece] stands for.");
    c.signal("hit", "A shot or a body has struck one of its bones.");
    c.signal("caught", "A tongue has taken it.");
    c.signal("released", "A tongue has let it go.");
}

void declare_ragdoll() {
    RagdollNode::declare();
}

}  // namespace sunder::godot
