#include "sunder/world/cables.h"
#include "tools.h"

#include <set>

namespace sunder::viewer {
namespace {

std::set<ObjectId> objects_between(const Physics& physics, const Ray& from, const Ray& to) {
    constexpr int rays = 200;
    std::set<ObjectId> objects;
    std::vector<Hit> hits;
    for (int i = 0; i <= rays; ++i) {
        const Ray ray{from.from, glm::mix(from.direction, to.direction, static_cast<float>(i) / rays), from.distance};
        if (!physics.cast_ray(ray, {.channel = Channel::projectile}, hits)) continue;
        for (const Hit& hit : hits) objects.insert(owner_of(hit.body, hit.tag));
    }
    return objects;
}

/// Where a line of points first passes between the two rays.
std::optional<Vec3> crossing(std::span<const Vec3> points, const Ray& from, const Ray& to) {
    const Vec3 normal = glm::cross(from.direction, to.direction);
    for (std::size_t i = 1; i < points.size(); ++i) {
        const float before = glm::dot(normal, points[i - 1] - from.from);
        const float after = glm::dot(normal, points[i] - from.from);
        if ((before < 0) == (after < 0)) continue;
        const Vec3 point = glm::mix(points[i - 1], points[i], before / (before - after));
        const Vec3 side = glm::cross(normal, point - from.from);
        if (glm::dot(side, from.direction) <= 0 && glm::dot(side, to.direction) >= 0) return point;
    }
    return std::nullopt;
}

Status cut_cable(Player& player, const PlayedObject& object, const Ray& from, const Ray& to) {
    const Cables& cables = player.world().cables();
    const auto cable = object.id.as<CableId>();
    for (std::uint32_t strand = 0; strand < cables.strand_count(cable); ++strand) {
        const std::optional<Vec3> point = crossing(cables.points({cable, strand}), from, to);
        if (!point) continue;
        const Result<float> fraction = cables.fraction_near({cable, strand}, *point);
        if (!fraction || *fraction <= 0 || *fraction >= 1) continue;
        Keys cut;
        cut.text("do", "cut").text("object", object.name).number("strand", static_cast<float>(strand));
        if (Status added = player.add_event(cut.number("fraction", *fraction).json()); !added) return added;
    }
    return {};
}

}  // namespace

Status cut_between(Player& player, const Ray& from, const Ray& to, float push) {
    const std::set<ObjectId> struck = objects_between(player.world().physics(), from, to);
    const auto far_end = [](const Ray& ray) { return json_of(ray.from + ray.distance * ray.direction); };
    Status added;
    for (const PlayedObject& object : player.objects()) {
        if (added && object.id.kind == ObjectKind::cable) added = cut_cable(player, object, from, to);
        if (!added || object.id.kind != ObjectKind::destructible || !struck.contains(object.id)) continue;
        Keys slice;
        slice.text("do", "slice").text("object", object.name).number("speed", push);
        slice.vector("point", from.from).vector("normal", glm::cross(from.direction, to.direction));
        slice.raw("outline", '[' + json_of(from.from) + ',' + far_end(from) + ',' + far_end(to) + ']');
        added = player.add_event(slice.json());
    }
    return added;
}

}  // namespace sunder::viewer
