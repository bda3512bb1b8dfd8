#include "glass/glass_damage.h"

#include "core/errors.h"
#include "glass/glass_state.h"
#include "sunder/glass/blows.h"

#include <algorithm>

namespace sunder {
namespace {

Result<GlassBreak> take_out_held(Glass& glass, std::span<const std::uint32_t> shards) {
    std::vector<std::uint32_t> held;
    for (const std::uint32_t shard : shards) {
        if (shard >= glass.shards().size()) return fail(ErrorCode::stale_id, "the pane has no shard ", shard);
        if (glass.shards()[shard].state == ShardState::held) held.push_back(shard);
    }
    return glass.take_out(held);
}

void add_to_sum(GlassSum& sum, const GlassDef& def, const Vec3& center, const Vec3& velocity, float mass) {
    const float size = std::sqrt(mass / (def.density * def.thickness));
    sum.mass += mass;
    const float share = sum.mass > 0 ? mass / sum.mass : 0;
    sum.size = glm::mix(sum.size, size, share);
    sum.center = glm::mix(sum.center, center, share);
    sum.velocity = glm::mix(sum.velocity, velocity, share);
    sum.bounds.include(Aabb{center, center}.grown(size / 2));
    ++sum.count;
}

/// Whether any of a polygon lies in a box. It is clipped to each side in turn.
bool polygon_reaches_into(std::vector<Vec3> points, const Aabb& box) {
    std::vector<Vec3> kept;
    for (int side = 0; side < 6; ++side) {
        const int axis = side / 2;
        const auto depth = [&](const Vec3& p) {
            return side % 2 == 0 ? p[axis] - box.min[axis] : box.max[axis] - p[axis];
        };
        kept.clear();
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Vec3& from = points[i];
            const Vec3& to = points[(i + 1) % points.size()];
            if (depth(from) >= 0) kept.push_back(from);
            if ((depth(from) >= 0) == (depth(to) >= 0)) continue;
            kept.push_back(glm::mix(from, to, depth(from) / (depth(from) - depth(to))));
        }
        points.swap(kept);
    }
    return !points.empty();
}

}  // namespace

void transfer(Archive& archive, GlassDamage& change) {
    using Kind = GlassDamage::Kind;
    const Kind& kind = change.kind;
    GlassHit& hit = change.hit;
    BlastDef& blast = change.blast;
    // Only a hit on curved glass spends bytes on its z.
    constexpr std::uint8_t has_z = 0x80;
    auto code = static_cast<std::uint8_t>(static_cast<int>(kind) | change.coarseness << 4 | (hit.z != 0 ? has_z : 0));
    archive(code);
    change.kind = static_cast<Kind>(code & 0xF);
    change.coarseness = code >> 4 & most_coarseness;
    if ((code & has_z) != 0) archive(hit.z);
    archive.require(kind <= Kind::reset);
    if (kind <= Kind::rebreak) archive(hit.point, hit.speed, hit.seed);
    if (kind <= Kind::blast) archive(hit.direction, hit.mass, hit.radius);
    if (kind == Kind::blast) {
        archive(blast.center, blast.radius, blast.speed, blast.falloff);
        archive.require(is_finite(blast.center) && is_finite(Vec3(blast.radius, blast.speed, blast.falloff)) &&
                        blast.radius > 0 && blast.falloff >= 0);
    }
    if (kind == Kind::rebreak || kind == Kind::remove) {
        change.shards.resize(archive.count(change.shards.size()));
        for (std::uint32_t& shard : change.shards) archive.compact(shard);
        archive.require(kind == Kind::remove || change.shards.size() == 1);
    }
    if (kind == Kind::reset) archive(change.scale);
}

Result<GlassBreak> apply_damage(Glass& glass, const GlassDamage& change) {
    using Kind = GlassDamage::Kind;
    switch (change.kind) {
        case Kind::hit:
            return glass.hit(change.hit);
        case Kind::shatter:
            return glass.shatter(change.hit);
        case Kind::blast: {
            Result<GlassBreak> result = state_of(glass).take_hit(change.hit, change.coarseness);
            if (result) throw_shards(*result, change.blast, change.hit.seed);
            return result;
        }
        case Kind::rebreak:
            return glass.break_shard(change.shards[0], change.hit);
        case Kind::remove:
            return take_out_held(glass, change.shards);
        case Kind::let_go:
            return glass.let_go();
        case Kind::reset:
            break;
    }
    return invalid("a pane is reset by making its glass anew");
}

std::uint32_t heir_of(const Glass& glass, std::uint32_t shard, const Vec3& point) {
    const std::span<const Shard> shards = glass.shards();
    if (shard < shards.size() && shards[shard].state != ShardState::broken) return shard;
    const std::uint32_t heir = glass.shard_at(Vec2(point), point.z);
    std::uint32_t ancestor = heir;
    while (ancestor > shard) ancestor = shards[ancestor].parent;
    return ancestor == shard || shard >= shards.size() ? heir : no_index;
}

GlassSum sum_of(const GlassDef& def, std::span<const ReleasedShard> shards) {
    GlassSum sum;
    for (const ReleasedShard& shard : shards) {
        add_to_sum(sum, def, Vec3(shard.piece.center), shard.velocity, static_cast<float>(shard.piece.mass));
    }
    return sum;
}

GlassSum sum_of(const GlassDef& def, std::span<const GlassDust> dust) {
    GlassSum sum;
    for (const GlassDust& grain : dust) add_to_sum(sum, def, grain.center, grain.velocity, grain.mass);
    return sum;
}

bool reaches_into(const Glass& glass, std::uint32_t shard, const Pose& pose, const Aabb& box) {
    const Aabb reach = box.grown(glass.def().thickness / 2);
    std::vector<Vec3> points;
    if (const Result<Polygon> shape = glass.outline(shard)) {
        points.reserve(shape->outline.size());
        for (const DVec2& point : shape->outline) points.push_back(pose.apply(Vec3(point, 0)));
        return polygon_reaches_into(std::move(points), reach);
    }
    const Piece piece = *glass.piece(shard);
    for (const Hull& hull : piece.hulls) {
        for (const HullFace& face : hull.faces) {
            points.clear();
            for (const std::uint16_t corner : std::span(hull.corners).subspan(face.first, face.count)) {
                points.push_back(pose.apply(Vec3(piece.center) + hull.points[corner]));
            }
            if (polygon_reaches_into(points, reach)) return true;
        }
    }
    return false;
}

}  // namespace sunder
