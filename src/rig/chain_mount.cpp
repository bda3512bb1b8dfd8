#include "rig/chain_mount.h"

#include "core/errors.h"
#include "rig/chain_shape.h"
#include "rig/checks.h"
#include "rig/swing_twist.h"

namespace sunder {
namespace {

/// The first link keeps its bone's Z, about which the second swing turns.
Quat first_link(const Quat& bone, const Vec3& direction) {
    const Mat3 axes = to_matrix(bone);
    const Vec3 side = std::abs(glm::dot(direction, axes[2])) < 0.9F ? axes[2] : axes[0];
    return frame_along(direction, side) * axis_angle({0, 0, 1}, radians(90.0F));
}

}  // namespace

Result<ChainMount> ChainMount::create(const Figure& figure, std::string_view first, std::string_view last,
                                      std::string_view mouth_name, std::vector<float>& arcs) {
    const Skeleton& skeleton = figure.skeleton();
    Result<std::vector<std::uint32_t>> range = bone_range(skeleton, first, last);
    SUNDER_TRY(range);
    ChainMount mount{*std::move(range)};
    if (mount.bones.size() < 2) return invalid("a chain needs two bones or more");

    std::vector<Transform> rest = rest_pose(skeleton);
    to_model_pose(skeleton, rest, rest, figure.mesh_in_root);
    const auto span_after = [&](std::size_t i) {
        return rest[mount.bones[i + 1]].position - rest[mount.bones[i]].position;
    };
    const Transform& root = rest[mount.bones[0]];
    const Quat root_link = first_link(root.rotation, normalize_or(span_after(0), Vec3(0, -1, 0)));
    Quat link = root_link;
    arcs = {0};
    for (std::size_t i = 0; i < mount.bones.size(); ++i) {
        const std::string& name = skeleton.bones[mount.bones[i]].name;
        if (figure.blends[mount.bones[i]].lent) return invalid("bone \"", name, "\" is in another chain already");
        if (i + 1 < mount.bones.size()) {
            SUNDER_TRY(
                require_between(text("the length of bone \"", name, "\""), glm::length(span_after(i)), 1e-4, 1e4));
            arcs.push_back(arcs.back() + glm::length(span_after(i)));
            link = aimed_link(link, span_after(i));
        }
        mount.bones_in_links.push_back(glm::conjugate(link) * rest[mount.bones[i]].rotation);
    }
    if (mouth_name.empty()) return mount;

    const Result<std::uint32_t> mouth = find_bone(skeleton, mouth_name);
    SUNDER_TRY(mouth);
    if (is_below(skeleton, *mouth, mount.bones[0])) {
        return invalid("the mouth \"", mouth_name, "\" moves with the chain: name a bone that is not under \"", first,
                       "\"");
    }
    // A root that rests well inside the mouth shows which way the throat runs.
    const Vec3 throat = rest[*mouth].position - root.position;
    const bool is_deep = glm::dot(throat, link_direction(root_link)) > arcs[1] / 2;
    mount.mouth_bone = *mouth;
    mount.mouth_in_bone = glm::conjugate(rest[*mouth].rotation) * (is_deep ? aimed_link(root_link, throat) : root_link);
    return mount;
}

Transform ChainMount::above_root(const Figure& figure) const {
    const std::uint32_t parent = figure.skeleton().bones[bones[0]].parent;
    const Transform mesh = figure.mesh_in_world();
    return parent == no_index ? mesh : figure.bone_in(mesh, parent);
}

Transform ChainMount::animated_root(const Figure& figure) const {
    return combine(above_root(figure), figure.animated[bones[0]]);
}

Pose ChainMount::mouth(const Figure& figure) const {
    const bool named = mouth_bone != no_index;
    const Transform bone = named ? figure.bone_in(figure.mesh_in_world(), mouth_bone) : animated_root(figure);
    return {bone.position, glm::normalize(bone.rotation * (named ? mouth_in_bone : glm::conjugate(bones_in_links[0])))};
}

float ChainMount::rest_depth(const Figure& figure) const {
    if (mouth_bone == no_index) return 0;
    const std::vector<Transform> rest = rest_pose(figure.skeleton());
    const auto placed = [&](std::uint32_t bone) { return bone_in(figure.skeleton(), rest, figure.mesh_in_root, bone); };
    const Pose lips{placed(mouth_bone).position, placed(mouth_bone).rotation * mouth_in_bone};
    return std::max(lips.unapply(placed(bones[0]).position).y, 0.0F);
}

float ChainMount::root_depth(const Figure& figure) const {
    return mouth_bone == no_index ? 0 : mouth(figure).unapply(animated_root(figure).position).y;
}

void ChainMount::read_guide(const Figure& figure, std::vector<Quat>& guide) const {
    guide.clear();
    Transform world = above_root(figure);
    for (std::size_t i = 0; i < bones.size(); ++i) {
        world = combine(world, figure.animated[bones[i]]);
        guide.push_back(world.rotation * glm::conjugate(bones_in_links[i]));
    }
}

void ChainMount::write_pose(Figure& figure, std::span<const Pose> links) const {
    Transform above = above_root(figure);
    for (std::size_t i = 0; i < bones.size(); ++i) {
        Transform local = relative_to(above, {links[i].position, links[i].rotation * bones_in_links[i]});
        local.scale = figure.animated[bones[i]].scale;
        // Under a bone that is scaled to almost nothing, no position in range would reach the link.
        if (!is_sound(local)) local = figure.animated[bones[i]];
        figure.pose[bones[i]] = figure.simulated[bones[i]] = local;
        above = combine(above, local);
    }
}

void transfer(Archive& archive, ChainMount& mount) {
    archive(mount.bones, mount.bones_in_links, mount.mouth_bone, mount.mouth_in_bone, mount.drawn_in);
    archive.require(mount.bones_in_links.size() == mount.bones.size());
}

}  // namespace sunder
