#include "core/errors.h"
#include "rig/limbs.h"
#include "rig/mirror_bones.h"
#include "rig/shape_fit.h"
#include "rig/skin_samples.h"
#include "sunder/rig/physics_asset.h"

#include <glm/matrix.hpp>

#include <algorithm>
#include <functional>

namespace sunder {
namespace {

constexpr std::size_t animation_samples = 240;
constexpr float least_mass_share = 0.015F;

/// The flesh of each bone, with the figure as it was bound but in the model's space and units.
class BoneVertices {
public:
    BoneVertices(const Rig& rig, std::span<const Transform> rest, std::vector<Cloud> clouds)
        : skeleton_(rig.skeleton), clouds_(std::move(clouds)) {
        const auto fleshy = std::ranges::find_if(clouds_, [](const Cloud& cloud) { return !cloud.empty(); });
        if (fleshy == clouds_.end()) return;
        const std::size_t first = fleshy - clouds_.begin();
        const Mat4 mesh_to_model = to_matrix(rest[first]) * rig.skin.inverse_binds[first];
        Aabb bounds;
        for (std::size_t bone = 0; bone < clouds_.size(); ++bone) {
            const Mat4 unscaled = to_matrix(Transform{.scale = rest[bone].scale}) * rig.skin.inverse_binds[bone];
            const Pose frame = to_transform(mesh_to_model * glm::inverse(unscaled)).pose();
            frames_.push_back(is_finite(frame) ? frame : rest[bone].pose());
            for (Vec3& point : clouds_[bone]) bounds.include(point = Vec3(mesh_to_model * Vec4(point, 1)));
        }
        size_ = glm::length(bounds.size());
    }

    float size() const { return size_; }
    bool has(std::uint32_t bone) const { return !clouds_[bone].empty(); }
    const Pose& frame(std::uint32_t bone) const { return frames_[bone]; }

    std::uint32_t fleshy_ancestor(std::uint32_t bone) const {
        do bone = skeleton_.bones[bone].parent;
        while (bone != no_index && !has(bone));
        return bone;
    }

    Shape shape(std::uint32_t bone) const {
        Cloud points;
        Vec3 sum(0);
        for (const Vec3& point : clouds_[bone]) sum += points.emplace_back(frames_[bone].unapply(point));
        return rounded_shape(fit_box(points, sum, 0.012F * size_), points);
    }

    std::vector<std::uint32_t> twins() const { return find_mirror_bones(skeleton_, frames_, clouds_); }

    /// A bone keeps its flesh if its twin does.
    void merge_small_bones(float smallest_share, std::span<const std::uint32_t> twins) {
        std::vector<bool> kept(clouds_.size());
        if (std::ranges::any_of(twins, [](std::uint32_t twin) { return twin != no_index; })) {
            BoneVertices trial = *this;
            trial.merge_all_but(kept, smallest_share);
            for (std::size_t bone = 0; bone < kept.size(); ++bone)
                kept[bone] = twins[bone] != no_index && trial.has(twins[bone]);
        }
        merge_all_but(kept, smallest_share);
    }

private:
    /// From the leaves up, so that fingers add up to a hand.
    void merge_all_but(const std::vector<bool>& kept, float smallest_share) {
        float total = 0;
        for (std::uint32_t bone = 0; bone < clouds_.size(); ++bone) total += has(bone) ? shape_volume(shape(bone)) : 0;
        for (auto bone = static_cast<std::uint32_t>(clouds_.size()); bone-- > 0;) {
            if (!has(bone) || kept[bone]) continue;
            const std::uint32_t ancestor = fleshy_ancestor(bone);
            const Shape fitted = shape(bone);
            // A thin shin is worth a body, however little it weighs.
            const bool is_long =
                shape_bounds({fitted.geometry}, {}).size().y > 1.2F * std::sqrt(smallest_share) * size_;
            const bool small = shape_volume(fitted) < smallest_share * total && !is_long;
            if (ancestor == no_index || !(small || is_twist_bone(bone, ancestor))) continue;
            clouds_[ancestor].insert(clouds_[ancestor].end(), clouds_[bone].begin(), clouds_[bone].end());
            clouds_[bone].clear();
        }
    }

    /// A leaf that lies part of the way along its parent, on the line to the next real joint.
    bool is_twist_bone(std::uint32_t bone, std::uint32_t parent) const {
        bool along = false;
        for (std::uint32_t other = parent + 1; other < clouds_.size(); ++other) {
            if (skeleton_.bones[other].parent == bone) return false;
            if (other == bone || skeleton_.bones[other].parent != parent) continue;
            const Vec3 line = frames_[other].position - frames_[parent].position;
            const Vec3 offset = frames_[bone].position - frames_[parent].position;
            const float share = glm::dot(offset, line) / std::max(length_squared(line), 1e-20F);
            along |= share > 0.1F && share < 0.9F && glm::length(offset - share * line) < 0.05F * glm::length(line);
        }
        return along;
    }

