// A floor, and things to break on it.
#pragma once

#include "../destructibles/yard.h"
#include "sunder/world/panes.h"

namespace sunder::test {

inline constexpr float gravity = 9.81F;
inline const Quat level = axis_angle({1, 0, 0}, radians(90.0F));

struct Site : Yard {
    using Yard::Yard;

    BodyId add_body(const Geometry& shape, const Vec3& center, BodyDef def) {
        def.setup = must(make_setup(shape));
        def.pose.position = center;
        return must(world.add(def));
    }

    void run_for(float seconds) { run(static_cast<int>(std::lround(seconds * world.def().rate))); }

    void push(BodyId body, const Vec3& force, float seconds) {
        for (long step = std::lround(seconds * world.def().rate); step > 0; --step) {
            ASSERT_TRUE(ok(world.physics().add_force(body, force)));
            run(1);
        }
    }

    bool broke() const { return count(EventType::broke) > 0; }
};

/// Upright, in the XY plane, and standing on the origin.
inline PaneDef shop_window(float thickness = 0.004F) {
    return {.glass = {.kind = GlassKind::annealed, .size = {2, 2}, .thickness = thickness}, .pose = {{0, 1, 0}}};
}

inline DestructibleDef founded_wall(const Vec3& size, std::string_view material, std::uint64_t seed = 1) {
    return {.asset = slab(size, {.pieces = 150, .seed = seed}, material), .foundations = {footing}};
}

/// Concrete, 0.2 m square, and reaching 2 m along X from its root at a height of 3 m. It has no `stress`.
inline DestructibleDef bracket() {
    return {.asset = slab({2.2F, 0.2F, 0.2F}, grid(11, 1, 1)),
            .pose = {{0.9F, 2.9F, 0}},
            .anchors = {{{-2, -1, -1}, {-1, 1, 1}}}};
}

/// The moment that breaks it: its strength times b h² / 6.
inline constexpr float bracket_moment = 3e6F * 0.2F * 0.2F * 0.2F / 6;

}  // namespace sunder::test
