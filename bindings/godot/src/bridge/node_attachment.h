// A place on a node, as an attachment to whatever carries that node.
#pragma once

#include "bridge/simulation.h"

namespace sunder::godot {

/// The carrier is the nearest of the node and those above it that is one of Godot's bodies, a destructible or a pane.
/// With none the place is fixed in the world. Unless its carrier can break, it goes wherever the node is moved.
class NodeAttachment {
public:
    enum class Change : std::uint8_t { none, moved, gone };

    NodeAttachment() = default;
    /// `offset` is in the space of `node`, which must be in the tree.
    NodeAttachment(Simulation& simulation, const Var& node, const Vec3& offset = Vec3(0));

    const Attachment& attachment() const { return attachment_; }
    /// Once a step.
    Change refresh();

private:
    ObjectNumber node_ = 0;  ///< Zero where there is no need to look again.
    ObjectNumber carrier_ = 0;
    Vec3 offset_{0};
    Attachment attachment_;
};

/// The node at `path` from `from`. Nil for an empty path, and an error that names `property` if it is no Node3D.
Result<Var> node_at(const Var& from, const Var& path, std::string_view property);
Vec3 global_point(const Var& node, const Vec3& offset);

}  // namespace sunder::godot
