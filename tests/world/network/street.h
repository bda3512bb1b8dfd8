// A level with one of everything, which every world of a test builds alike.
#pragma once

#include "../core/yard.h"
#include "rig/samples.h"
#include "sunder/mesh/primitives.h"
#include "sunder/world/cables.h"
#include "sunder/world/characters.h"
#include "sunder/world/destructibles.h"
#include "sunder/world/links.h"
#include "sunder/world/panes.h"

namespace sunder::test {

/// Pre-cut, so that its fingerprint does not depend on how Sunder fractures.
inline AssetPtr tower_asset(int courses = 8) {
    std::vector<PrecutPiece> blocks;
    for (int i = 0; i < 4 * courses; ++i) {
        Mesh block = box_mesh(Vec3(0.5F));
        transform(block, to_matrix(Pose{0.5F * Vec3(i % 2, i / 4, i / 2 % 2) + Vec3(-0.25F, 0.25F, -0.25F)}));
        blocks.push_back({std::move(block), {}, i < 4});
    }
    return must(Asset::from_pieces(blocks));
}

struct Street : Yard {
    explicit Street(const WorldDef& def = {}, const Vec3& player_at = {0, 0, 6}, int courses = 8) : Yard(def) {
        static const auto figure = must(CharacterAsset::create(sample_figure()));
        tower = must(world.add(DestructibleDef{
            .asset = tower_asset(courses), .stress = true, .refracture = {1, 6}, .cosmetic_size = 0.2F}));
        pane = must(world.add(PaneDef{.glass = {.kind = GlassKind::annealed, .size = {2, 1.5F}, .min_area = 2e-3F},
                                      .pose = {{4, 1.2F, 0}},
                                      .shards = {.cosmetic_area = 0.01F}}));
        const BodyId lamp = add(Sphere{0.2F}, {-2.5F, 2.5F, 0}, {.mass = {20.0F}});
        const Attachment top{tower, no_index, {{-0.45F, 3.9F, 0.2F}}};
        wire = must(world.add(CableDef{.start = top, .end = Attachment{lamp}, .segments = 8}));
        const BodyId door = add(Box{{0.8F, 0.9F, 0.05F}}, {1, 1.5F, 0}, {.mass = {15.0F}});
        const Quat upright = rotation_between({1, 0, 0}, {0, 1, 0});
        hinge = must(world.add(LinkDef{{tower, no_index, {{0.49F, 1.6F, 0.1F}, upright}},
                                       {door, no_index, {{-0.51F, 0.1F, 0.1F}, upright}},
                                       HingeJoint()}));
        player = must(world.add(CharacterDef{.asset = figure, .root = {player_at}}));
    }

    /// Only an authority's calls break anything.
    void play(int steps) {
        for (int i = 0; i < steps; ++i) {
            act(world.step_count());
            run(1);
        }
    }

    void act(std::uint64_t step) {
        switch (step) {
            case 3:
                must(world.shoot({{4.2F, 1.3F, 3}}));
                return;
            case 6:
                ASSERT_TRUE(ok(world.characters().simulate(player)));
                return;
            case 10:
                must(world.shoot({.from = {0.2F, 3.3F, 3}, .speed = 400, .mass = 0.3F}));
                return;
            case 20:
                ASSERT_TRUE(ok(world.explode({{0.4F, 1, 0.2F}, 1, 5})));
                return;
            case 45:
                ASSERT_TRUE(ok(world.destructibles().slice(tower, {{0, 0, 0.1F}, {0, 0, 1}})));
                return;
            case 50:
                must(world.cables().cut(wire, 0.5F));
                return;
            case 70:
                must(world.shoot({{3.4F, 0.8F, 3}}));
                return;
            case 90:
                ASSERT_TRUE(ok(world.panes().shatter(pane)));
                return;
            default:
                return;
        }
    }

    DestructibleId tower;
    PaneId pane;
    CableId wire;
    LinkId hinge;
    CharacterId player;
};

}  // namespace sunder::test
