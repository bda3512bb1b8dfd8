#include "rig/figure_asset.h"

#include "core/hasher.h"
#include "rig/shape_fit.h"

namespace sunder {
namespace {

void list_bodies(FigureAsset& data, std::span<const Aabb> bounds) {
    const Skeleton& skeleton = data.rig.skeleton;
    data.body_of.assign(skeleton.bones.size(), no_index);
    for (const BoneBody& body : data.physics.bodies) data.mass += body.mass;
    for (const BoneBody& body : data.physics.bodies) {
        const std::uint32_t bone = *find_bone(skeleton, body.bone);
        data.body_of[bone] = static_cast<std::uint32_t>(data.bodies.size());
        data.bodies.push_back({bone, bounds[data.bodies.size()], body.mass / data.mass});
    }
    data.carrier = data.body_of;
    for (std::uint32_t bone = 0; bone < skeleton.bones.size(); ++bone) {
        if (data.carrier[bone] == no_index) data.carrier[bone] = data.body_above(bone);
        const auto is_under = [&](const FigureAsset::Body& body) { return is_below(skeleton, body.bone, bone); };
        if (std::ranges::any_of(data.bodies, is_under)) data.bearing.push_back(bone);
    }
}

void link_bodies(FigureAsset& data) {
    const auto body = [&](const std::string& bone) { return data.body_of[*find_bone(data.rig.skeleton, bone)]; };
    std::vector<bool> is_child(data.bodies.size());
    for (const BoneJoint& joint : data.physics.joints) {
        const auto [parent, child] =
            data.joints.emplace_back(FigureAsset::Joint{body(joint.parent), body(joint.child)});
        data.bodies[child].free = data.body_above(data.bodies[child].bone) != parent;
        is_child[child] = true;
    }
    for (const auto& [a, b] : data.physics.no_collision) data.no_collision.push_back({body(a), body(b)});
    for (const std::uint32_t index : data.body_of) {
        if (data.root_body == no_index && index != no_index && !is_child[index]) data.root_body = index;
    }
}

/// A thin limb that spins easily, or a short neck between a head and a chest, lets its joints shake and give. So each
/// body has about every axis the inertia that it has about its end, and no less than a share of its neighbours'.
void steady_inertias(FigureAsset& data) {
    for (FigureAsset::Body& body : data.bodies)
        body.inertia = body.mass_share * length_squared(0.3F * body.bounds.size());
    const std::vector<FigureAsset::Body> own = data.bodies;
    for (const auto& [parent, child] : data.joints) {
        data.bodies[parent].inertia = std::max(data.bodies[parent].inertia, own[child].inertia / 4);
        data.bodies[child].inertia = std::max(data.bodies[child].inertia, own[parent].inertia / 4);
    }
}

/// As tall as the figure, and as wide as most of its mass.
Aabb bulk_of(const FigureAsset& data) {
    std::vector<Transform> rest = rest_pose(data.rig.skeleton);
    to_model_pose(data.rig.skeleton, rest, rest);
    Aabb all;
    Vec3 mean(0);
    Vec3 squares(0);
    for (std::size_t i = 0; i < data.bodies.size(); ++i) {
        Aabb box;
        for (const Shape& shape : data.physics.bodies[i].shapes) {
            box.include(shape_bounds(shape, rest[data.bodies[i].bone].pose()));
        }
        all.include(box);
        mean += data.bodies[i].mass_share * box.center();
        squares += data.bodies[i].mass_share * (box.center() * box.center() + box.size() * box.size() / 12.0F);
    }
    Vec3 half = 1.8F * glm::sqrt(glm::max(squares - mean * mean, Vec3(0)));
    if (all.empty()) {
        for (const Transform& bone : rest) all.include(bone.position);
        mean = all.center();
        half = Vec3(0.15F * all.size().y);
    }
    half = glm::max(half, Vec3(0.01F));
    // A model that stands on its origin is meant to stand exactly there.
    const float bottom = std::abs(all.min.y) < 0.08F * all.size().y ? 0 : all.min.y;
    return {{mean.x - half.x, bottom, mean.z - half.z},
            {mean.x + half.x, std::max(all.max.y, bottom + 0.02F), mean.z + half.z}};
}

std::uint64_t fingerprint_of(const FigureAsset& data) {
    Hasher hasher;
    const auto add_all = [&](const auto& values) { hasher.add_bytes(std::as_bytes(std::span(values))); };
    add_all(std::string_view("character"));
    for (const Bone& bone : data.rig.skeleton.bones) {
        add_all(bone.name);
        hasher.add(bone.parent, bone.rest);
    }
    for (const AnimationClip& clip : data.rig.animations) {
        hasher.add(clip.duration);
        for (const BoneTrack& track : clip.tracks) {
            hasher.add(track.bone);
            add_all(track.position.values);
            add_all(track.rotation.values);
            add_all(track.rotation.times);
        }
    }
    for (const FigureAsset::Body& body : data.bodies) hasher.add(body.bone, body.mass_share, body.bounds);
    for (const BoneJoint& joint : data.physics.joints) hasher.add(joint.in_parent, joint.in_child, joint.limits);
    add_all(data.joints);
    add_all(data.no_collision);
    hasher.add(data.mass);
    return hasher.value();
}

}  // namespace

FigureAsset::FigureAsset(Rig from_rig, PhysicsAsset from_physics, std::span<const Aabb> bounds)
    : rig(std::move(from_rig)), physics(std::move(from_physics)) {
    list_bodies(*this, bounds);
    link_bodies(*this);
    steady_inertias(*this);
    bulk = bulk_of(*this);
    patched = PatchedSkin(rig);
    fingerprint = fingerprint_of(*this);
}

}  // namespace sunder
