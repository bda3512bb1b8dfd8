#include "world/characters/character.h"

#include "mesh/transfer.h"
#include "physics/transfer.h"

namespace sunder {

void transfer(Archive& archive, LiveBody& body) {
    archive(body.id, body.at, body.before, body.dynamic);
}

void transfer(Archive& archive, LiveJoint& joint) {
    archive(joint.id, joint.slack, joint.closing, joint.driven);
}

void transfer(Archive& archive, Character& c) {
    archive(c.id, c.mesh_in_root, c.mass, c.bulk, c.collision, c.catchable, c.reacts_to_shots, c.motion, c.held_by,
            c.held_joint);
    if (archive.version() != 1) archive(c.max_force);
    if (!archive.require(c.asset != nullptr && c.max_force.value_or(0) >= 0)) return;
    c.shared = &c.asset->data();
    archive.require(c.held_joint == no_index || !c.held_by || c.held_joint < c.skeleton().bones.size());
    if (!c.held_by) c.set_free();
    transfer_poses(archive, c);
    archive(c.body_mode, c.bodies, c.joints, c.tangled, c.any_physical, c.changed, c.stepped, c.unsettled, c.still_for);
    for (const auto& [a, b] : c.tangled) archive.require(std::max(a, b) < c.bodies.size());
    archive.require(c.bodies.empty()
                        ? !c.any_physical && c.joints.empty()
                        : c.bodies.size() == c.data().bodies.size() && c.joints.size() == c.data().joints.size());
}

}  // namespace sunder
