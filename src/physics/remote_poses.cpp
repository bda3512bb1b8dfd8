#include "physics/remote_poses.h"

#include "core/errors.h"
#include "core/saturate.h"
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

void transfer(Archive& archive, RemotePoses& poses) {
    poses.notes_.resize(archive.count(poses.notes_.size(), sizeof(BodyId)));
    for (RemotePoses::Note& note : poses.notes_) {
        archive(note.body, note.seen, note.rest);
        archive.compact(note.calm_steps);
        archive.compact(note.step);
        archive.compact(note.steps_left);
        if (archive.version() == 1) note.moved = note.step;
        if (archive.version() != 1) archive.compact(note.moved);
    }
}

void RemotePoses::shift_origin(const Vec3& offset) {
    for (Note& note : notes_) {
        note.seen.position -= offset;
        if (note.rest) note.rest->position -= offset;
    }
}

RemotePoses::Note RemotePoses::noted(BodyId body) const {
    return body.index < notes_.size() && notes_[body.index].body == body ? notes_[body.index] : Note();
}

RemotePoses::Note& RemotePoses::note_of(BodyId body) {
    if (body.index >= notes_.size()) notes_.resize(body.index + 1);
    if (notes_[body.index].body != body) notes_[body.index] = {body};
    return notes_[body.index];
}

void RemotePoses::note_moves(std::uint64_t step, const std::function<bool(const BodyTag&)>& shared) {
    for (const BodyId body : physics_.report().moved) {
        if (!shared(*physics_.tag(body))) continue;
        const Pose pose = *physics_.pose(body);
        Note& note = note_of(body);
        const bool calm = glm::distance(pose.position, note.seen.position) < tuning_.calm_distance &&
                          glm::length(pose.rotation - note.seen.rotation) < tuning_.calm_distance / 2;
        note.calm_steps = calm ? note.calm_steps + 1 : 0;
        if (!calm) note.seen = pose;
        if (note.calm_steps <= tuning_.calm_steps) note.step = step;
        note.moved = step;
    }
    for (const BodyId body : physics_.report().fell_asleep) note_of(body).moved = step;
}

bool RemotePoses::has_news(BodyId body, bool awake, std::uint64_t since) const {
    // One that has never moved may be new. One that has stopped is sent once more, as it has crept while it was calm.
    const Note note = noted(body);
    return since == 0 || note.moved == 0 || (awake ? note.step : note.moved) > since;
}

bool RemotePoses::can_move(const RemoteState& state) const {
    const Result<BodyState> now = physics_.state(state.body);
    return now && now->motion != Motion::fixed && check_pose("a lump", state.pose);
}

/// A moving body stays in the local simulation, with a velocity that also makes up its error.
Status RemotePoses::steer(const RemoteState& state) {
    note_of(state.body).rest.reset();
    SUNDER_TRY(physics_.set_motion(state.body, Motion::dynamic));
    const BodyState now = *physics_.state(state.body);
    const Vec3 gap = state.pose.apply(physics_.mass(state.body)->center) - now.center;
    const Vec3 turn = to_rotation_vector(state.pose.rotation * glm::conjugate(now.pose.rotation));
    const bool jumps = glm::length(gap) > tuning_.farthest_eased;
    if (jumps) SUNDER_TRY(physics_.teleport(state.body, state.pose));
    const float haste = jumps ? 0 : 1 / tuning_.ease_seconds;
    return physics_.set_velocity(state.body, state.velocity + haste * gap, state.spin + haste * turn);
}

/// A body at rest is kinematic, so that a pile that fell differently here cannot keep it from its place.
Status RemotePoses::settle(const RemoteState& state, std::uint32_t steps) {
    Note& note = note_of(state.body);
    SUNDER_TRY(physics_.set_motion(state.body, Motion::kinematic));
    if (std::exchange(note.rest, state.pose) == state.pose) return {};
    note.steps_left = steps;
    return physics_.wake(state.body);
}

Status RemotePoses::follow(const RemoteState& state, std::uint64_t step, float step_seconds) {
    if (!can_move(state) || note_of(state.body).step > step) return {};
    note_of(state.body).step = step;
    return state.resting ? settle(state, saturate_to_int<std::uint32_t>(tuning_.ease_seconds / step_seconds + 0.5F))
                         : steer(state);
}

Status RemotePoses::jump(const RemoteState& state, bool follows, std::uint64_t step) {
    if (!can_move(state)) return {};
    note_of(state.body) = {.body = state.body, .moved = step};
    SUNDER_TRY(physics_.teleport(state.body, state.pose));
    SUNDER_TRY(state.resting && follows ? settle(state, 0) : steer(state));
    if (!state.resting) return {};
    jumped_.push_back(state.body);
    return physics_.put_to_sleep(state.body);
}

Status RemotePoses::finish_jumps() {
    for (const BodyId body : std::exchange(jumped_, {})) {
        const bool was_sent_on = noted(body).step != 0;
        if (physics_.contains(body) && !was_sent_on) SUNDER_TRY(physics_.put_to_sleep(body));
    }
    return {};
}

Status RemotePoses::ease(Note& note) {
    SUNDER_TRY(physics_.set_motion(note.body, Motion::kinematic));
    if (note.steps_left == 0) {
        SUNDER_TRY(physics_.teleport(note.body, *note.rest));
        return physics_.put_to_sleep(note.body);
    }
    const float share = 1 / static_cast<float>(note.steps_left--);
    const Vec3 center = physics_.mass(note.body)->center;
    SUNDER_TRY(physics_.move_to(note.body, between(*physics_.pose(note.body), *note.rest, center, share)));
    // One that is nearly there already must not fall asleep on the way.
    return physics_.wake(note.body);
}

Status RemotePoses::ease() {
    physics_.list_awake(awake_);
    for (const BodyId body : awake_) {
        if (noted(body).rest) SUNDER_TRY(ease(notes_[body.index]));
    }
    return {};
}

}  // namespace sunder
