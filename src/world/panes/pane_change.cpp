#include "world/panes/pane_change.h"

#include "core/errors.h"
#include "core/random.h"
#include "world/part.h"

#include <algorithm>

namespace sunder {
namespace {

using Kind = PaneChange::Kind;

/// Shards leave with the blast, at speeds that differ enough for them not to fly as one sheet.
void throw_shards(GlassBreak& result, const PaneChange& change) {
    Random random(change.hit.seed);
    const auto thrown = [&](const Vec3& center, const Vec3& own) {
        return blast_velocity(change.blast, center) * random.between(0.6F, 1.0F) + 0.2F * own;
    };
    for (ReleasedShard& shard : result.released) shard.velocity = thrown(Vec3(shard.piece.center), shard.velocity);
    for (GlassDust& dust : result.dust) dust.velocity = thrown(dust.center, dust.velocity);
}

Result<GlassBreak> take_out_held(Glass& glass, std::span<const std::uint32_t> shards) {
    std::vector<std::uint32_t> held;
    for (const std::uint32_t shard : shards) {
        if (shard >= glass.shards().size()) return fail(ErrorCode::stale_id, "the pane has no shard ", shard);
        if (glass.shards()[shard].state == ShardState::held) held.push_back(shard);
    }
    return glass.take_out(held);
}

}  // namespace

void transfer(Archive& archive, PaneChange& change) {
    const Kind& kind = change.kind;
    GlassHit& hit = change.hit;
    BlastDef& blast = change.blast;
    archive(change.kind);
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

Result<GlassBreak> apply_change(Glass& glass, const PaneChange& change) {
    switch (change.kind) {
        case Kind::hit:
            return glass.hit(change.hit);
        case Kind::shatter:
            return glass.shatter(change.hit);
        case Kind::blast: {
            Result<GlassBreak> result = glass.hit(change.hit);
            if (result) throw_shards(*result, change);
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

}  // namespace sunder
