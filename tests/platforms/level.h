// A world with every kind of thing in it. It does no arithmetic of its own, so only Sunder decides its bits.
#pragma once

#include "rig/samples.h"
#include "sunder/mesh/primitives.h"
#include "sunder/physics/proxy.h"
#include "sunder/world/cables.h"
#include "sunder/world/chains.h"
#include "sunder/world/characters.h"
#include "sunder/world/destructibles.h"
#include "sunder/world/links.h"
#include "sunder/world/panes.h"
#include "sunder/world/world.h"

#include <cstdio>
#include <cstdlib>

namespace sunder::test {

inline void need(const Status& status) {
    if (status) return;
    std::fprintf(stderr, "unexpected error: %s\n", status.error().message.c_str());
    std::exit(1);
}

template <class T>
T need(Result<T> result) {
    if (!result) need(Status(result.error()));
    return *std::move(result);
}

struct EveryKind {
    World world;
    AssetPtr wall;
    AssetPtr ring;
    DestructibleId loose;
    CableId cable;

    explicit EveryKind(Executor* executor = nullptr)
        : world(need(World::create({.physics = {.executor = executor}}))),
          wall(need(Asset::shatter(box_mesh({3, 2, 0.2F}), {.pieces = 60}, {need(built_in_material("brick"))}))),
          ring(need(
              Asset::shatter(torus_mesh(0.4F, 0.15F, 16, 8), {.pieces = 12}, {need(built_in_material("ceramic"))}))) {
        add_bodies();
        add_breakables();
        add_rigs();
    }

    void run(int steps) {
        for (; steps > 0; --steps) need(world.step());
    }

    /// It ends while much is still in the air.
    void fight() {
        run(2);
        for (const float x : {-3.0F, -5.0F, -7.0F, -9.0F}) need(world.shoot({.from = {x, 1.3F, 3}}));
        need(world.shoot({.from = {0.5F, 1.3F, 3}, .speed = 150, .mass = 1}));
        run(20);
        need(world.cables().cut(cable, 0.5F));
        need(world.destructibles().slice(loose, {{5, 1, 0}, {1, 0, 0}}, 1));
        need(world.explode({{-0.6F, 0.4F, 0.2F}, 1.2F, 7}));
        run(25);
    }

private:
    void add_bodies() {
        need(world.add(
            BodyDef{.setup = need(make_setup(Box{{80, 2, 80}})), .pose = {{0, -1, 0}}, .motion = Motion::fixed}));
        need(world.add(
            VolumeDef{need(make_setup(Box{{2, 1, 2}})), {{3, 0.5F, 4}}, {1, 1, 1}, VolumeEffect{0, {}, 1, 50, 900}}));
        need(world.add(ProxyDef{.setup = need(make_setup(Box{{1, 0.4F, 1}})), .pose = {{-0.5F, 0.2F, -1}}}));
        const BodyId ball = need(world.add(BodyDef{.setup = need(make_setup(Sphere{0.2F})), .pose = {{3, 2, 4}}}));
        need(world.add(LinkDef{{.frame = {{3, 2, 4}}}, {ball}, FixedJoint(), 10}));
        const BodyId load =
            need(world.add(BodyDef{.setup = need(make_setup(Capsule{0.1F, 0.3F})), .pose = {{1.5F, 4, 4}}}));
        cable = need(world.add(CableDef{.start = {.frame = {{0, 5, 4}}}, .end = Attachment{load}, .segments = 9}));
    }

    void add_breakables() {
        need(world.add(DestructibleDef{.asset = wall,
                                       .pose = {{0, 1, 0}},
                                       .anchors = {{{-2, -1.1F, -1}, {2, -0.9F, 1}}},
                                       .stress = true,
                                       .refracture = {2, 3}}));
        loose = need(world.add(DestructibleDef{.asset = wall, .pose = {{5, 1, 0}}}));
        need(world.add(DestructibleDef{.asset = ring, .pose = {{10, 2, 0}}, .velocity = {1, -12, 0}}));
        for (const auto& [kind, x] : {std::pair(GlassKind::web, -3.0F), std::pair(GlassKind::annealed, -5.0F),
                                      std::pair(GlassKind::tempered, -7.0F), std::pair(GlassKind::laminated, -9.0F)}) {
            need(
                world.add(PaneDef{.glass = {.kind = kind, .size = {0.6F, 0.6F}, .min_area = 2e-3F, .clump_area = 0.05F},
                                  .pose = {{x, 1.2F, 0}}}));
        }
    }

    void add_rigs() {
        const auto figure = need(CharacterAsset::create(sample_figure()));
        const CharacterId victim = need(world.add(CharacterDef{.asset = figure, .root = {{8, 0, 6}}}));
        need(world.characters().play(victim, "struggle"));
        need(world.chains().grab(need(world.add(ChainDef{.mouth = {.frame = {{8, 4, 6}}}, .bones = 6})), victim, {}));
        need(world.characters().simulate(need(world.add(CharacterDef{.asset = figure, .root = {{-4, 0.2F, 6}}}))));
    }
};

}  // namespace sunder::test
