#include "rig/root_motion.h"

#include "rig/settings.h"
#include "sunder/rig/skeleton.h"

namespace sunder {
namespace {

Shape turned(const Shape& bulk, const Quat& rotation) {
    return {bulk.geometry, Pose{Vec3(0), rotation} * bulk.pose};
}

}  // namespace

Pose blend(const Pose& a, const Pose& b, float weight) {
    return blend(Transform{a.position, a.rotation}, Transform{b.position, b.rotation}, weight).pose();
}

void RemoteRoot::advance(Environment& environment, const Shape& bulk, float seconds) {
    for (Pose* pose : {&guess, &smoothed}) {
        if (age >= root_tuning.longest_guess) break;
        // A fall must not be guessed on through the floor.
        if (Vec3 left = velocity; glm::dot(velocity, environment.up()) < -1) {
            environment.slide(turned(bulk, pose->rotation), pose->position, left, seconds);
        } else {
            pose->position += velocity * seconds;
        }
    }
    age += seconds;
    const float off = glm::distance(guess.position, smoothed.position);
    const bool there = off < 1e-4F && std::abs(glm::dot(guess.rotation, smoothed.rotation)) > 0.999999F;
    const bool jumped = off > root_tuning.teleport_speed * root_tuning.network_lag;
    smoothed = there || jumped ? guess : blend(smoothed, guess, lag_share(root_tuning.network_lag, seconds));
}

Pose RootMotion::next_root(float seconds) {
    if (remote) return blend(fall ? fall->root : root, remote->smoothed, trust.value());
    if (!goal) return fall ? fall->root : root;
    const Pose next = blend(root, *goal, seconds / std::max(time_to_goal, seconds));
    time_to_goal -= seconds;
    if (time_to_goal <= 0) goal.reset();
    return next;
}

void RootMotion::advance(Environment& environment, const Shape& bulk, bool held, float seconds) {
    if (remote) remote->advance(environment, bulk, seconds);
    if (held && !overrules_hold()) return;
    trust.advance(seconds);
    leaning.advance(seconds);
    bool landed = false;
    if (fall) {
        fall->velocity += environment.gravity() * seconds;
        const Shape placed = turned(bulk, fall->root.rotation);
        landed = environment.slide(placed, fall->root.position, fall->velocity, seconds).grounded &&
                 glm::length(fall->velocity) < root_tuning.landing_speed;
    }
    const Pose next = next_root(seconds);
    velocity = (next.position - root.position) / seconds;
    root = next;
    if (remote ? trust.done() : landed) fall.reset();
}

void RootMotion::teleport(const Pose& to) {
    velocity = (to * inverse(root)).rotation * velocity;
    root = to;
    goal.reset();
    fall.reset();
    if (remote) remote = RemoteRoot{.guess = to, .smoothed = to};
}

void RootMotion::take_hold() {
    root = shown();
    leaning = {};
    goal.reset();
    fall.reset();
}

void RootMotion::let_go(const Pose& upright, const Vec3& with_velocity) {
    if (overrules_hold()) return;
    lean = inverse(upright) * root;
    leaning = {1, 0, root_tuning.righting};
    trust = {0, 1, root_tuning.easing_back};
    root = upright;
    velocity = with_velocity;
    fall = FreeFall{upright, with_velocity};
}

void transfer(Archive& archive, Fade& fade) {
    archive(fade.from, fade.to, fade.duration, fade.elapsed);
}

void transfer(Archive& archive, RemoteRoot& remote) {
    archive(remote.guess, remote.velocity, remote.age, remote.smoothed);
}

void transfer(Archive& archive, FreeFall& fall) {
    archive(fall.root, fall.velocity);
}

void transfer(Archive& archive, RootMotion& motion) {
    archive(motion.root, motion.velocity, motion.role, motion.goal, motion.time_to_goal, motion.remote, motion.fall,
            motion.trust, motion.lean, motion.leaning);
}

}  // namespace sunder
