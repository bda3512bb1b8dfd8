#include "playground.h"
#include "sunder/mesh/primitives.h"

#include <thread>

namespace sunder::test {
namespace {

using Queries = Playground;
constexpr Vec3 down{0, -1, 0};

/// Each has its top, or its highest point, at (0, 1, 0).
std::vector<BodySetup> every_kind_of_setup() {
    const Mesh cube = box_mesh(Vec3(2));
    const HeightField plateau{5, 3, Vec2(1, 2), std::vector(15, 1.0F)};
    return {setup_of(Sphere{1}),
            setup_of(Box{Vec3(2)}),
            setup_of(Capsule{0.5F, 1}),
            setup_of(box_hull(Vec3(2))),
            must(make_setup(std::array{Shape{Sphere{0.5F}, {{0, 0.5F, 0}}}, Shape{Box{}, {{0, -2, 0}}}})),
            setup_of(TriangleMesh{cube.positions, cube.triangles}),
            must(make_setup(std::array{Shape{plateau, {{-1.7F, 0, -1.4F}}}}))};
}

/// Each reaches 0.25 below its origin.
std::vector<Geometry> every_kind_of_probe() {
    return {Sphere{0.25F}, Box{Vec3(0.5F)}, Capsule{0.1F, 0.3F}, box_hull(Vec3(0.5F))};
}

TEST_F(Queries, FindEveryKindOfShapeWhereItIs) {
    const Vec3 origin{7, 3, -2};
    const auto at_height = [&](float y) { return origin + Vec3(0, y, 0); };
    std::vector<Hit> hits;
    for (const BodySetup& setup : every_kind_of_setup()) {
        const BodyId body = must(physics.add(BodyDef{setup, {origin}, Vec3(1), Motion::fixed}));
        SCOPED_TRACE(body.generation);
        const Hit ray = physics.cast_ray({at_height(5), down}).value();
        EXPECT_EQ(ray.body, body);
        EXPECT_NEAR(ray.distance, 4, 1e-3);
        EXPECT_TRUE(near(ray.point, at_height(1), 1e-3F) && near(ray.normal, -down, 1e-3F));
        EXPECT_FALSE(physics.cast_ray({at_height(5), down, 3.9F}));
        EXPECT_NEAR(physics.closest_point(at_height(1.5F), 1).value().distance, 0.5, 1e-3);

        for (const Geometry& probe : every_kind_of_probe()) {
            const Hit swept = physics.sweep({{probe, {at_height(5)}}, 8.0F * down}).value();
            EXPECT_NEAR(swept.distance, 3.75, 2e-3);
            EXPECT_NEAR(swept.point.y, at_height(1).y, 2e-3);
            EXPECT_TRUE(near(swept.normal, -down, 0.03F));
            ASSERT_TRUE(ok(physics.overlap({probe, {at_height(1.2F)}}, {}, hits)));
            ASSERT_EQ(hits.size(), 1U);
            EXPECT_NEAR(hits[0].depth, 0.05, 2e-3);
            ASSERT_TRUE(ok(physics.overlap({probe, {at_height(1.26F)}}, {}, hits)));
            EXPECT_TRUE(hits.empty());
        }
        ASSERT_TRUE(ok(physics.remove(body)));
    }
}

TEST_F(Queries, FollowSlopesAndCurves) {
    add_fixed(Sphere{1}, Vec3(0));
    add_fixed(HeightField{2, 2, Vec2(4), {0, 4, 0, 4}}, {10, 0, 0});
    EXPECT_TRUE(near(physics.cast_ray({{0.6F, 5, 0}, down}).value().normal, {0.6F, 0.8F, 0}, 1e-4F));
    const Hit slope = physics.cast_ray({{11, 9, 2}, down}).value();
    EXPECT_TRUE(near(slope.point, {11, 1, 2}, 0.02F));
    EXPECT_TRUE(near(slope.normal, glm::normalize(Vec3(-1, 1, 0)), 0.01F));
}

TEST_F(Queries, GiveAllHitsInOrderAndFilterThem) {
    const BodyId far = add_fixed(Box{}, {0, 0, -9});
    const BodyId pawn = add_fixed(Box{}, {0, 0, -3}, {.collision = profiles::pawn});
    const BodyId smoke = add_fixed(Box{}, {0, 0, -5}, {.collision = profiles::trigger});
    const BodyId owned = add_fixed(Box{}, {0, 0, -7}, {.tag = {42}});
    const auto found = [&](const QueryFilter& filter) {
        std::vector<Hit> by_ray;
        std::vector<Hit> by_sweep;
        EXPECT_TRUE(ok(physics.cast_ray({}, filter, by_ray)) && ok(physics.sweep({{}, {0, 0, -20}}, filter, by_sweep)));
        EXPECT_TRUE(std::ranges::equal(by_ray, by_sweep, {}, &Hit::body, &Hit::body));
        std::vector<BodyId> bodies;
        bodies.reserve(by_ray.size());
        for (const Hit& hit : by_ray) bodies.push_back(hit.body);
        return bodies;
    };
    EXPECT_EQ(found({}), (std::vector{owned, far}));
    EXPECT_EQ(found({.channel = Channel::camera}), (std::vector{pawn, owned, far}));
    EXPECT_EQ(found({.at_least = Response::overlap}), (std::vector{smoke, owned, far}));
    EXPECT_EQ(found({.channel = Channel::camera, .on_channels = mask_of(Channel::pawn)}), std::vector{pawn});
    EXPECT_EQ(found({.ignored = std::array{far}}), std::vector{owned});
    EXPECT_EQ(found({.ignored_owner = 42}), std::vector{far});
}

TEST_F(Queries, NameThePieceAndItsMaterial) {
    const CookedShape cube = must(cook_shape(Box{}));
    const BodySetup setup = must(
        make_setup(BodySetupDef{.simple = {{cube, {}, 11, 0}, {cube, {{1, 0, 0}}, 12, 1}},
                                .materials = {must(built_in_material("brick")), must(built_in_material("wood"))}}));
    must(physics.add(BodyDef{setup}));
    const Hit hit = physics.cast_ray({{1, 5, 0}, down}).value();
    EXPECT_EQ(hit.tag.part, 12U);
    EXPECT_EQ(hit.material->name, "wood");
}

TEST_F(Queries, ChooseTheSimpleOrTheComplexForm) {
    must(physics.add(BodyDef{must(fit_setup(torus_mesh(1, 0.25F), {.fit = SetupFit::box}))}));
    EXPECT_TRUE(physics.cast_ray({{0, 5, 0}, down}));
    EXPECT_FALSE(physics.cast_ray({{0, 5, 0}, down}, {.complex = true}));
    EXPECT_NEAR(physics.cast_ray({{1, 5, 0}, down}, {.complex = true}).value().point.y, 0.25, 0.01);
}

TEST_F(Queries, FittedSetupsEncloseTheirMesh) {
    const Mesh mesh = cylinder_mesh(0.3F, 2, 12);
    for (const SetupFit fit : {SetupFit::box, SetupFit::sphere, SetupFit::capsule, SetupFit::hull, SetupFit::hulls}) {
        const BodyId body = must(physics.add(BodyDef{must(fit_setup(mesh, {.fit = fit}))}));
        for (const Vec3& point : mesh.positions) ASSERT_TRUE(physics.closest_point(point, 0.011F)) << int(fit);
        EXPECT_FALSE(physics.closest_point({0, 1.5F, 0}, 0.1F));
        ASSERT_TRUE(ok(physics.remove(body)));
    }
}

TEST_F(Queries, SetupsCookOnAWorkerAndLoadFromBytes) {
    std::vector<BodySetup> setups;
    std::thread([&] { setups = every_kind_of_setup(); }).join();
    for (const BodySetup& setup : setups) {
        std::vector<std::byte> bytes = save_setup(setup);
        const BodySetup loaded = must(load_setup(bytes));
        EXPECT_EQ(loaded.bounds(), setup.bounds());
        EXPECT_EQ(loaded.volume(), setup.volume());
        bytes.back() ^= std::byte{1};
        EXPECT_TRUE(fails_with(load_setup(bytes), "damaged"));
    }
}

TEST_F(Queries, CollisionLinesLieOnEveryKindOfShape) {
    for (const BodySetup& setup : every_kind_of_setup()) {
        const BodyId body =
            must(physics.add(BodyDef{setup, {{1, 2, 3}, from_euler({1, 2, 3})}, Vec3(2), Motion::fixed}));
        std::vector<Line> lines;
        physics.collision_lines(lines);
        EXPECT_GE(lines.size(), 12U);
        for (const Line& line : lines) ASSERT_NEAR(physics.closest_point(line.from, 0.1F).value().distance, 0, 0.02);
        ASSERT_TRUE(ok(physics.remove(body)));
    }
}

TEST_F(Queries, RefuseBadInputByName) {
    std::vector<Hit> hits;
    EXPECT_TRUE(fails_with(physics.cast_ray({Vec3(0), Vec3(0)}, {}, hits), "direction"));
    EXPECT_TRUE(fails_with(physics.cast_ray({Vec3(NAN)}, {}, hits), "start"));
    EXPECT_TRUE(fails_with(physics.overlap({Sphere{0}}, {}, hits), "radius"));
    EXPECT_TRUE(fails_with(physics.sweep({{}, Vec3(infinity)}, {}, hits), "displacement"));
}

}  // namespace
}  // namespace sunder::test
