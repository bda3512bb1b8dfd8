#include "bridge/node_attachment.h"

#include "core/errors.h"

namespace sunder::godot {
namespace {

Pose global_pose(const Var& node, const Vec3& offset = Vec3(0)) {
    return {global_point(node, offset), to_transform(global_transform(node)).rotation};
}

}  // namespace

NodeAttachment::NodeAttachment(Simulation& simulation, const Var& node, const Vec3& offset)
    : node_(node.number()), offset_(offset), attachment_{.frame = global_pose(node, offset)} {
    for (Var carrier = node; carrier.is("Node3D"); carrier = carrier.call("get_parent")) {
        const Member* member = Member::of(carrier);
        const ObjectId object = member != nullptr ? member->id() : ObjectId(simulation.proxies().body_of(carrier));
        const bool breaks = object.kind == ObjectKind::destructible || object.kind == ObjectKind::pane;
        if (!breaks && object.kind != ObjectKind::body) continue;
        attachment_ = {.object = object, .frame = inverse(global_pose(carrier)) * attachment_.frame};
        carrier_ = carrier.number();
        if (breaks || carrier_ == node_) node_ = 0;
        return;
    }
}

NodeAttachment::Change NodeAttachment::refresh() {
    if (node_ == 0) return Change::none;
    const Var node = node_in_tree(node_);
    const Var carrier = node_in_tree(carrier_);
    if (!node || (carrier_ != 0 && !carrier)) {
        node_ = 0;
        return Change::gone;
    }
    const Pose frame = (carrier ? inverse(global_pose(carrier)) : Pose()) * global_pose(node, offset_);
    const Quat turn = frame.rotation * glm::conjugate(attachment_.frame.rotation);
    constexpr float tolerance = 5e-4F;  // Above the rounding of a carrier that moves.
    if (glm::distance(frame.position, attachment_.frame.position) + glm::length(to_rotation_vector(turn)) < tolerance) {
        return Change::none;
    }
    attachment_.frame = frame;
    return Change::moved;
}

Result<Var> node_at(const Var& from, const Var& path, std::string_view property) {
    if (!path) return Var();
    Var node = from.call("get_node_or_null", path);
    if (node.is("Node3D") && node.call("is_inside_tree")) return node;
    return fail(ErrorCode::not_found, property, " is \"", path.as<std::string>(),
                "\", where there is no Node3D: choose another, or clear it");
}

Vec3 global_point(const Var& node, const Vec3& offset) {
    return global_transform(node) * Vec4(offset, 1);
}

}  // namespace sunder::godot
