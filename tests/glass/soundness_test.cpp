// Seeded panes of every shape and kind, hit again and again, must always be tiled by sound shards.
#include "core/random.h"
#include "sunder/glass/glass.h"
#include "sunder/mesh/mass.h"
#include "support/mesh_checks.h"
#include "support/results.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>

namespace sunder {
namespace {

using test::must;

double log_between(Random& random, double low, double high) {
    return std::exp(random.between(std::log(low), std::log(high)));
}

/// One of the two ends half of the time.
template <class T>
T often_extreme(Random& random, T low, T high) {
    const std::uint32_t choice = random.below(4);
    return choice == 0 ? low : choice == 1 ? high : static_cast<T>(random.between(double(low), double(high)));
}

std::vector<DVec2> blob(Random& random, const DVec2& center, const DVec2& radii, double least) {
    const std::uint32_t corners = 6 + random.below(30);
    std::vector<DVec2> ring;
    for (std::uint32_t i = 0; i < corners; ++i) {
        const double angle = 2 * pi * i / corners;
        ring.push_back(center + radii * DVec2(std::cos(angle), std::sin(angle)) * random.between(least, 1.0));
    }
    if (random.below(2) == 0) std::ranges::reverse(ring);
    return ring;
}

Polygon random_shape(Random& random, const DVec2& half) {
    Polygon shape;
    const std::uint32_t family = random.below(5);
    if (family == 0) {
        // A comb, with points in line along its back.
        shape.outline = {{-1, -1}, {0, -1},   {1, -1},      {1, 1},       {0.6, 1},  {0.6, -0.5}, {0.2, -0.5},
                         {0.2, 1}, {-0.2, 1}, {-0.2, -0.5}, {-0.6, -0.5}, {-0.6, 1}, {-1, 1}};
        for (DVec2& point : shape.outline) point *= half;
        return shape;
    }
    if (family == 1) return {blob(random, half * 3.0, half, 0.1), {}};
    shape.outline = family == 2 ? std::vector<DVec2>{-half, {half.x, -half.y}, half, {-half.x, half.y}}
                                : blob(random, DVec2(0), half, family == 3 ? 0.75 : 1);
    for (const DVec2 corner : {DVec2(-1, -1), DVec2(1, -1), DVec2(1, 1), DVec2(-1, 1)}) {
        const DVec2 center = corner * half * 0.25;
        const DVec2 reach = half * 0.15;
        const std::uint32_t hole = random.below(3);
        if (hole == 0) shape.holes.push_back(blob(random, center, reach, 0.4));
        if (hole == 1) {
            shape.holes.push_back(
                {center - reach, center + reach * DVec2(1, -1), center + reach, center - reach * DVec2(1, -1)});
        }
    }
    return shape;
}

GlassDef random_def(Random& random) {
    GlassDef def;
    def.kind = static_cast<GlassKind>(random.below(5) % 4);
    const double width = log_between(random, 0.01, 30);
    def.size =
        Vec2(width, width * (random.below(8) == 0 ? log_between(random, 0.01, 100) : log_between(random, 0.4, 2.5)));
    def.shape = random_shape(random, DVec2(def.size) / 2.0);
    if (random.below(3) == 0) {
        const DVec2 half = DVec2(def.size) / 2.0;
        def.shape = {{-half, {half.x, -half.y}, half, {-half.x, half.y}}, {}};
    }
    def.thickness = static_cast<float>(log_between(random, 0.0005, 0.1));
    def.framed = random.below(4) != 0;
    def.min_area = random.below(4) == 0 ? 0 : static_cast<float>(log_between(random, 1e-7, 1e-2));
    const bool is_dense = random.below(6) == 0;
    def.web = {often_extreme(random, 3U, is_dense ? 96U : 24U), often_extreme(random, 1U, is_dense ? 32U : 8U),
               often_extreme(random, 0.0F, 1.0F), often_extreme(random, 0.0F, 1.0F)};
    def.clump_area = def.size.x * def.size.y / random.between(5.0F, 150.0F);
    return def;
}

GlassHit random_hit(Random& random, const GlassDef& def) {
    const std::vector<DVec2>& outline = def.shape.outline;
    const DVec2 corner = outline[random.below(outline.size())];
    const DVec2 other = outline[random.below(outline.size())];
    const std::array<double, 6> shares{0, 0.5, 3, random.unit(), random.unit(), random.unit()};
    return {.point = glm::mix(corner, other, shares[random.below(shares.size())]),
            .direction = random.in_ball(),
            .speed = random.below(20) == 0 ? 0 : static_cast<float>(log_between(random, 0.5, 3000)),
            .mass = static_cast<float>(log_between(random, 0.001, 50)),
            .radius = random.below(2) == 0 ? 0 : def.size.x * static_cast<float>(log_between(random, 1e-3, 0.5)),
            .seed = static_cast<std::uint32_t>(random.bits())};
}

bool covers(const Polygon& polygon, const DVec2& point) {
    return contains(polygon.outline, point) &&
           std::ranges::none_of(polygon.holes, [&](const auto& hole) { return contains(hole, point); });
}

/// Says what is wrong with one shard, and adds the area of its front to `area`.
std::string fault_of(const Piece& piece, const GlassDef& def, double& area) {
    const Mesh& mesh = piece.mesh;
    if (!validate(mesh) || !test::is_closed(mesh)) return "is not closed";
    for (std::size_t t = 0; t < mesh.triangles.size(); ++t) {
        const auto [a, b, c] = test::corners_from(DVec3(0), mesh, mesh.triangles[t]);
        const double facing = glm::dot(glm::cross(b - a, c - a), DVec3(mesh.normals[mesh.triangles[t][0]]));
        if (!(facing > 0)) return "has a flipped or flat triangle";
        if (mesh.groups[t] == front_group) area += facing / 2;
    }
    if (test::count_lumps(mesh) != 1) return "is not one lump";

    const float slack = 2e-5F * std::max(def.size.x, def.size.y);
    const auto stand_off = [](const Hull& hull, const Vec3& point) {
        float most = -infinity;
        for (const HullFace& face : hull.faces) most = std::max(most, glm::dot(face.normal, point) - face.offset);
        return most;
    };
    for (const Hull& hull : piece.hulls) {
        if (!(volume_properties(hull).volume > 0)) return "has an empty hull";
        if (std::ranges::any_of(hull.points, [&](const Vec3& p) { return !(stand_off(hull, p) < slack); })) {
            return "has a hull that is not convex";
        }
    }
    for (std::size_t v = 0; v < mesh.positions.size(); v += 6) {
        const auto holds = [&](const Hull& hull) { return stand_off(hull, mesh.positions[v]) < 0.002F + slack; };
        if (std::ranges::none_of(piece.hulls, holds)) return "sticks out of its collider";
    }
    return "";
}

testing::AssertionResult is_tiled(const Glass& glass, Random& random) {
    const GlassDef& def = glass.def();
    std::vector<Polygon> outlines;
    double stated = 0;
    double meshed = 0;
    for (std::uint32_t id = 0; id < glass.shards().size(); ++id) {
        const Shard& shard = glass.shards()[id];
        if (shard.state == ShardState::broken) continue;
        stated += shard.area;
        outlines.push_back(must(glass.outline(id)));
        const std::string fault = fault_of(must(glass.piece(id)), def, meshed);
        if (!fault.empty()) return testing::AssertionFailure() << "shard " << id << ' ' << fault;
        if (shard.state == ShardState::dust && def.kind == GlassKind::web) return testing::AssertionFailure() << "dust";
    }
    for (const double sum : {stated, meshed}) {
        const double error = std::abs(sum / area(def.shape) - 1);
        if (!(error < 1e-6)) return testing::AssertionFailure() << "the area is off by " << error;
    }
    for (int sample = 0; sample < 30; ++sample) {
        const DVec2 offset{random.between(-0.5, 0.5), random.between(-0.5, 0.5)};
        const DVec2 point = glass.shards()[0].center + offset * DVec2(def.size);
        const auto count = std::ranges::count_if(outlines, [&](const Polygon& shard) { return covers(shard, point); });
        if (count != (covers(def.shape, point) ? 1 : 0))
            return testing::AssertionFailure() << count << " shards at a point";
    }
    return testing::AssertionSuccess();
}

void strike(Glass& glass, Random& random) {
    const GlassHit hit = random_hit(random, glass.def());
    if (random.below(4) == 0) {
        must(glass.crack(hit));
        return;
    }
    const GlassBreak result = must(glass.hit(hit));
    for (const ReleasedShard& shard : result.released) {
        ASSERT_TRUE(is_finite(shard.velocity) && is_finite(shard.spin) && shard.release_time >= 0);
    }
    if (result.released.empty()) return;
    must(glass.break_shard(result.released[random.below(result.released.size())].id, hit));
}

int setting(const char* name, int otherwise) {
    const char* asked = std::getenv(name);
    return asked != nullptr ? static_cast<int>(std::strtol(asked, nullptr, 10)) : otherwise;
}

/// Set SUNDER_GLASS_CASES for a longer sweep, and SUNDER_GLASS_FIRST to start it at another seed.
TEST(GlassSoundness, ShardsAndDustTileThePane) {
    const int first = setting("SUNDER_GLASS_FIRST", 0);
    for (int seed = first; seed < first + setting("SUNDER_GLASS_CASES", 300); ++seed) {
        Random random(seed);
        Glass glass = must(Glass::create(random_def(random)));
        for (std::uint32_t hits = 1 + random.below(6); hits > 0; --hits) strike(glass, random);
        EXPECT_TRUE(is_tiled(glass, random)) << "seed " << seed << ", " << name_of(glass.def().kind);
    }
}

TEST(GlassSoundness, HundredsOfHitsOnOnePane) {
    Random random(1);
    const GlassDef def{.kind = GlassKind::annealed,
                       .size = {2, 2},
                       .shape = {{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}, {}},
                       .min_area = 0};
    Glass glass = must(Glass::create(def));
    for (std::uint32_t seed = 0; seed < 200; ++seed) {
        must(glass.crack(
            {.point = {random.between(-1.0F, 1.0F), random.between(-1.0F, 1.0F)}, .speed = 20, .seed = seed}));
    }
    EXPECT_GT(glass.shards().size(), 2000U);
    EXPECT_TRUE(is_tiled(glass, random));
}

}  // namespace
}  // namespace sunder
