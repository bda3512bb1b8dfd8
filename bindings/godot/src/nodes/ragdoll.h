#pragma once

#include "bridge/simulation.h"
#include "nodes/figure.h"

namespace sunder::godot {

/// Gives a skeleton a hidden SkeletonModifier3D that calls RagdollNode::modify().
ObjectNumber add_pose_modifier(const Var& skeleton, ObjectNumber ragdoll);

class RagdollNode final : public Member {
public:
    static constexpr const char* class_name = "SunderRagdoll";
    static void declare();
    /// The node itself, or the first under it. Null if there is none.
    static RagdollNode* within(const Var& node);

    RagdollNode() : Member(Rank::ragdoll) {}
    ~RagdollNode() override { drop_modifier(); }

    CharacterId own_id() const { return id().as<CharacterId>(); }
    /// While it has an object.
    const Figure& figure() const { return *figure_; }
    /// Writes what physics does to the skeleton, after its animation.
    void modify(const Var& skeleton);

    bool draws(const FeedMesh& /*mesh*/) override { return true; }
    void show_at(const InstanceMove& move) override;
    void before_step(World& world) override;
    void after_step(World& world) override;
    const char* hear(World& world, const Event& event) override;

private:
    void add_recipe(Hasher& recipe) const override;
    Result<ObjectId> create(Simulation& simulation, std::uint64_t key) override;
    Result<Mesh> preview() override;
    void add_preview_recipe(Hasher& recipe) const override;
    Appearance appearance() const override;

    Result<Var> find_skeleton() const;
    /// Where the root is by the nodes. It is tied to the skeleton, which a game may turn inside its CharacterBody3D.
    Pose root_of(const Var& skeleton) const;
    /// Moves the nodes to where Sunder has the root.
    void carry(const CharacterState& state);
    void drop_modifier();

    // For scripts.
    void go_limp(const std::string& bone, float weight, float blend_time, float drive);
    void recover(const std::string& bone, float blend_time);
    void get_up(float blend_time);
    void react(const std::string& bone, const Vec3& impulse, float duration);
    bool is_held();
    Vec3 bone_position(const std::string& bone);
    std::string bone_name(int piece);

    NodePath skeleton_path_;
    float mass_ = 70;
    bool reacts_ = true;
    bool catchable_ = true;
    bool preview_bodies_ = false;

    std::shared_ptr<const Figure> figure_;
    ObjectNumber skeleton_ = 0;
    ObjectNumber carrier_ = 0;  ///< The node that is moved while a tongue holds it.
    ObjectNumber modifier_ = 0;
    Transform skeleton_in_root_;
    bool carried_ = false;
    bool told_held_ = false;
    bool displaced_ = false;  ///< Its skin is not where its nodes are.
    std::vector<Transform> animated_;
    Transform shown_root_;
    std::vector<Transform> shown_;
};

}  // namespace sunder::godot
