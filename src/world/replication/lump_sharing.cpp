#include "world/replication/lump_sharing.h"

#include "core/whole.h"
#include "physics/checks.h"
#include "world/replication/replicator.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr std::size_t most_early_offers = 4096;

/// Whole units, with the sign in the lowest bit, so that small values take a byte.
void transfer_coarsely(Archive& archive, Vec3& vector, float unit) {
    constexpr float most_units = 1e6F;
    for (int axis = 0; axis < 3; ++axis) {
        const float units = std::round(std::min(std::abs(vector[axis]) / unit, most_units));
        std::uint32_t code = to_whole<std::uint32_t>(units) << 1 | (vector[axis] < 0 ? 1 : 0);
        archive.compact(code);
        if (!archive.reading()) continue;
        vector[axis] = std::min(static_cast<float>(code >> 1), most_units) * ((code & 1) != 0 ? -unit : unit);
    }
}

/// A share of the way from one pose of a body to another, turning about its centre of mass.
Pose between(const Pose& from, const Pose& to, const Vec3& center, float share) {
    const Quat rotation = slerp(from.rotation, to.rotation, share);
    return {glm::mix(from.apply(center), to.apply(center), share) - rotation * center, rotation};
}

}  // namespace

void transfer(Archive& archive, LumpPose& pose) {
    // The part and the flag share a byte or two. No part at all is stored as zero.
    std::uint64_t head = std::uint64_t{pose.lump.part + 1} << 1 | (pose.resting ? 1 : 0);
    archive(pose.lump.object);
    archive.compact(head);
    pose.lump.part = static_cast<std::uint32_t>(head >> 1) - 1;
    pose.resting = (head & 1) != 0;
    if (pose.resting) {
        archive(pose.pose);
    } else {
        Vec3 turn = to_rotation_vector(pose.pose.rotation);
        archive(pose.pose.position);
        transfer_coarsely(archive, turn, 1.0F / 2048);
        transfer_coarsely(archive, pose.velocity, 1.0F / 32);
        transfer_coarsely(archive, pose.spin, 1.0F / 16);
        if (archive.reading()) pose.pose.rotation = from_rotation_vector(turn);
    }
    archive.require(static_cast<bool>(check_pose("a lump", pose.pose)));
}

void transfer(Archive& archive, PoseOffer& offer) {
    archive.compact(offer.step);
    archive.compact(offer.records);
    archive(offer.poses);
}

void transfer(Archive& archive, LumpSharing& sharing) {
    sharing.notes_.resize(archive.count(sharing.notes_.size(), sizeof(BodyId)));
    for (LumpSharing::Note& note : sharing.notes_) {
        archive(note.body, note.seen, note.rest);
        archive.compact(note.calm_steps);
        archive.compact(note.step);
        archive.compact(note.steps_left);
    }
    archive(sharing.early_);
}

std::uint64_t LumpSharing::stamp_of(BodyId body) const {
    return body.index < notes_.size() && notes_[body.index].body == body ? notes_[body.index].step : 0;
}

void LumpSharing::stamp(BodyId body, std::uint64_t step) {
    if (body.index >= notes_.size()) notes_.resize(body.index + 1);
    if (notes_[body.index].body != body) notes_[body.index] = {body};
    notes_[body.index].step = step;
}

void LumpSharing::note_moves() {
    if (!core_.decides()) return;
    const Physics& physics = core_.physics();
    for (const BodyId body : physics.report().moved) {
        const ObjectKind kind = owner_of(body, *physics.tag(body)).kind;
        if (kind != ObjectKind::destructible && kind != ObjectKind::pane) continue;
        const Pose pose = *physics.pose(body);
        if (stamp_of(body) == 0) stamp(body, core_.step_count());
        Note& note = notes_[body.index];
        const bool calm = glm::distance(pose.position, note.seen.position) < core_.def().settings.calm_distance &&
                          glm::length(pose.rotation - note.seen.rotation) < core_.def().settings.calm_distance / 2;
        note.calm_steps = calm ? note.calm_steps + 1 : 0;
        if (!calm) note.seen = pose;
        if (note.calm_steps <= core_.def().settings.calm_steps) note.step = core_.step_count();
    }
    for (const BodyId body : physics.report().fell_asleep) stamp(body, core_.step_count());
}

