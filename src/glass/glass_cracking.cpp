// Which shards a hit reaches, and the cracks that it runs through them.
#include "core/errors.h"
#include "glass/curved/crack_projector.h"
#include "glass/curved/curved_sheet.h"
#include "glass/glass_state.h"
#include "glass/plane_geometry.h"
#include "sunder/core/limits.h"

#include <limits>

namespace sunder {
namespace {

constexpr double max_clumps = 700;

/// Cracked laminate hangs together in mats of at least this area, in m².
constexpr double laminate_mat_area = 0.004;

/// How many shards, beside the one that it strikes, a broad projectile can crack.
constexpr std::size_t max_grazed = 32;

}  // namespace

Status GlassState::check(const GlassHit& hit) const {
    SUNDER_TRY(validate(hit));
    if (sheet.map.cells.size() < limits::pieces) return {};
    return fail(ErrorCode::limit_exceeded, "the pane has ", limits::pieces, " shards already");
}

Status GlassState::check_shard(std::uint32_t id) const {
    if (id < sheet.shard_count() && sheet.shards[id].state != ShardState::broken) return {};
    return fail(ErrorCode::stale_id, "the pane has no shard ", id, id < sheet.shard_count() ? " any more" : "");
}

DVec3 GlassState::clamp_to_frame(const DVec3& place) const {
    if (sheet.surface) return sheet.surface->nearest(place).point;
    const DVec2 point(place);
    const CrackMap& map = sheet.map;
    bool inside = false;
    DVec2 nearest(std::numeric_limits<double>::infinity());
    for (const std::uint32_t edge : index.frame_edges()) {
        inside ^= flat::passes_right_of(point, map.start(edge), map.end(edge));
        const DVec2 candidate = flat::nearest_on_segment(point, map.start(edge), map.end(edge));
        if (length_squared(candidate - point) < length_squared(nearest - point)) nearest = candidate;
    }
    return {inside ? point : nearest, 0};
}

std::vector<std::pair<double, std::uint32_t>> GlassState::held_near(const DVec3& point, double radius) const {
    std::vector<std::pair<double, std::uint32_t>> found;
    for (std::uint32_t shard = 0; shard < sheet.shard_count(); ++shard) {
        if (!sheet.is_held(shard) || index.is_beyond(shard, point, radius + sheet.map.clearance)) continue;
        const double distance = sheet.distance_to(shard, point);
        if (distance <= radius + sheet.map.clearance) found.emplace_back(distance, shard);
    }
    std::ranges::sort(found);
    return found;
}

GlassHitState GlassState::start_blow(const GlassHit& hit, std::uint32_t shard, const DVec3& aim) {
    GlassHitState blow{.hit = hit, .random = Random(hit.seed, sheet.origins.size()), .first_new = sheet.shard_count()};
    blow.point = sheet.point_inside(shard, aim);
    if (sheet.surface) blow.normal = nearest_in_shard(sheet, shard, aim).normal;
    blow.zones = zones_of(def, hit, island_shard(sheet.island_of(shard)).area, sheet.reach_from(shard, blow.point));
    if (sheet.origins.empty()) first_seed = hit.seed;
    sheet.origins.push_back(blow.point);
    return blow;
}

void GlassState::crack_shard(std::uint32_t shard, const DVec3& point, const GlassHitState& blow,
                             const Pattern& pattern) {
    const auto hit = static_cast<std::uint32_t>(sheet.origins.size() - 1);
    const double reach = sheet.reach_from(shard, point);
    const auto first_new_edge = static_cast<std::uint32_t>(sheet.map.edges.size());
    sheet.revise_neighbours(shard);
    if (sheet.surface) {
        CrackProjector projector(sheet.map, sheet.first_cells[shard], nearest_in_shard(sheet, shard, point), reach);
        CrackMap drawing = projector.blank();
        Cracker cracker(drawing, 0, hit);
        pattern(cracker, CrackOrigin{DVec2(0), reach, flat::angle_of(projector.chart()(sheet.shards[shard].place()))});
        projector.press(drawing, hit);
    } else {
        Cracker cracker(sheet.map, sheet.first_cells[shard], hit);
        pattern(cracker, CrackOrigin{DVec2(point), reach, flat::angle_of(sheet.shards[shard].center - DVec2(point))});
    }
    sheet.revise_along(first_new_edge);
    regroup(sheet, shard,
            {.origin = blow.point,
             .min_area = def.min_area,
             .makes_dust = def.kind != GlassKind::web,
             .dust_radius = blow.zones.crushed * (def.kind == GlassKind::laminated ? 1 : 2),
             .hole_radius = blow.zones.knocked_out,
             .outer_area = def.kind == GlassKind::laminated ? laminate_mat_area : 0});
}

std::uint32_t GlassState::run_pattern(Cracker& cracker, const CrackOrigin& origin, double area,
                                      GlassHitState& blow) const {
    if (def.kind == GlassKind::web) return crack_web(cracker, origin, def.web, blow.random);
    const double wider = std::sqrt(1 << blow.coarseness);
    if (def.kind != GlassKind::tempered) {
        StarPattern star = star_of(def.kind, blow.hit, blow.zones);
        star.radials = std::max(static_cast<std::uint32_t>(star.radials / wider), std::min(star.radials, 7U));
        star.ring_ratio += (star.ring_ratio - 1) * (wider - 1);
        return crack_star(cracker, origin, star, blow.random);
    }
    const double clump_area = std::max<double>(def.clump_area, area / max_clumps) * (1 << blow.coarseness);
    return crack_clumps(cracker, origin, clump_area, def.dice_size * std::sqrt(wider), blow.random);
}

std::uint32_t GlassState::strike(std::uint32_t shard, const DVec3& aim, GlassHitState& blow) {
    const std::uint32_t island = sheet.island_of(shard);
    const double area = island_shard(island).area;
    damage[island] += energy_of(blow.hit);
    blow.islands.push_back(island);
    std::uint32_t radials = 0;
    crack_shard(shard, sheet.point_inside(shard, aim), blow, [&](Cracker& cracker, const CrackOrigin& origin) {
        radials = run_pattern(cracker, origin, area, blow);
    });
    return radials;
}

std::optional<GlassHitState> GlassState::crack(const GlassHit& hit, std::uint8_t coarseness) {
    index.update(sheet);
    const DVec3 aim = clamp_to_frame(DVec3(hit.place()));
    const auto touched = held_near(aim, hit.radius);
    if (touched.empty()) return std::nullopt;
    GlassHitState blow = start_blow(hit, touched[0].second, aim);
    blow.coarseness = coarseness;
    blow.radials = strike(touched[0].second, aim, blow);
    for (std::size_t i = 1; i < touched.size(); ++i) {
        const std::uint32_t shard = touched[i].second;
        if (!blow.struck(sheet.island_of(shard))) {
            strike(shard, aim, blow);
        } else if (i < max_grazed) {
            graze(shard, aim, blow);
        }
    }
    return blow;
}

Result<GlassBreak> GlassState::take_hit(const GlassHit& hit, std::uint8_t coarseness) {
    SUNDER_TRY(check(hit));
    std::optional<GlassHitState> blow = crack(hit, coarseness);
    return blow ? finish(*blow, false) : GlassBreak{};
}

void GlassState::crack_the_rest(GlassHitState& blow) {
    for (std::uint32_t island = 0; island < sheet.island_count(); ++island) {
        const std::uint32_t shard = sheet.first_shard_of(island);
        if (sheet.is_held(shard)) strike(shard, sheet.shards[shard].place(), blow);
    }
}

void GlassState::graze(std::uint32_t shard, const DVec3& aim, GlassHitState& blow) {
    const double radius = std::max<double>(blow.hit.radius, blow.zones.crushed);
    if (sheet.shards[shard].area < std::min(4 * radius * radius, 0.05)) return;
    const StarPattern star{.radials = 5, .first_ring = radius, .whole_rings = 2 * radius, .partial_rings = radius};
    crack_shard(shard, sheet.point_inside(shard, aim), blow,
                [&](Cracker& cracker, const CrackOrigin& origin) { crack_star(cracker, origin, star, blow.random); });
}

}  // namespace sunder
