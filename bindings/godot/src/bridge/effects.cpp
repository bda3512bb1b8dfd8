#include "bridge/effects.h"

#include <algorithm>

namespace sunder::godot {
namespace {

constexpr float least_scraping_speed = 3;  ///< m/s. A gentler contact raises no dust.

Vec3 linear(const Color& color) {
    const Color made = Var(color).call("srgb_to_linear").as<Color>();
    return {made.r, made.g, made.b};
}

}  // namespace

Effects::Pool::Pool(Rid scenario, const char* mesh_class, const char* shader, std::uint32_t count)
    : material(Var::create("ShaderMaterial")),
      mesh(Var::create(mesh_class)),
      multimesh(rendering_server(), "multimesh_create"),
      instance(rendering_server(), "instance_create"),
      capacity(count) {
    constexpr int transforms_in_3d = 1;
    material.call("set_shader", load_resource(shader));
    mesh.call("set_material", material);
    multimesh.call("multimesh_allocate_data", capacity, transforms_in_3d);
    multimesh.call("multimesh_set_mesh", mesh.call("get_rid"));
    multimesh.call("multimesh_set_custom_aabb", Aabb{Vec3(-1e5F), Vec3(1e5F)});
    multimesh.call("multimesh_set_visible_instances", 0);
    instance.call("instance_set_base", multimesh.rid());
    instance.call("instance_set_scenario", scenario);
    instance.call("instance_geometry_set_cast_shadows_setting", 0);
}

Effects::Effects(Rid scenario)
    : dust_(scenario, "QuadMesh", "shaders/dust.gdshader", 512),
      chips_(scenario, "PrismMesh", "shaders/chips.gdshader", 2048) {}

void Effects::emit(const Event& event, const Spray& spray) {
    const bool scrape = event.type == EventType::hit;
    if (scrape && event.speed < least_scraping_speed) return;
    // Shards are so many that they need no help.
    if (spray.glitters && (scrape || event.type == EventType::created)) return;
    const float size =
        scrape ? std::clamp(0.03F * std::cbrt(event.impulse), 0.05F, 0.6F) : std::clamp(event.size, 0.05F, 1.5F);
    const float amount = event.type == EventType::broke ? 2 + 3 * size : event.type == EventType::created ? 0.4F : 1;
    const Vec3 color = linear(spray.color);
    const Vec3 drift = 0.4F * event.velocity / std::max(1.0F, glm::length(event.velocity) / 10);
    const auto between = [&](float low, float high) { return random_.between(low, high); };
    const auto count_of = [&](float mean) { return static_cast<int>(std::min(mean, 100.0F) + between(0, 1)); };

    for (int i = count_of(amount * spray.dust); i > 0 && dust_.has_room(); --i) {
        const Vec3 offset(random_.in_ball());
        add(dust_,
            {event.point + 0.4F * size * offset, 0.5F * drift + 0.8F * event.normal + (0.4F + size) * offset,
             between(1.2F, 2.2F) * size + 0.15F, between(1, 1.6F) + size, color},
            event.time);
    }
    for (int i = count_of(4 * amount * spray.chips); i > 0 && chips_.has_room(); --i) {
        const Vec3 offset(random_.in_ball());
        const float chip = between(0.006F, 0.015F) + (spray.glitters ? 0 : between(0, 0.05F) * size);
        add(chips_,
            {event.point + 0.2F * size * offset, drift + 1.5F * event.normal + 2.5F * offset, chip, between(0.5F, 1.1F),
             spray.glitters ? color + 2.0F : color * between(0.6F, 1)},
            event.time);
    }
}

/// The shaders read a particle from the columns of its transform, which no renderer rounds.
void Effects::add(Pool& pool, const Particle& particle, double time) {
    if (!std::exchange(shown_, true)) start_ = time;
    const Vec4 timing(time - start_, particle.life, particle.size, 0);
    const Mat4 packed(Vec4(particle.velocity, 0), timing, Vec4(particle.color, 0), Vec4(particle.position, 1));
    pool.multimesh.call("multimesh_instance_set_transform", pool.alive++ % pool.capacity, packed);
    last_death_ = std::max(last_death_, time + particle.life);
    ++emitted_;
    ++pool.in_frame;
}

void Effects::show(double time) {
    if (!shown_) return;
    shown_ = time < last_death_;
    for (Pool* pool : {&dust_, &chips_}) {
        pool->in_frame = 0;
        if (!shown_) pool->alive = 0;
        pool->multimesh.call("multimesh_set_visible_instances", std::min<std::uint64_t>(pool->alive, pool->capacity));
        pool->material.call("set_shader_parameter", "now", time - start_);
    }
}

}  // namespace sunder::godot
