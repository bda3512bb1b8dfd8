#include "rig/chain_shape.h"

#include "rig/easing.h"
#include "sunder/rig/skeleton.h"

#include <glm/matrix.hpp>

#include <utility>

namespace sunder {
namespace {

float link_length(const Throat& throat, std::size_t link) {
    return throat.arcs[link + 1] - throat.arcs[link];
}

/// Links gather at the end of the throat, and have no length there.
float drawn_length(const Throat& throat, std::size_t link) {
    if (throat.past_mouth(link) >= -throat.depth) return link_length(throat, link);
    return std::max(throat.past_mouth(link + 1) + throat.depth, 0.0F);
}

/// The way that the tip goes as the chain slides out.
Vec3 slide_direction(const Throat& throat, std::span<const Pose> bones) {
    for (std::size_t i = 0; i + 1 < bones.size() && throat.past_mouth(i) < -throat.depth; ++i) {
        if (drawn_length(throat, i) > 0) return link_direction(bones[i].rotation);
    }
    return throat.axis();
}

/// Turns a link that starts in the throat so that it passes through the mouth.
Quat through_mouth(const Throat& throat, std::size_t link, const Quat& rotation) {
    if (throat.past_mouth(link + 1) <= 0) return throat.mouth.rotation;
    const float depth = std::min(-throat.past_mouth(link), throat.depth);
    const Vec3 direction = link_direction(rotation);
    const float along = glm::dot(direction, throat.axis());
    const Vec3 across = direction - throat.axis() * along;
    if (along > 0 && depth * glm::length(across) <= along * throat.room) return rotation;
    return aimed_link(rotation, throat.axis() * depth + normalize_or(across, Vec3(0)) * throat.room);
}

void lay_out(const Throat& throat, std::span<Pose> bones) {
    bones[0].position = throat.mouth.position + throat.axis() * std::max(throat.past_mouth(0), -throat.depth);
    for (std::size_t i = 0; i + 1 < bones.size(); ++i) {
        if (throat.past_mouth(i) < 0) bones[i].rotation = through_mouth(throat, i, bones[i].rotation);
        bones[i + 1].position = bones[i].position + link_direction(bones[i].rotation) * drawn_length(throat, i);
    }
}

Mat3 outer(const Vec3& v) {
    return {v * v.x, v * v.y, v * v.z};
}

/// One step of least squares on the links' directions and the slide, whose ease is `sliding` metres.
void bend_towards(Throat& throat, const Vec3& goal, float sliding, std::span<Pose> bones) {
    const Vec3 out = slide_direction(throat, bones);
    Mat3 ease = outer(out) * sliding + Mat3(1e-4F * link_length(throat, 0));
    for (std::size_t i = 0; i + 1 < bones.size(); ++i) {
        ease +=
            (Mat3(1) - outer(link_direction(bones[i].rotation))) * (throat.freedom(i + 1) * drawn_length(throat, i));
    }
    Vec3 pull = glm::inverse(ease) * (goal - bones.back().position);
    pull *= 0.7F / std::max(glm::length(pull), 0.7F);
    for (std::size_t i = 0; i + 1 < bones.size(); ++i) {
        const Vec3 turn = glm::cross(link_direction(bones[i].rotation), pull) * (throat.freedom(i + 1) / 2);
        bones[i].rotation = glm::normalize(Quat::wxyz(1, turn.x, turn.y, turn.z) * bones[i].rotation);
    }
    throat.inside -= sliding * glm::dot(out, pull);
    lay_out(throat, bones);
}

}  // namespace

Quat aimed_link(const Quat& link, const Vec3& direction) {
    const Vec3 now = link_direction(link);
    return glm::normalize(rotation_between(now, normalize_or(direction, now)) * link);
}

float Throat::freedom(std::size_t bone) const {
    return eased(past_mouth(bone) / fade);
}

void shape_chain(const Throat& throat, std::span<const Quat> guide, float weight, std::span<Pose> bones) {
    for (std::size_t i = 0; i < bones.size(); ++i) {
        const float freedom = i == 0 ? 0 : throat.freedom(i);
        bones[i] = {glm::mix(throat.on_axis(i).position, bones[i].position, freedom),
                    blend(throat.mouth.rotation, bones[i].rotation, freedom)};
    }
    for (std::size_t i = 0; i + 1 < bones.size(); ++i) {
        bones[i].rotation = aimed_link(bones[i].rotation, bones[i + 1].position - bones[i].position);
    }
    const float swallowed = eased(throat.inside / link_length(throat, 0));
    for (std::size_t i = 0; i < bones.size() && weight < 1; ++i) {
        const float free = 1 - swallowed * (1 - throat.freedom(i));
        const Quat calm = guide.empty() ? throat.mouth.rotation : blend(throat.mouth.rotation, guide[i], free);
        bones[i].rotation = blend(calm, bones[i].rotation, weight);
    }
    lay_out(throat, bones);
}

void pull_taut(const Throat& throat, const Vec3& direction, float share, std::span<Pose> bones) {
    for (std::size_t i = 0; i + 1 < bones.size(); ++i) {
        Quat& link = bones[i].rotation;
        link = blend(link, aimed_link(link, direction), share * throat.freedom(i + 1));
    }
    lay_out(throat, bones);
}

void lay_along(Throat& throat, std::span<const Vec3> way, float share, std::span<Pose> bones) {
    // From the tip back, each bone is where the way is first a link from the last. Past the lips that is the axis.
    std::size_t ahead = way.size() - 1;
    Vec3 passed = way.back();
    Vec3 bone = passed;
    for (std::size_t i = bones.size() - 1; i-- > 0;) {
        const float length = link_length(throat, i);
        for (; ahead > 0 && glm::distance(bone, way[ahead - 1]) < length; --ahead) passed = way[ahead - 1];
        const Vec3 back = ahead > 0 ? normalize_or(way[ahead - 1] - passed, Vec3(0)) : -throat.axis();
        const float along = glm::dot(passed - bone, back);
        passed +=
            back * (std::sqrt(std::max(along * along + length * length - length_squared(passed - bone), 0.0F)) - along);
        Quat& link = bones[i].rotation;
        link = blend(link, aimed_link(link, std::exchange(bone, passed) - passed), share);
    }
    throat.inside = glm::mix(throat.inside, glm::dot(throat.mouth.position - bone, throat.axis()), share);
    lay_out(throat, bones);
}

void pin_tip(Throat throat, const Vec3& goal, std::span<Pose> bones) {
    // Bending goes first. It cannot lengthen a straight chain, so the last rounds let it slide freely.
    for (int round = 0; round < 24 && glm::distance(goal, bones.back().position) > 2e-5F; ++round) {
        bend_towards(throat, goal, throat.arcs.back() * (round < 6 ? 0.005F : 1.0F), bones);
    }
}

}  // namespace sunder
