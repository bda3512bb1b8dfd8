// Things that fall on four kinds of ground, and how they come to rest. For tests and the benchmark. Link Sunder::scene.
#pragma once

#include "core/errors.h"
#include "core/random.h"
#include "sunder/mesh/primitives.h"
#include "sunder/scene/player.h"
#include "sunder/world/destructibles.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace sunder::test {

/// Each is level, at height zero.
enum class Ground : std::uint8_t { thick_box, thin_box, mesh, height_field };

inline constexpr std::array all_grounds{Ground::thick_box, Ground::thin_box, Ground::mesh, Ground::height_field};

inline Result<BodyId> lay(World& world, Ground ground) {
    constexpr std::uint32_t side = 41;
    constexpr float spacing = 6;
    constexpr float width = spacing * (side - 1);
    Shape shape{HeightField{side, side, Vec2(spacing), std::vector<float>(side * side)}, {{-width / 2, 0, -width / 2}}};
    if (ground == Ground::mesh) {
        Mesh mesh = to_mesh(shape);
        shape = {TriangleMesh{std::move(mesh.positions), std::move(mesh.triangles)}};
    } else if (ground != Ground::height_field) {
        const float thickness = ground == Ground::thick_box ? 1 : 0.1F;
        shape = {Box{{width, thickness, width}}, {{0, -thickness / 2, 0}}};
    }
    const Result<BodySetup> setup = make_setup(shape.geometry);
    SUNDER_TRY(setup);
    return world.add(
        BodyDef{.setup = *setup, .pose = shape.pose, .motion = Motion::fixed, .collision = profiles::block_all});
}

/// The `objects` and `events` of scenes with no ground.
namespace falls {

inline std::string scene(const std::string& objects, const std::string& events = "") {
    return text(R"({"duration": 60, "materials": {"reinforced": {"density": 2400, "tension": 8e6, "compression": 3e7,
                   "shear": 6e6}, "weak": {"density": 2400, "tension": 1e5, "compression": 9e4, "shear": 1e5}}, "objects": [)",
                objects, R"(], "events": [)", events, "]}");
}

inline std::string block() {
    return scene(R"({"name": "it", "type": "destructible", "shape": {"box": [3, 1, 3]}, "position": [0, 15, 0],
                     "material": "concrete", "rotation": [10, 0, 20], "pieces": 300})");
}

inline std::string cube() {
    return scene(R"({"name": "it", "type": "destructible", "shape": {"box": [1, 1, 1]}, "position": [0, 30, 0],
                     "pieces": 30})");
}

/// Its weight is twice what its foot can bear.
inline std::string weak_column() {
    return scene(R"({"name": "it", "type": "destructible", "shape": {"box": [1, 8, 1]}, "position": [0, 4, 0],
                     "material": "weak", "pattern": "grid", "pieces": [2, 16, 2], "stress": true,
                     "anchors": [{"min": [-9, -9, -9], "max": [9, -3.9, 9]}]})");
}

inline std::string window() {
    return scene(R"({"name": "it", "type": "glass", "size": [2.4, 1.8], "position": [0, 1.4, 0], "framed": false})",
                 R"({"at": 0.1, "do": "shoot", "from": [0.2, 1.4, 5], "direction": [0, 0, -1]})");
}

inline std::string house() {
    return scene(R"({"name": "it", "type": "destructible", "material": "brick", "pieces": 600, "stress": true,
                     "anchors": [{"min": [-4, -1, -4], "max": [4, 0.05, 4]}], "shape": [
                     {"box": [6, 3, 0.3], "position": [0, 1.5, 2.35]}, {"box": [6, 3, 0.3], "position": [0, 1.5, -2.35]},
                     {"box": [0.3, 3, 4.7], "position": [2.85, 1.5, 0]}, {"box": [0.3, 3, 4.7], "position": [-2.85, 1.5, 0]},
                     {"extrude": {"outline": [[-3.4, 2.7], [0, 4.74], [3.4, 2.7], [3.4, 2.92], [0, 4.96], [-3.4, 2.92]],
                                  "thickness": 5.6}}]})",
                 R"({"at": 0.1, "do": "explode", "center": [2.4, 1.2, 1.9], "radius": 2.2, "speed": 9},
                    {"at": 0.5, "do": "explode", "center": [-0.8, 1, 0.4], "radius": 3.6, "speed": 9})");
}

inline std::string tower() {
    return scene(R"({"name": "it", "type": "destructible", "shape": {"box": [2, 14, 2]}, "position": [0, 7, 0],
                     "material": "concrete", "pieces": 800, "stress": true,
                     "anchors": [{"min": [-9, -9, -9], "max": [9, -6.9, 9]}]})",
                 R"({"at": 0.1, "do": "remove", "min": [-0.7, 1, -2], "max": [2, 2, 2]})");
}

/// Ten floors on nine columns.
inline std::string high_rise() {
    std::string parts;
    for (int i = 0; i < 9; ++i) {
        const int row = i / 3;
        parts += text(R"({"box": [0.6, 30, 0.6], "position": [)", 4.5 * (row - 1), ", 15, ", 4.5 * (i % 3 - 1), "]},");
    }
    for (int i = 1; i <= 10; ++i) parts += text(R"({"box": [9.6, 0.3, 9.6], "position": [0, )", 3 * i - 0.15, ", 0]},");
    parts.pop_back();
    return scene(
        text(R"({"name": "it", "type": "destructible", "material": "reinforced", "pieces": 2000, "stress": true,
                          "anchors": [{"min": [-6, -1, -6], "max": [6, 0.05, 6]}], "shape": [)",
             parts, "]}"),
        R"({"at": 0.5, "do": "remove", "min": [-6, 0.6, -1], "max": [6, 2.3, 6]})");
}

