// Skeletons in a world: bodies that follow the animation, and ragdolls of some bones or all.
//
// A frame goes: move() and set_pose(), then World::advance(), then state() and pose().
#pragma once

#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/mesh/shape.h"
#include "sunder/physics/channels.h"
#include "sunder/physics/query.h"
#include "sunder/rig/physics_asset.h"
#include "sunder/rig/role.h"
#include "sunder/rig/skin.h"
#include "sunder/world/ids.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace sunder {

class CharacterSystem;

/// A rig with its bodies cooked. Any number of characters, in any number of worlds, share one.
class CharacterAsset {
public:
    /// The rig needs only its skeleton. The physics asset may be empty.
    static Result<std::shared_ptr<const CharacterAsset>> create(Rig rig, PhysicsAsset physics);
    /// With a ragdoll generated from the rig's skin.
    static Result<std::shared_ptr<const CharacterAsset>> create(Rig rig);

    const Rig& rig() const;
    const PhysicsAsset& physics() const;

    /// For Sunder's own use.
    struct Data;
    explicit CharacterAsset(std::unique_ptr<const Data> data);
    ~CharacterAsset();
    const Data& data() const { return *data_; }

private:
    std::unique_ptr<const Data> data_;
};

enum class BoneBodies : std::uint8_t {
    none,       ///< As on a server that tests no hits.
    frozen,     ///< They exist, but are left where they are.
    following,  ///< They are moved with the animation, by velocity.
};

struct CharacterDef {
    std::shared_ptr<const CharacterAsset> asset;
    Pose root;
    Transform mesh_in_root;  ///< Scale goes here. Where it is uneven, bodies get its mean.
    float mass = 0;          ///< kg. Zero is that of the asset's bodies.
    BoneBodies bodies = BoneBodies::following;
    CollisionProfile collision = profiles::ragdoll;
    /// What is swept while it is held or falls, in the root's space. By default a capsule or box round the figure.
    std::optional<Shape> sweep_shape;
    bool catchable = true;         ///< By a chain's catch radius.
    bool reacts_to_shots = false;  ///< Each shot that hits calls react().
    CharacterRole role = CharacterRole::owner;
    std::uint64_t key = 0;  ///< See World::find().
    /// With which its animated bones break what they are driven into: see BodyProperties::max_force.
    std::optional<float> max_force;
};

struct PlayDef {
    float time = 0;  ///< Where in the clip to start.
    float speed = 1;
    bool loop = true;
    float blend_time = 0.2F;  ///< From the pose that it has. At zero the clip shows at once.
};

struct SimulateDef {
    std::string below;     ///< This bone and all under it. Empty is the whole body.
    float weight = 1;      ///< From 0, the animation, to 1, physics.
    float blend_time = 0;  ///< Bones whose pose would jump take a fifth of a second at least.
    float drive = 0;       ///< From 0, limp, to 1, where motors hold the joints stiffly to the animation.
};

struct ReactionDef {
    std::uint32_t bone = 0;
    Vec3 impulse{0};            ///< N s, in world space.
    std::optional<Vec3> point;  ///< By default the body's centre.
    float duration = 0.6F;
    float drive = 0.2F;
};

struct CharacterState {
    Pose root;
    Vec3 velocity{0};
    Transform mesh_in_world;  ///< Where to draw it. For a moment after a release it still leans on its root.
    ChainId held_by;
    bool falling = false;  ///< It was let go, and falls by itself until it lands or move() takes over.
    BoneBodies bodies = BoneBodies::none;
};

struct BoneState {
    Transform world;   ///< As it is drawn.
    float weight = 0;  ///< Of physics.
    BodyId body;       ///< Null if it has none.
    bool simulated = false;
};

struct BoneHit {
    CharacterId character;
    std::uint32_t bone = 0;
    std::string_view name;  ///< Lives as long as the asset.
};

/// A call that fails changes nothing.
class Characters {
public:
    explicit Characters(CharacterSystem& system) : system_(system) {}

    Result<std::shared_ptr<const CharacterAsset>> asset(CharacterId id) const;
    Result<CharacterState> state(CharacterId id) const;
    Result<BoneState> bone(CharacterId id, std::string_view name) const;
    /// The bone of what a ray, sweep, shot or contact met, if it was one.
    std::optional<BoneHit> bone_of(const BodyShape& hit) const;

    // The root

    /// Takes it there by velocity, over the next step or over `seconds`: give the frame's length. A jump at over
    /// 100 m/s counts as a teleport. While the character is held this does nothing.
    Status move(CharacterId id, const Pose& root, float seconds = 0);
    /// Jumps there, with simulated bones as they lie. A chain that holds it lets go.
    Status teleport(CharacterId id, const Pose& root);
    /// The root and velocity that the character's owner has sent. They are followed smoothly: see CharacterRole.
    Status receive(CharacterId id, const Pose& root, const Vec3& velocity = Vec3(0));
    Status set_role(CharacterId id, CharacterRole role);

    // Animation

    /// Plays one of the rig's clips.
    Status play(CharacterId id, std::uint32_t animation, const PlayDef& def = {});
    Status play(CharacterId id, std::string_view animation, const PlayDef& def = {});
    /// The local pose from a host's own animation, for the next step. It stops any clip.
    Status set_pose(CharacterId id, std::span<const Transform> pose);
    /// The local pose after the last step, with physics blended in. Valid until the next call that is not const.
    Result<std::span<const Transform>> pose(CharacterId id) const;
    /// Blends the last step's physics into a newer animated pose: for frames that fall between steps.
    Status blend_into(CharacterId id, std::span<Transform> pose) const;

    // Physics

    /// Unless they are `following`, simulated bones fade back to the animation.
    Status set_bodies(CharacterId id, BoneBodies bodies);
    /// Bones start from the pose and velocity that they have. Their bodies are created if need be.
    Status simulate(CharacterId id, const SimulateDef& def = {});
    /// Fades a bone and all under it, or the whole body, back to the animation.
    Status animate(CharacterId id, std::string_view below = {}, float blend_time = 0.3F);
    /// Like animate() for the whole body, but first puts the root under the ragdoll, so that it rises where it lies.
    Status get_up(CharacterId id, float blend_time = 0.6F);
    /// A hit reaction: the limb gives way, is driven back, and fades to the animation.
    Status react(CharacterId id, const ReactionDef& def);

private:
    CharacterSystem& system_;
};

}  // namespace sunder
