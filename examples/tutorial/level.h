// What is in the game: a floor, a window, a wall, and a crate on a rope.
#pragma once

#include "must.h"

#include <sunder/mesh/primitives.h>
#include <sunder/world/cables.h>
#include <sunder/world/destructibles.h>
#include <sunder/world/feed.h>
#include <sunder/world/panes.h>
#include <sunder/world/world.h>

namespace game {
using namespace sunder;

inline std::shared_ptr<const Palette> plain(const Vec3& color) {
    return std::make_shared<const Palette>(Palette{{.base_color = Vec4(color, 1)}});
}

inline BodyId add_box(World& world, const Vec3& size, const Vec3& center, Motion motion, const Vec3& color) {
    const BodyId box = must(world.add(BodyDef{.setup = must(make_setup(Box{size})),
                                              .pose = {center},
                                              .motion = motion,
                                              .material = must(built_in_material("wood"))}));
    must(world.feeds().set_look(box, {.mesh = std::make_shared<const Mesh>(box_mesh(size)), .palette = plain(color)}));
    return box;
}

inline void add_window(World& world) {
    const GlassDef glass{.kind = GlassKind::annealed, .size = {1.4F, 1.6F}};
    must(world.add(PaneDef{.glass = glass, .pose = {{-2.4F, 1.4F, 0}}}));
    add_box(world, {1.6F, 0.6F, 0.2F}, {-2.4F, 0.3F, 0}, Motion::fixed, {0.6F, 0.6F, 0.55F});  // The sill.
}

inline void add_wall(World& world) {
    const Palette colors{{.base_color = {0.5F, 0.12F, 0.06F, 1}}, {.base_color = {0.8F, 0.4F, 0.2F, 1}}};
    const AssetDef brick{.material = must(built_in_material("brick")),
                         .cut = {.inner_material = 1},
                         .palette = std::make_shared<const Palette>(colors)};
    const AssetPtr asset = must(Asset::shatter(box_mesh({2.4F, 2.2F, 0.2F}), {.pieces = 200}, brick));

    const Aabb bottom{{-2, -2, -1}, {2, -1.05F, 1}};  // In the mesh's own space, whose origin is its centre.
    must(world.add(DestructibleDef{.asset = asset, .pose = {{0, 1.1F, 0}}, .stress = true, .foundations = {bottom}}));
}

inline void add_rope(World& world) {
    add_box(world, {1.4F, 0.15F, 0.15F}, {2.4F, 3.1F, 0}, Motion::fixed, {0.2F, 0.1F, 0.04F});  // A beam.
    const BodyId crate = add_box(world, Vec3(0.4F), {2.9F, 1.2F, 0}, Motion::dynamic, {0.6F, 0.35F, 0.1F});
    const CableId rope = must(world.add(CableDef{.start = {.frame = {{2.4F, 3, 0}}},
                                                 .end = Attachment{.object = crate, .frame = {{0, 0.2F, 0}}},
                                                 .properties = {.width = 0.05F, .tear_tension = 3000}}));
    must(world.feeds().set_look(rope, {.palette = plain({0.7F, 0.55F, 0.3F})}));
}

inline void build_level(World& world) {
    add_box(world, {60, 1, 60}, {0, -0.5F, 0}, Motion::fixed, {0.16F, 0.2F, 0.13F});  // The floor.
    add_window(world);
    add_wall(world);
    add_rope(world);
}

}  // namespace game
