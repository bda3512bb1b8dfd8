#include "world/destructibles/particles.h"

#include "core/random.h"
#include "world/debris/settings.h"

#include <algorithm>

namespace sunder {
namespace {

/// It is a ball to the surface that it is heading for.
void bounce(Particle& particle, const Physics& physics, float seconds, std::vector<Hit>& hits) {
    const float way = glm::length(particle.velocity) * seconds;
    const Ray ray{particle.pose.position, particle.velocity, way + 2 * particle.radius};
    if (way == 0 || !physics.cast_ray(ray, {.channel = Channel::debris, .simulated = true}, hits)) return;
    const auto hit = std::ranges::find_if(hits, [&](const Hit& each) {
        const Result<BodyState> state = physics.state(each.body);
        return each.distance > 0 && state && !state->awake;
    });
    if (hit == hits.end()) return;
    const float closing = -glm::dot(particle.velocity, hit->normal);
    const float gap = glm::dot(particle.pose.position - hit->point, hit->normal) - particle.radius;
    if (closing * seconds < gap) return;
    const Vec3 along = particle.velocity + closing * hit->normal;
    particle.velocity = debris_tuning.particle_bounce * (along + closing * hit->normal);
    particle.spin *= debris_tuning.particle_bounce;
    particle.pose.position -= gap * hit->normal + particle.velocity * seconds;
}

}  // namespace

Transform Particle::transform(float blend, float step_seconds) const {
    const float left = seconds_left + (1 - blend) * step_seconds;
    return {glm::mix(previous_pose.position, pose.position, blend),
            glm::normalize(previous_pose.rotation * (1 - blend) + pose.rotation * blend),
            Vec3(std::min(left / debris_tuning.particle_shrinking, 1.0F))};
}

Particle particle_of(const Wreck& wreck, std::uint32_t piece, const Pose& pose, const Vec3& velocity,
                     const Vec3& spin) {
    const GraphPiece& node = wreck.structure().graph().piece(piece);
    const auto share = static_cast<float>(Random(piece, 4).between(2.0 / 3, 4.0 / 3));
    return {piece, pose * Pose{node.center},        velocity,
            spin,  size_of_volume(node.volume) / 2, share * debris_tuning.particle_seconds};
}

bool advance(std::vector<Particle>& particles, const Physics& physics, float seconds) {
    const std::size_t gone =
        std::erase_if(particles, [&](const Particle& each) { return each.seconds_left <= seconds; });
    std::vector<Hit> hits;
    for (Particle& particle : particles) {
        particle.seconds_left -= seconds;
        particle.previous_pose = particle.pose;
        particle.velocity += physics.gravity() * seconds;
        bounce(particle, physics, seconds, hits);
        particle.pose.position += particle.velocity * seconds;
        const Quat turn(1, particle.spin * (seconds / 2));
        particle.pose.rotation = glm::normalize(turn * particle.pose.rotation);
    }
    return gone > 0;
}

}  // namespace sunder
