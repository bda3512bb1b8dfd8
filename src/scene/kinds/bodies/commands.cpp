// The events that move and change bodies, and the one that asks a query.
#include "core/errors.h"
#include "scene/kinds/bodies/bodies.h"
#include "scene/kinds/pose_keys.h"
#include "world/system.h"

#include <algorithm>

namespace sunder {
namespace {

/// An action on a body that does nothing once the body is gone.
template <class Act>
ObjectAction on_body(Act act) {
    return [act](SceneContext& context, SceneObject& object) -> Status {
        const auto body = object.id().as<BodyId>();
        Physics& physics = context.world().physics();
        return physics.contains(body) ? act(physics, body) : Status();
    };
}

ObjectAction read_push(const JsonField& keys, const SceneNames& /*terms*/) {
    Vec3 impulse(0);
    std::optional<Vec3> point;
    keys["impulse"].help("In the world's space.", "N s").required().read(impulse);
    keys["point"].help("Where it acts, in the world's space.", "m").otherwise("the centre of mass").read(point);
    return on_body([=](Physics& physics, BodyId body) { return physics.add_impulse(body, impulse, point); });
}

ObjectAction read_teleport(const JsonField& keys, const SceneNames& /*terms*/) {
    return on_body([to = PoseKeys(keys)](Physics& physics, BodyId body) {
        return physics.teleport(body, to.over(*physics.pose(body)));
    });
}

ObjectAction read_move(const JsonField& keys, const SceneNames& /*terms*/) {
    float seconds = 1;
    keys["duration"].help("How long it takes.", "s").read_between(seconds, 0, 1e4);
    return [seconds, to = PoseKeys(keys)](SceneContext& context, SceneObject& object) {
        const Result<Pose> now = context.world().physics().pose(object.id().as<BodyId>());
        const auto steps = static_cast<std::uint32_t>(std::lround(seconds * context.world().def().rate));
        if (now) static_cast<BodyObject&>(object).travel_to(to.over(*now), std::max(steps, 1U));
        return Status();
    };
}

ObjectAction read_sweep(const JsonField& keys, const SceneNames& /*terms*/) {
    Vec3 by(0);
    keys["by"].help("The way to go.", "m").required().read(by);
    return on_body([=](Physics& physics, BodyId body) -> Status {
        SUNDER_TRY(physics.sweep_by(body, by));
        return {};
    });
}

/// The keys of collision change some things and keep others, so they are read over both extremes: what differs between
/// the two results was not named.
class CollisionChange {
public:
    CollisionChange(const JsonField& keys, const SceneNames& terms) {
        terms.read_collision(keys, low_);
        terms.read_collision(keys, high_);
    }

    CollisionProfile over(const CollisionProfile& old) const {
        return {low_.channel == high_.channel ? low_.channel : old.channel,
                low_.mode == high_.mode ? low_.mode : old.mode, low_.blocks | (high_.blocks & old.blocks),
                low_.overlaps | (high_.overlaps & old.overlaps)};
    }

private:
    CollisionProfile low_{Channel::world_static, CollisionMode::off, 0, 0};
    CollisionProfile high_{Channel::camera, CollisionMode::both, all_channels, all_channels};
};

ObjectAction read_set(const JsonField& keys, const SceneNames& terms) {
    std::optional<Motion> motion;
    std::optional<Vec3> velocity;
    std::optional<Vec3> spin;
    for (const char* key : {"motion", "profile", "channel", "collision"}) keys[key].otherwise("as it is");
    if (keys["motion"]) read_motion(keys, motion.emplace());
    keys["velocity"].help("Its new velocity.", "m/s").otherwise("as it is").read(velocity);
    keys["angular_velocity"].help("Its new spin.", "degrees/s").otherwise("as it is").read(spin);
    return on_body([=, collision = CollisionChange(keys, terms)](Physics& physics, BodyId body) -> Status {
        if (motion) SUNDER_TRY(physics.set_motion(body, *motion));
        const BodyDef now = *physics.def(body);
        SUNDER_TRY(physics.set_collision(body, collision.over(now.collision)));
        if (!velocity && !spin) return {};
        return physics.set_velocity(body, velocity.value_or(now.velocity),
                                    spin ? radians(1.0F) * *spin : now.angular_velocity);
    });
}

Status find_hits(const Physics& physics, const Ray& ray, std::optional<Shape> shape, const QueryFilter& filter,
                 std::vector<Hit>& hits) {
    if (!shape) return physics.cast_ray(ray, filter, hits);
    shape->pose.position += ray.from;
    if (ray.distance == 0) return physics.overlap(*shape, filter, hits);
    return physics.sweep({*shape, ray.distance * ray.direction}, filter, hits);
}

}  // namespace

void BodyObject::travel_to(const Pose& target, std::uint32_t steps) {
    target_ = target;
    steps_left_ = steps;
}

Status BodyObject::before_step(SceneContext& context) {
    if (steps_left_ == 0 || !context.world().contains(id())) return {};
    const auto body = id().as<BodyId>();
    Physics& physics = context.world().physics();
    const Pose now = *physics.pose(body);
    const float share = 1 / static_cast<float>(steps_left_--);
    return physics.move_to(
        body, {glm::mix(now.position, target_.position, share), slerp(now.rotation, target_.rotation, share)});
}

std::vector<SceneCommand<ObjectAction>> body_commands() {
    return {{"push", read_push, "Gives it an impulse."},
            {"teleport", read_teleport, "It jumps, and meets nothing on the way."},
            {"move", read_move, "It goes in a straight line, and pushes what is in the way."},
            {"sweep", read_sweep, "It goes at once as far as it can."},
            {"set", read_set, "Changes what is given."}};
}

WorldAction read_query(const JsonField& keys, const SceneNames& terms) {
    Ray ray;
    QueryFilter filter;
    GeometryKeys form;
    bool all = false;
    keys["from"].help("Where it starts.", "m").required().read(ray.from);
    keys["direction"].help("Of any length but zero.").read_direction(ray.direction);
    keys["distance"]
        .help("How far it goes. At zero, a `shape` finds all that it overlaps.", "m")
        .read_not_negative(ray.distance);
    keys["all"].help("Finds every hit, and not only the nearest.").read(all);
    keys["complex"].help("Meets the triangles of models and skins.").read(filter.complex);
    filter.cables = true;
    keys["cables"].help("Finds cables too.").read(filter.cables);
    terms.read_channel(keys["channel"].help("It finds bodies by their response to this channel."), filter.channel);
    if (keys["shape"])
        read_shapes(keys["shape"].help("One sphere, box, capsule or hull to sweep.").otherwise("a ray"), form);
    if (keys["shape"] && form.shapes.size() != 1) keys["shape"].expected("one sphere, box, capsule or hull");
    const std::optional<Shape> shape = form.shapes.empty() ? std::nullopt : std::optional(form.shapes.front());
    return [=](SceneContext& context) -> Status {
        std::vector<Hit> hits;
        SUNDER_TRY(find_hits(context.world().physics(), ray, shape, filter, hits));
        if (!all && ray.distance > 0 && !hits.empty()) hits.resize(1);
        for (const Hit& hit : hits) {
            context.world().core().emit({.object = owner_of(hit.body, hit.tag),
                                         .part = hit.tag.part,
                                         .body = hit.body,
                                         .point = hit.point,
                                         .normal = hit.normal,
                                         .material = hit.material});
        }
        return {};
    };
}

}  // namespace sunder
