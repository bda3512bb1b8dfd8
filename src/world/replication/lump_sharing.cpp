#include "world/replication/lump_sharing.h"

#include "core/errors.h"
#include "core/whole.h"
#include "physics/checks.h"

#include <algorithm>

namespace sunder {
namespace {

/// A share of the way from one pose of a body to another, turning about its centre of mass.
Pose between(const Pose& from, const Pose& to, const Vec3& center, float share) {
    const Quat rotation = slerp(from.rotation, to.rotation, share);
    return {glm::mix(from.apply(center), to.apply(center), share) - rotation * center, rotation};
}

}  // namespace

void transfer(Archive& archive, LumpSharing& sharing) {
    sharing.notes_.resize(archive.count(sharing.notes_.size(), sizeof(BodyId)));
    for (LumpSharing::Note& note : sharing.notes_) {
        archive(note.body, note.seen, note.rest);
        archive.compact(note.calm_steps);
        archive.compact(note.step);
        archive.compact(note.steps_left);
        if (archive.version() == 1) note.moved = note.step;
        if (archive.version() != 1) archive.compact(note.moved);
    }
}

void LumpSharing::shift_origin(const Vec3& offset) {
    for (Note& note : notes_) {
        note.seen.position -= offset;
        if (note.rest) note.rest->position -= offset;
    }
}

LumpSharing::Note& LumpSharing::note_of(BodyId body) {
    if (body.index >= notes_.size()) notes_.resize(body.index + 1);
    if (notes_[body.index].body != body) notes_[body.index] = {body};
    return notes_[body.index];
}

void LumpSharing::note_moves() {
    if (!core_.decides()) return;
    const Physics& physics = core_.physics();
    const WorldSettings& settings = core_.def().settings;
    for (const BodyId body : physics.report().moved) {
        const ObjectKind kind = owner_of(body, *physics.tag(body)).kind;
        if (kind != ObjectKind::destructible && kind != ObjectKind::pane) continue;
        const Pose pose = *physics.pose(body);
        Note& note = note_of(body);
        const bool calm = glm::distance(pose.position, note.seen.position) < settings.calm_distance &&
                          glm::length(pose.rotation - note.seen.rotation) < settings.calm_distance / 2;
        note.calm_steps = calm ? note.calm_steps + 1 : 0;
        if (!calm) note.seen = pose;
        if (note.calm_steps <= settings.calm_steps) note.step = core_.step_count();
        note.moved = core_.step_count();
    }
    for (const BodyId body : physics.report().fell_asleep) note_of(body).moved = core_.step_count();
}

std::vector<LumpOffer> LumpSharing::offers(ObjectId object, std::uint64_t since) const {
    std::vector<LumpOffer> offers;
    for (const std::uint32_t part : core_.find_part(object.kind)->shared_lumps(object)) {
        const auto place = core_.locate({object, part});
        if (!place || !place->body) continue;
        const BodyId body = place->body;
        const BodyState state = *core_.physics().state(body);
        const Note note = body.index < notes_.size() && notes_[body.index].body == body ? notes_[body.index] : Note();
        // One that has never moved may be new. One that has stopped is sent once more, as it has crept while calm.
        if (since != 0 && note.moved != 0 && (state.awake ? note.step : note.moved) <= since) continue;
        const bool calm = core_.decides() && note.calm_steps >= core_.def().settings.calm_steps;
        const LumpPose pose{part,
                            core_.origin() + DVec3(place->world.position),
                            place->world.rotation,
                            calm || !state.awake,
                            state.velocity,
                            state.angular_velocity};
        offers.push_back(
            {{.pose = pose}, state.center, glm::length(core_.physics().bounds(body)->size()), state.awake});
    }
    return offers;
}

std::optional<LumpSharing::Goal> LumpSharing::claim(ObjectId object, const LumpPose& pose, std::uint64_t step) {
    const Pose wanted{Vec3(pose.position - core_.origin()), pose.rotation};
    const auto place = can_break(object.kind) ? core_.locate({object, pose.part}) : std::nullopt;
    if (!place || !place->body || !check_pose("a lump", wanted)) return {};
    if (core_.physics().state(place->body)->motion == Motion::fixed || note_of(place->body).step > step) return {};
    note_of(place->body).step = step;
    return Goal{place->body, normalized(wanted * inverse(place->local))};
}

/// A moving lump stays in the local simulation, with a velocity that also makes up its error.
Status LumpSharing::steer(const Goal& goal, const LumpPose& pose) {
    Physics& physics = core_.physics();
    note_of(goal.body).rest.reset();
    SUNDER_TRY(physics.set_motion(goal.body, Motion::dynamic));
    const BodyState now = *physics.state(goal.body);
    const Vec3 gap = goal.pose.apply(physics.mass(goal.body)->center) - now.center;
    const Vec3 turn = to_rotation_vector(goal.pose.rotation * glm::conjugate(now.pose.rotation));
    const bool jumps = glm::length(gap) > core_.def().settings.farthest_eased;
    if (jumps) SUNDER_TRY(physics.teleport(goal.body, goal.pose));
    const float haste = jumps ? 0 : 1 / core_.def().settings.ease_seconds;
    return physics.set_velocity(goal.body, pose.velocity + haste * gap, pose.spin + haste * turn);
}

/// A lump at rest is kinematic, so that a pile that fell differently here cannot keep it from its place.
Status LumpSharing::settle(const Goal& goal, float seconds) {
    Note& note = note_of(goal.body);
    SUNDER_TRY(core_.physics().set_motion(goal.body, Motion::kinematic));
    if (std::exchange(note.rest, goal.pose) == goal.pose) return {};
    note.steps_left = to_whole<std::uint32_t>(seconds * core_.def().rate);
    return core_.physics().wake(goal.body);
}

void LumpSharing::follow(ObjectId object, const LumpPose& pose, std::uint64_t step) {
    const std::optional<Goal> goal = claim(object, pose, step);
    if (goal) core_.check(pose.resting ? settle(*goal, core_.def().settings.ease_seconds) : steer(*goal, pose), object);
}

void LumpSharing::jump(ObjectId object, const LumpPose& pose) {
    const auto place = core_.locate({object, pose.part});
    if (place && place->body) note_of(place->body) = {.body = place->body, .moved = core_.step_count()};
    const std::optional<Goal> goal = claim(object, pose, 0);
    if (!goal || !core_.check(core_.physics().teleport(goal->body, goal->pose), object)) return;
    core_.check(pose.resting && !core_.decides() ? settle(*goal, 0) : steer(*goal, pose), object);
    if (pose.resting && core_.check(core_.physics().put_to_sleep(goal->body), object)) jumped_.push_back(goal->body);
}

void LumpSharing::finish_jumps() {
    for (const BodyId body : std::exchange(jumped_, {})) {
        const bool was_sent_on = !core_.decides() && note_of(body).step != 0;
        if (core_.physics().contains(body) && !was_sent_on) core_.check(core_.physics().put_to_sleep(body));
    }
}

Status LumpSharing::ease(Note& note) {
    Physics& physics = core_.physics();
    SUNDER_TRY(physics.set_motion(note.body, Motion::kinematic));
    if (note.steps_left == 0) {
        SUNDER_TRY(physics.teleport(note.body, *note.rest));
        return physics.put_to_sleep(note.body);
    }
    const float share = 1 / static_cast<float>(note.steps_left--);
    const Vec3 center = physics.mass(note.body)->center;
    SUNDER_TRY(physics.move_to(note.body, between(*physics.pose(note.body), *note.rest, center, share)));
    // One that is nearly there already must not fall asleep on the way.
    return physics.wake(note.body);
}

// This also puts back a lump that a local shot or blast has set moving.
void LumpSharing::ease() {
    if (core_.decides()) return;
    core_.physics().list_awake(awake_);
    for (const BodyId body : awake_) {
        if (note_of(body).rest) core_.check(ease(notes_[body.index]));
    }
}

}  // namespace sunder
