#include "nodes/figure.h"

#include "bridge/meshes.h"
#include "bridge/shared.h"
#include "core/errors.h"
#include "nodes/model.h"
#include "sunder/mesh/primitives.h"

#include <glm/matrix.hpp>

#include <algorithm>

namespace sunder::godot {
namespace {

Shared<Figure> figures;

/// Builds a rig whose skin is bound in the rest pose, in the skeleton's space.
class RigReader {
public:
    explicit RigReader(const Var& skeleton) : skeleton_(skeleton) {
        places_.resize(skeleton.call("get_bone_count").as<std::size_t>());
        for (const int root : skeleton.call("get_parentless_bones").unpacked<int>()) add_bone(root, no_index);
    }

    /// The visible meshes that it skins, or that hang from its bones.
    std::vector<Var> meshes() const {
        std::vector<Var> found = skeleton_.call("find_children", "*", "MeshInstance3D", true, false).items();
        std::erase_if(found, [](const Var& node) { return !node.call("get_mesh") || !node.call("is_visible"); });
        return found;
    }

    void add_mesh(const Var& node) {
        std::vector<BoneWeights> weights;
        Mesh mesh = read_mesh(node.call("get_mesh"), &weights);
        if (!validate(mesh) || weights.empty()) return;
        if (weights[0].weights != Vec4(0)) return add_skinned(std::move(mesh), weights, node.call("get_skin"));
        const Var holder = ancestor(node, "BoneAttachment3D");
        const int bone = holder ? holder.call("get_bone_idx").as<int>() : -1;
        if (bone < 0 || bone >= std::ssize(places_)) return;
        transform(mesh, rests_[places_[bone]] * glm::inverse(global_transform(holder)) * global_transform(node));
        mesh.groups.assign(mesh.triangles.size(), carried_group);
        add_rigid(mesh, places_[bone]);
    }

    /// A capsule from each bone to each of its children, for a skeleton that has no mesh.
    void add_sticks() {
        Aabb box;
        for (const Mat4& rest : rests_) box.include(Vec3(rest[3]));
        const float radius = std::max(0.035F * glm::length(box.size()), 0.01F);
        const std::vector<Bone>& all = rig.skeleton.bones;
        for (std::uint32_t bone = 0; bone < all.size(); ++bone) {
            const Vec3 end(rests_[bone][3]);
            if (std::ranges::find(all, bone, &Bone::parent) == all.end()) add_stick(end, end, radius, bone);
            if (all[bone].parent != no_index) add_stick(rests_[all[bone].parent][3], end, radius, all[bone].parent);
        }
    }

    Rig rig;
    std::vector<int> bones;

private:
    void add_bone(int bone, std::uint32_t parent) {
        const auto rest = skeleton_.call("get_bone_rest", bone).as<Mat4>();
        const auto place = places_[bone] = static_cast<std::uint16_t>(bones.size());
        bones.push_back(bone);
        rig.skeleton.bones.push_back(
            {skeleton_.call("get_bone_name", bone).as<std::string>(), parent, to_transform(rest)});
        rests_.push_back(parent != no_index ? rests_[parent] * rest : rest);
        rig.skin.inverse_binds.push_back(glm::inverse(rests_.back()));
        for (const int child : skeleton_.call("get_bone_children", bone).unpacked<int>()) add_bone(child, place);
    }

    void add_skinned(Mesh mesh, std::vector<BoneWeights>& weights, Var skin) {
        if (!skin) skin = skeleton_.call("create_skin_from_rest_transforms");
        std::vector<std::pair<std::uint16_t, Mat4>> binds;
        for (int i = 0, count = skin.call("get_bind_count").as<int>(); i < count; ++i) {
            const Var name = skin.call("get_bind_name", i);
            const int bone = (name ? skeleton_.call("find_bone", name) : skin.call("get_bind_bone", i)).as<int>();
            if (bone < 0 || bone >= std::ssize(places_)) return;
            binds.emplace_back(places_[bone], rests_[places_[bone]] * skin.call("get_bind_pose", i).as<Mat4>());
        }
        if (binds.empty()) return;
        for (std::size_t vertex = 0; vertex < weights.size(); ++vertex) {
            auto& [moved_by, shares] = weights[vertex];
            const float sum = glm::dot(shares, Vec4(1));
            shares = sum > 0 ? shares / sum : Vec4(1, 0, 0, 0);
            Mat4 to_rest(0);
            for (int k = 0; k < 4; ++k) {
                const auto& [bone, bind] = binds[std::min<std::size_t>(moved_by[k], binds.size() - 1)];
                moved_by[k] = bone;
                to_rest += shares[k] * bind;
            }
            mesh.positions[vertex] = to_rest * Vec4(mesh.positions[vertex], 1);
        }
        append(rig.skin.mesh, {.positions = std::move(mesh.positions), .triangles = std::move(mesh.triangles)});
        rig.skin.weights.insert(rig.skin.weights.end(), weights.begin(), weights.end());
    }