    const Skeleton& skeleton_;
    std::vector<Cloud> clouds_;
    std::vector<Pose> frames_;
    float size_ = 0;
};

void add_animated_poses(const Rig& rig, std::span<Limb> limbs) {
    const std::size_t count = std::min(animation_samples, 24 * rig.animations.size());
    for (std::size_t i = 0; i < count; ++i) {
        // Each sample falls in the next stretch of all the clips laid end to end.
        const double place = (static_cast<double>(i) + 0.5) * static_cast<double>(rig.animations.size()) / count;
        const AnimationClip& clip = rig.animations[static_cast<std::size_t>(place)];
        std::vector<Transform> pose = rest_pose(rig.skeleton);
        sample(clip, looped_time(clip, place * clip.duration), pose);
        to_model_pose(rig.skeleton, pose, pose);
        for (Limb& limb : limbs) limb.poses.push_back(pose[limb.bone].pose());
    }
}

/// Where the spine and the legs, or feet under IK bones, hang from a bone with no flesh, the figure is in several
/// trees. Each is joined to the nearest limb of the trees before it, largest first.
void join_trees(std::span<Limb> limbs) {
    std::vector<std::uint32_t> top(limbs.size());
    std::vector<float> volume(limbs.size());
    std::vector<std::uint32_t> roots;
    for (std::uint32_t i = 0; i < limbs.size(); ++i) {
        top[i] = limbs[i].parent == no_index ? roots.emplace_back(i) : top[limbs[i].parent];
        volume[top[i]] += shape_volume(limbs[i].shape);
    }
    std::ranges::stable_sort(roots, std::greater(), [&](std::uint32_t root) { return volume[root]; });
    std::vector<bool> joined(limbs.size());
    for (const std::uint32_t root : roots) {
        float nearest = infinity;
        for (std::uint32_t i = 0; i < limbs.size(); ++i) {
            if (!joined[top[i]]) continue;
            const Aabb box = shape_bounds(limbs[i].shape, limbs[i].bound());
            const Vec3 joint = limbs[root].bound().position;
            const float distance = glm::distance(joint, glm::clamp(joint, box.min, box.max)) +
                                   0.1F * glm::distance(joint, limbs[i].bound().position) +
                                   (top[i] == roots[0] ? 0 : 0.1F * glm::length(box.size()));
            if (distance < nearest) limbs[root].parent = i;
            nearest = std::min(nearest, distance);
        }
        joined[root] = true;
    }
}

/// In either still pose, or for much of the animations.
bool overlap_at_rest(const Limb& a, const Limb& b, float margin) {
    std::size_t touches = 0;
    for (std::size_t i = 0; i < a.poses.size(); ++i) {
        if (!shapes_touch(a.shape, a.poses[i], b.shape, b.poses[i], i < still_poses ? margin : 0)) continue;
        if (i < still_poses) return true;
        ++touches;
    }
    return 4 * touches > a.poses.size();
}

void share_mass(PhysicsAsset& asset, float mass) {
    const auto scale_to = [&](float total, float least) {
        float sum = 0;
        for (const BoneBody& body : asset.bodies) sum += body.mass;
        for (BoneBody& body : asset.bodies) body.mass = std::max(body.mass / sum * total, least);
    };
    // A body far lighter than its neighbours makes their joints rubbery.
    scale_to(1, least_mass_share);
    scale_to(mass, 0);
}

}  // namespace

Result<PhysicsAsset> generate_ragdoll(const Rig& rig, const RagdollDef& def) {
    SUNDER_TRY(require_between("a ragdoll's mass", def.mass, 0.01, 1e9));
    SUNDER_TRY(require_between("a ragdoll's smallest share", def.smallest_share, 0, 1));
    SUNDER_TRY(validate(rig));
    std::vector<Transform> rest = rest_pose(rig.skeleton);
    to_model_pose(rig.skeleton, rest, rest);
    BoneVertices flesh(rig, rest, sample_body(rig, !def.plain));
    if (!(flesh.size() > 1e-6F && flesh.size() < 1e9F)) {
        return fail(ErrorCode::bad_mesh, "the model has no skin to fit a ragdoll to");
    }
    const std::vector<std::uint32_t> twins = def.plain ? std::vector(rest.size(), no_index) : flesh.twins();
    flesh.merge_small_bones(def.smallest_share, twins);

    std::vector<Limb> limbs;
    std::vector<std::uint32_t> limb_of(rest.size(), no_index);
    for (std::uint32_t bone = 0; bone < rest.size(); ++bone) {
        if (!flesh.has(bone)) continue;
        const std::uint32_t ancestor = flesh.fleshy_ancestor(bone);
        limb_of[bone] = static_cast<std::uint32_t>(limbs.size());
        limbs.push_back({bone,
                         ancestor == no_index ? no_index : limb_of[ancestor],
                         flesh.shape(bone),
                         {flesh.frame(bone), rest[bone].pose()}});
    }
    for (Limb& limb : limbs) limb.twin = twins[limb.bone] == no_index ? no_index : limb_of[twins[limb.bone]];
    join_trees(limbs);
    add_animated_poses(rig, limbs);

    const std::vector<float> volumes = weighed_volumes(limbs);
    PhysicsAsset asset;
    const auto name = [&](std::uint32_t limb) { return rig.skeleton.bones[limbs[limb].bone].name; };
    for (std::uint32_t i = 0; i < limbs.size(); ++i) {
        asset.bodies.push_back({name(i), {limbs[i].shape}, volumes[i]});
        if (limbs[i].parent != no_index) {
            BoneJoint& joint = asset.joints.emplace_back(fit_joint(limbs, i));
            joint.parent = name(limbs[i].parent);
            joint.child = name(i);
        }
        for (std::uint32_t j = 0; j < i; ++j) {
            const bool joined = limbs[i].parent == j || limbs[j].parent == i;
            if (!joined && overlap_at_rest(limbs[i], limbs[j], 0.004F * flesh.size())) {
                asset.no_collision.push_back({name(j), name(i)});
            }
        }
    }
    share_mass(asset, def.mass);
    SUNDER_TRY(validate(asset));
    return asset;
}

}  // namespace sunder