inline std::string tempered_pane() {
    return scene(R"({"name": "it", "type": "glass", "kind": "tempered", "size": [2.4, 1.8], "position": [0, 1.4, 0]})",
                 R"({"at": 0.1, "do": "shoot", "from": [0.2, 1.4, 5], "direction": [0, 0, -1]})");
}

/// In a heap, or far apart from heights of 12 to 30 m.
inline std::string ragdolls(int count, bool heaped, std::uint64_t seed) {
    Random random(seed);
    std::string objects;
    std::string events;
    for (int i = 0; i < count; ++i) {
        const int layer = i / 2;
        const Vec3 place = heaped ? Vec3(0.6 * (i % 2) + random.between(-0.05, 0.05), 0.5 + 0.45 * layer, 0)
                                  : Vec3(4 * i - 2 * count, random.between(12.0, 30.0), 0);
        objects += text(i > 0 ? "," : "", R"({"name": "m)", i, R"(", "type": "character", "sample": "figure",)",
                        R"("position": [)", place.x, ",", place.y, R"(, 0], "rotation": [)",
                        heaped ? 90 : random.between(0.0, 360.0), ", 0, 0]}");
        events += text(i > 0 ? "," : "", R"({"at": 0, "do": "ragdoll", "object": "m)", i, R"("})");
    }
    return scene(objects, events);
}

}  // namespace falls

/// How far each shape of what has fallen reaches under height zero, for those that do.
inline std::vector<float> depths_in(const Physics& physics) {
    std::vector<NearbyShape> shapes;
    std::vector<NearbyTriangle> triangles;
    physics.nearby({Vec3(-1e4F), {1e4F, 0, 1e4F}}, {.channel = Channel::world_static, .simulated = true}, shapes,
                   triangles);
    std::vector<float> depths;
    for (const NearbyShape& shape : shapes) {
        if (physics.def(shape.body)->collision.channel == Channel::world_static) continue;
        float depth = 0;
        for (const Vec3& point : to_mesh(Shape{*shape.geometry, shape.pose}).positions)
            depth = std::max(depth, -point.y);
        depths.push_back(depth);
    }
    return depths;
}

/// The same for the pieces of a wreck, as they are drawn.
inline std::vector<float> depths_in(const World& world, DestructibleId id) {
    std::vector<float> depths;
    const Result<std::vector<LumpInfo>> lumps = world.destructibles().lumps(id);
    for (const LumpInfo& lump : *lumps) {
        const Pose pose = *world.physics().pose(lump.body);
        for (const std::uint32_t number : lump.pieces) {
            const Piece& piece = world.destructibles().wreck(id)->piece(number);
            float& depth = depths.emplace_back();
            for (const Vec3& point : piece.mesh.positions)
                depth = std::max(depth, -pose.apply(point + Vec3(piece.center)).y);
        }
    }
    return depths;
}

struct Landing {
    float depth = 0;           ///< Of the deepest piece or shape, in the end.
    std::uint32_t sunk = 0;    ///< Those that are then over 3 cm deep, or under the ground.
    double energy_gain = 0;    ///< The most, in J/kg, that lasts a tenth of a second, after the first second.
    double last_break = 0;     ///< Seconds.
    double asleep = infinity;  ///< When the last body fell asleep.
    std::uint32_t most_awake = 0;
};

/// Plays until all is asleep, or for `seconds`. `step()` takes one step, and may time it.
template <class Step>
Landing watch_fall(Player& player, double seconds, Step step) {
    struct Sum {
        double energy = 0;
        double mass = 0;
    };
    const World& world = player.world();
    const Physics& physics = world.physics();
    Landing landing;
    std::vector<Sum> sums;
    std::vector<BodyId> bodies;
    while (world.time() < seconds && landing.asleep == infinity) {
        step();
        if (std::ranges::count(world.events(), EventType::broke, &Event::type) > 0) landing.last_break = world.time();
        landing.most_awake = std::max(landing.most_awake, physics.awake_count());
        if (world.time() < 1) continue;
        if (physics.awake_count() == 0 && landing.most_awake > 0) landing.asleep = world.time();
        Sum& sum = sums.emplace_back();
        physics.list_bodies(bodies);
        for (const BodyId body : bodies) {
            const BodyState state = *physics.state(body);
            const double mass = state.motion == Motion::dynamic ? physics.mass(body)->mass : 0;
            sum.energy += mass * (length_squared(state.velocity) / 2 - glm::dot(physics.gravity(), state.center));
            sum.mass += mass;
        }
    }
    for (std::size_t i = 0; i + 6 < sums.size(); ++i) {
        const auto later = std::span(sums).subspan(i + 1, 6);
        // What comes loose from a structure brings its own energy.
        if (sums[i].mass == 0 || later.front().mass > 1.00001 * sums[i].mass) continue;
        const double gain = std::ranges::min(later, {}, &Sum::energy).energy - sums[i].energy;
        landing.energy_gain = std::max(landing.energy_gain, gain / sums[i].mass);
    }
    const auto wreck = player.objects().back().id.as<DestructibleId>();
    for (const float depth : wreck ? depths_in(world, wreck) : depths_in(physics)) {
        landing.depth = std::max(landing.depth, depth);
        landing.sunk += depth > 0.03F ? 1 : 0;
    }
    return landing;
}

}  // namespace sunder::test