    void add_rigid(const Mesh& mesh, std::uint32_t bone) {
        append(rig.skin.mesh, {.positions = mesh.positions, .triangles = mesh.triangles, .groups = mesh.groups});
        rig.skin.weights.resize(rig.skin.mesh.positions.size(), {{static_cast<std::uint16_t>(bone)}});
    }

    void add_stick(const Vec3& from, const Vec3& to, float radius, std::uint32_t bone) {
        Mesh mesh = capsule_mesh(radius, std::max(glm::distance(from, to) - radius, 0.1F * radius), 8);
        const Vec3 up(0, 1, 0);
        transform(mesh, to_matrix(Pose{(from + to) / 2.0F, rotation_between(up, normalize_or(to - from, up))}));
        add_rigid(mesh, bone);
    }

    const Var& skeleton_;
    std::vector<std::uint16_t> places_;  ///< By Godot's numbers.
    std::vector<Mat4> rests_;
};

/// The grip is the body that most others hang from, short of the pelvis: on a person, the chest. What else hangs from
/// the pelvis dangles.
void choose_grip(Figure& figure, const Skeleton& skeleton, const PhysicsAsset& physics) {
    if (physics.bodies.empty()) return;
    const std::string pelvis = figure.grip = physics.bodies[0].bone;
    std::ptrdiff_t most = 1;
    for (const BoneBody& body : std::span(physics.bodies).subspan(1)) {
        const std::ptrdiff_t branches = std::ranges::count(physics.joints, body.bone, &BoneJoint::parent);
        if (branches > most) std::tie(figure.grip, most) = std::pair(body.bone, branches);
    }
    for (const BoneJoint& joint : physics.joints) {
        const bool leads_to_grip =
            is_below(skeleton, *find_bone(skeleton, figure.grip), *find_bone(skeleton, joint.child));
        if (joint.parent == pelvis && !leads_to_grip) figure.legs.push_back(joint.child);
    }
}

}  // namespace

Result<std::shared_ptr<const Figure>> figure_of(const Var& skeleton) {
    RigReader reader(skeleton);
    if (reader.bones.empty()) return invalid("its Skeleton3D has no bones");
    const std::vector<Var> meshes = reader.meshes();
    Hasher key;
    key.add_bytes(std::as_bytes(std::span(reader.bones)));
    for (const Bone& bone : reader.rig.skeleton.bones) {
        key.add_bytes(std::as_bytes(std::span(bone.name)));
        key.add(bone.parent, bone.rest);
    }
    for (const Var& node : meshes) key.add(current_revision(node.call("get_mesh")));

    return figures.get(key.value(), [&]() -> Result<std::shared_ptr<const Figure>> {
        for (const Var& node : meshes) reader.add_mesh(node);
        Result<PhysicsAsset> physics = generate_ragdoll(reader.rig);
        if (!physics) {
            reader.add_sticks();
            physics = generate_ragdoll(reader.rig);
        }
        SUNDER_TRY(physics);
        Figure figure{.bones = reader.bones};
        choose_grip(figure, reader.rig.skeleton, *physics);
        // Godot draws the skin.
        const auto asset = CharacterAsset::create({std::move(reader.rig.skeleton)}, *std::move(physics));
        SUNDER_TRY(asset);
        figure.asset = *asset;
        return std::make_shared<const Figure>(std::move(figure));
    });
}

}  // namespace sunder::godot
