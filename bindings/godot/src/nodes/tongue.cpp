#include "bridge/node_attachment.h"
#include "core/errors.h"
#include "nodes/model.h"
#include "nodes/nodes.h"
#include "nodes/ragdoll.h"
#include "sunder/mesh/primitives.h"
#include "sunder/world/chains.h"

#include <algorithm>

namespace sunder::godot {
namespace {

class TongueNode final : public Member {
public:
    static constexpr const char* class_name = "SunderTongue";
    static void declare();

    TongueNode() : Member(Rank::tongue) {}

    Appearance appearance() const override {
        Appearance look = Appearance::of(self());
        const Var material = self().call("get_material_override");
        look.materials = {material ? material : own_material("tongue")};
        return look;
    }
    /// One on a rig is drawn by that rig's skin.
    bool draws(const FeedMesh& mesh) override { return mesh.mesh->empty(); }

    void before_step(World& world) override {
        if (mouth_.refresh() == NodeAttachment::Change::moved)
            check(world.chains().move(own_id(), mouth_.attachment().frame));
        if (std::exchange(told_radius_, catch_radius_) != catch_radius_ && world.contains(id())) {
            check(world.chains().set_catch_radius(own_id(), catch_radius_));
        }
    }

    const char* hear(World& world, const Event& event) override {
        if (event.type == EventType::obstructed) return "obstructed";
        const Result<ChainState> state = world.chains().state(own_id());
        if (!state || event.other.kind != ObjectKind::character) return nullptr;
        if (event.type == EventType::detached && !state->victim && std::exchange(told_victim_, {})) return "released";
        if (event.type != EventType::caught || !state->victim || state->victim == told_victim_) return nullptr;
        told_victim_ = state->victim;
        if (!std::exchange(grabbed_by_call_, false)) hoist(world, *simulation()->members().find(state->victim));
        return "caught";
    }

private:
    ChainId own_id() const { return id().as<ChainId>(); }

    void add_recipe(Hasher& recipe) const override {
        recipe.add(length_, bones_, radius_, swing_, damping_, rig_.call("hash").as<std::uint64_t>());
        for (const std::string& name : {first_bone_, last_bone_, mouth_bone_})
            recipe.add_bytes(std::as_bytes(std::span(name)));
    }

    Result<RagdollNode*> find_rig() const {
        const Result<Var> node = node_at(self(), rig_, "`rig`");
        SUNDER_TRY(node);
        RagdollNode* rig = RagdollNode::within(*node);
        if (rig != nullptr || !*node) return rig;
        return invalid("`rig` has no SunderRagdoll: add one to that model");
    }

    Result<ObjectId> create(Simulation& simulation, std::uint64_t key) override {
        const Result<RagdollNode*> rig = find_rig();
        SUNDER_TRY(rig);
        mouth_ = *rig != nullptr ? NodeAttachment() : NodeAttachment(simulation, self());
        ChainDef def{.mouth = mouth_.attachment(),
                     .length = length_,
                     .bones = static_cast<std::uint32_t>(std::max(bones_, 0)),
                     .radius = radius_,
                     .limits = {swing_, swing_},
                     .damping = damping_,
                     .catch_radius = told_radius_ = catch_radius_,
                     .key = key};
        if (throat_ >= 0) def.throat = throat_;
        if (*rig != nullptr) def.on_rig = {(*rig)->own_id(), first_bone_, last_bone_, mouth_bone_};
        depend_on(*rig != nullptr ? (*rig)->id() : def.mouth.object);
        const Result<ChainId> added = simulation.world().add(def);
        SUNDER_TRY(added);
        told_victim_ = {};
        return ObjectId(*added);
    }

    Result<Mesh> preview() override {
        const Result<RagdollNode*> rig = find_rig();
        SUNDER_TRY(rig);
        SUNDER_TRY(check_scale(placement().scale));
        if (*rig != nullptr) return Mesh();
        Mesh mesh = capsule_mesh(radius_, length_, 12);
        transform(mesh,
                  to_matrix(Transform{.scale = 1.0F / placement().scale}) * to_matrix(Pose{{0, -length_ / 2, 0}}));
        return mesh;
    }

    void list_problems(std::vector<std::string>& problems) const override {
        if (rig_ && (first_bone_.empty() || last_bone_.empty())) {
            problems.emplace_back("It has a rig, but not its bones. Set `first_bone` and `last_bone`, or clear `rig`.");
        }
    }

    Status grab_figure(World& world, const RagdollNode& victim) const {
        GrabDef def{.joint = grab_bone_.empty() ? victim.figure().grip : grab_bone_, .weighted = weighted_};
        for (const Var& name : dangling_bones_.items()) def.simulate_below.push_back(name.as<std::string>());
        if (def.simulate_below.empty()) def.simulate_below = victim.figure().legs;
        return world.chains().grab(own_id(), victim.own_id(), def);
    }

    /// Which bones it takes depends on whom it has caught, so it takes hold anew.
    void hoist(World& world, const Member& victim) {
        if (!check(world.chains().release(own_id())) ||
            !check(grab_figure(world, static_cast<const RagdollNode&>(victim))))
            return;
        if (hoist_speed_ > 0)
            check(world.chains().reel(own_id(), std::min(hoist_length_, state().length), hoist_speed_));
    }

