#include "core/errors.h"
#include "rig/shape_fit.h"
#include "rig/swing_twist.h"
#include "sunder/rig/physics_asset.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr float water_density = 1000;

Status validate(const ChainAssetDef& def) {
    SUNDER_TRY(require_between("a chain's radius", def.radius, 1e-4, 1e3));
    SUNDER_TRY(require_between("a chain's tip radius", def.tip_radius, 0, 1e3));
    SUNDER_TRY(require_between("a chain's mass", def.mass, 0, 1e9));
    return validate(def.limits);
}

/// A capsule between two points of the model, in the space of a body.
Shape capsule_between(const Vec3& from, const Vec3& to, float radius, const Pose& body) {
    const Pose placed{(from + to) / 2.0F, rotation_between({0, 1, 0}, normalize_or(to - from, Vec3(0, 1, 0)))};
    return {Capsule{radius, glm::distance(from, to)}, inverse(body) * placed};
}

/// X is the twist axis. Z, about which the second swing turns, is the bone's own Z unless that is the twist axis.
Quat joint_frame(const Quat& bone, const Vec3& along, std::optional<BoneAxis> twist_axis) {
    const Mat3 axes = to_matrix(bone);
    const Vec3 x = twist_axis ? axes[static_cast<int>(*twist_axis) % 3] : along;
    return frame_along(x, std::abs(glm::dot(x, axes[2])) < 0.9F ? axes[2] : axes[0]);
}

}  // namespace

Result<PhysicsAsset> generate_chain(const Skeleton& skeleton, const ChainAssetDef& def) {
    SUNDER_TRY(validate(def));
    const Result<std::vector<std::uint32_t>> range = bone_range(skeleton, def.first, def.last);
    SUNDER_TRY(range);
    const std::size_t count = range->size();
    if (count < 2) return invalid("a chain needs two bones or more");

    std::vector<Transform> model = rest_pose(skeleton);
    to_model_pose(skeleton, model, model);
    const auto pose = [&](std::size_t i) { return model[(*range)[std::min(i, count - 1)]].pose(); };
    const auto name = [&](std::size_t i) { return skeleton.bones[(*range)[i]].name; };

    PhysicsAsset asset;
    float total_mass = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec3 above = (pose(i == 0 ? 0 : i - 1).position + pose(i).position) / 2.0F;
        const Vec3 below = (pose(i).position + pose(i + 1).position) / 2.0F;
        const float share = static_cast<float>(i) / static_cast<float>(count - 1);
        const float radius = glm::mix(def.radius, def.tip_radius > 0 ? def.tip_radius : def.radius, share);
        // The two ends reach only one way, and would be light enough to whip.
        const float length = glm::distance(above, below) * (i == 0 || i + 1 == count ? 2.0F : 1.0F);
        const float mass = std::max(water_density * static_cast<float>(pi) * radius * radius * length, 1e-5F);
        asset.bodies.push_back({name(i), {capsule_between(above, below, radius, pose(i))}, mass});
        total_mass += mass;
        if (i == 0) continue;

        const Vec3 link = pose(i).position - pose(i - 1).position;
        if (glm::length(link) < 1e-5F) {
            return invalid("bones \"", name(i - 1), "\" and \"", name(i), "\" of a chain lie at one point");
        }
        const Pose frame{above, joint_frame(pose(i - 1).rotation, glm::normalize(link), def.twist_axis)};
        asset.joints.push_back(
            {name(i - 1), name(i), inverse(pose(i - 1)) * frame, inverse(pose(i)) * frame, def.limits});
    }
    for (std::size_t i = 0; i < count; ++i) {
        if (def.mass > 0) asset.bodies[i].mass *= def.mass / total_mass;
        // Links that are thicker than they are long reach past their neighbours.
        for (std::size_t j = i + 2; j < std::min(count, i + 16); ++j) {
            if (!shapes_touch(asset.bodies[i].shapes[0], pose(i), asset.bodies[j].shapes[0], pose(j), 0)) break;
            asset.no_collision.push_back({name(i), name(j)});
        }
    }
    return asset;
}

}  // namespace sunder