std::vector<LumpPose> LumpSharing::poses(std::uint64_t since) const {
    std::vector<SharedLump> lumps;
    for (const auto& part : core_.parts()) part->list_shared_lumps(lumps);
    std::vector<LumpPose> poses;
    for (const SharedLump& lump : lumps) {
        const auto place = core_.locate({lump.object, lump.part});
        if (!place || !place->body) continue;
        const BodyState state = *core_.physics().state(place->body);
        // One that has never moved may be new.
        const std::uint64_t moved = stamp_of(place->body);
        if (since != 0 && moved != 0 && moved <= since) continue;
        const bool calm =
            since != 0 && moved != 0 && notes_[place->body.index].calm_steps >= core_.def().settings.calm_steps;
        poses.push_back({lump, place->world, calm || !state.awake, state.velocity, state.angular_velocity});
    }
    return poses;
}

std::optional<LumpSharing::Goal> LumpSharing::claim(const LumpPose& pose, std::uint64_t step) {
    const auto place = core_.locate({pose.lump.object, pose.lump.part});
    if (!place || !place->body || pose.lump.object.kind == ObjectKind::body) return {};
    if (core_.physics().state(place->body)->motion == Motion::fixed || stamp_of(place->body) > step) return {};
    stamp(place->body, step);
    return Goal{place->body, normalized(pose.pose * inverse(place->local))};
}

/// A moving lump stays in the local simulation, with a velocity that also makes up its error.
void LumpSharing::steer(const Goal& goal, const LumpPose& pose) {
    Physics& physics = core_.physics();
    notes_[goal.body.index].rest.reset();
    (void)physics.set_motion(goal.body, Motion::dynamic);
    const BodyState now = *physics.state(goal.body);
    const Vec3 gap = goal.pose.apply(physics.mass(goal.body)->center) - now.center;
    const Vec3 turn = to_rotation_vector(goal.pose.rotation * glm::conjugate(now.pose.rotation));
    const bool jumps = glm::length(gap) > core_.def().settings.farthest_eased;
    if (jumps) (void)physics.teleport(goal.body, goal.pose);
    const float haste = jumps ? 0 : 1 / core_.def().settings.ease_seconds;
    (void)physics.set_velocity(goal.body, pose.velocity + haste * gap, pose.spin + haste * turn);
}

/// A lump at rest is kinematic, so that a pile that fell differently here cannot keep it from its place.
void LumpSharing::settle(const Goal& goal, float seconds) {
    Physics& physics = core_.physics();
    Note& note = notes_[goal.body.index];
    (void)physics.set_motion(goal.body, Motion::kinematic);
    if (std::exchange(note.rest, goal.pose) == goal.pose) return;
    note.steps_left = to_whole<std::uint32_t>(seconds * core_.def().rate);
    (void)physics.wake(goal.body);
}

void LumpSharing::offer(PoseOffer offer) {
    if (offer.records > core_.replicator().records.count) {
        if (early_.size() == most_early_offers) early_.erase(early_.begin());
        early_.push_back(std::move(offer));
        return;
    }
    for (const LumpPose& pose : offer.poses) {
        const std::optional<Goal> goal = claim(pose, offer.step);
        if (goal) pose.resting ? settle(*goal, core_.def().settings.ease_seconds) : steer(*goal, pose);
    }
}

void LumpSharing::take_due_offers() {
    for (PoseOffer& early : std::exchange(early_, {})) offer(std::move(early));
}

void LumpSharing::jump_to(const PoseOffer& offer) {
    Physics& physics = core_.physics();
    std::vector<BodyId> resting;
    for (const LumpPose& pose : offer.poses) {
        // A saved game counts its steps anew.
        const std::optional<Goal> goal = claim(pose, core_.decides() ? core_.step_count() : offer.step);
        if (!goal) continue;
        (void)physics.teleport(goal->body, goal->pose);
        pose.resting && !core_.decides() ? settle(*goal, 0) : steer(*goal, pose);
        if (pose.resting) resting.push_back(goal->body);
    }
    for (const BodyId body : resting) (void)physics.put_to_sleep(body);
}

void LumpSharing::ease() {
    if (core_.decides()) return;
    // This also puts back a lump that a local shot or blast has set moving.
    Physics& physics = core_.physics();
    physics.list_awake(awake_);
    for (const BodyId body : awake_) {
        if (body.index >= notes_.size()) continue;
        Note& note = notes_[body.index];
        if (note.body != body || !note.rest) continue;
        (void)physics.set_motion(body, Motion::kinematic);
        if (note.steps_left > 0) {
            const float share = 1 / static_cast<float>(note.steps_left--);
            (void)physics.move_to(body, between(*physics.pose(body), *note.rest, physics.mass(body)->center, share));
            // One that is nearly there already must not fall asleep on the way.
            (void)physics.wake(body);
        } else {
            (void)physics.teleport(body, *note.rest);
            (void)physics.put_to_sleep(body);
        }
    }
}

}  // namespace sunder