    ChainState state() {
        const World* world = id() ? &simulation()->world() : live();
        const Result<ChainState> now = world != nullptr ? world->chains().state(own_id()) : Error();
        return now ? *now : ChainState();
    }

    bool grab(const Object<"Node">& node) {
        World* world = live("grab");
        if (world == nullptr) return false;
        const RagdollNode* victim = RagdollNode::within(node);
        if (victim == nullptr) return check(invalid("grab() needs a SunderRagdoll, or a node that has one under it"));
        return grabbed_by_call_ = check(grab_figure(*world, *victim));
    }
    void release() {
        if (World* world = live("release")) check(world->chains().release(own_id()));
    }
    void reel(float length, float speed) {
        if (World* world = live("reel")) check(world->chains().reel(own_id(), length, speed));
    }
    Object<"SunderRagdoll"> victim() {
        const CharacterId held = state().victim;
        return held ? Var::find(simulation()->node_of(held)) : Var();
    }
    float current_length() { return state().outside; }
    Vec3 tip() {
        World* world = live("get_tip_position");
        const auto bones = world != nullptr ? world->chains().bones(own_id()) : Error();
        return bones ? bones->back().position : Vec3(0);
    }

    float length_ = 3;
    int bones_ = 16;
    float radius_ = 0.04F;
    float swing_ = radians(30.0F);
    float damping_ = 1;
    float throat_ = -1;
    float catch_radius_ = 0.2F;
    float hoist_speed_ = 1;
    float hoist_length_ = 0.7F;
    std::string grab_bone_;
    Strings dangling_bones_;
    bool weighted_ = false;
    NodePath rig_;
    std::string first_bone_;
    std::string last_bone_;
    std::string mouth_bone_;

    NodeAttachment mouth_;
    float told_radius_ = 0;
    CharacterId told_victim_;
    bool grabbed_by_call_ = false;
};

void TongueNode::declare() {
    using Self = TongueNode;
    Class c = Class::declare<Self>(
        "GeometryInstance3D", "A tongue that hangs from a mouth, catches a [SunderRagdoll] and hoists it.",
        "The node is the mouth. The tongue comes out along its -Y, and is reeled up its +Y. The victim's upper body "
        "keeps its animation while the legs dangle. [member GeometryInstance3D.material_override] replaces its "
        "material.");
    c.property<&Self::length_>("length", range("0.1,20,0.01,or_greater,suffix:m"), "When it is all out.");
    c.property<&Self::bones_>("bones", range("1,64,1,or_greater"), "More bend more finely, and cost more.");
    c.property<&Self::radius_>("radius", range("0.005,0.5,0.001,or_greater,suffix:m"), "Half its width.");
    c.property<&Self::swing_>("swing", range("0,90,0.1,radians_as_degrees"), "How far each joint bends.");
    c.property<&Self::damping_>("damping", range("0,10,0.01,or_greater,suffix:1/s"), "How soon its swing dies away.");
    c.property<&Self::throat_>("throat", range("-1,5,0.01,or_greater,suffix:m"),
                               "How far behind the mouth swallowed bones gather. Below zero, that is where the first "
                               "bone of a [member rig] rests, and with no rig they never do.");
    c.group("Catch");
    c.property<&Self::catch_radius_>("catch_radius", range("0,2,0.01,or_greater,suffix:m"),
                                     "It takes a ragdoll that comes this near. Zero never does.");
    c.property<&Self::hoist_speed_>(
        "hoist_speed", range("0,10,0.01,or_greater,suffix:m/s"),
        "At which it reels in what it has caught by itself. Zero leaves that to [method reel].");
    c.property<&Self::hoist_length_>("hoist_length", range("0,5,0.01,or_greater,suffix:m"),
                                     "What is then left outside.");
    c.property<&Self::grab_bone_>("grab_bone", {}, "The victim's bone that stays on the tip. By default, the chest.");
    c.property<&Self::dangling_bones_>("dangling_bones", {}, "These and all under them go limp. By default, the legs.");
    c.property<&Self::weighted_>("weighted", {}, "The victim swings with its weight, and pulls on what has the mouth.");
    c.group("On A Skeleton");
    c.property<&Self::rig_>("rig", {}, "A monster's [SunderRagdoll], whose own bones and skin are then the tongue.");
    c.property<&Self::first_bone_>("first_bone", {}, "The root of the tongue.");
    c.property<&Self::last_bone_>("last_bone", {}, "Its tip.");
    c.property<&Self::mouth_bone_>("mouth_bone", {},
                                   "With one, animating the first bone up past it reels the tongue in.");
    declare_common(c);

    c.method<&Self::grab>("grab", {"victim"}, "Takes a [SunderRagdoll], or the one under a node, however far it is.");
    c.method<&Self::release>("release", {}, "Lets its victim fall.");
    c.method<&Self::reel>("reel", {"length", {"speed", 1.0}}, "Until so many metres are left outside the mouth.");
    c.method<&Self::victim>("get_victim", {}, "Whom it holds, or null.");
    c.method<&Self::current_length>("get_current_length", {}, "How much of it is outside the mouth.");
    c.method<&Self::tip>("get_tip_position", {}, "In global space.");
    c.signal("caught", "It has taken [member SunderEvent.other].");
    c.signal("released", "It has let go.");
    c.signal("obstructed", "Its victim has met a wall or a ceiling.");
}

}  // namespace

void declare_tongue() {
    TongueNode::declare();
}

}  // namespace sunder::godot
