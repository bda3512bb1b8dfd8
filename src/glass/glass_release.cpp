// Which shards leave after a hit, and what is left.
#include "glass/curved/curved_builder.h"
#include "glass/glass_state.h"
#include "glass/launch.h"

namespace sunder {

bool GlassState::comes_down(std::uint32_t island) const {
    return !def.framed || def.kind == GlassKind::tempered ||
           (def.kind == GlassKind::laminated && damage[island] >= def.laminate_limit * island_shard(island).area);
}

bool GlassState::is_brought_down(std::uint32_t shard, const GlassHitState& blow) const {
    const std::uint32_t island = sheet.island_of(shard);
    if (blow.struck(island) && comes_down(island)) return true;
    if (!sheet.surface) return false;
    const GlassSurface::Island& own = sheet.surface->islands[island];
    const bool bursts = def.kind != GlassKind::laminated;
    if (blow.struck(own.carrier)) return bursts || comes_down(own.carrier);
    return bursts && own.is_vessel && blow.struck(island) && !sheet.stands(shard);
}

bool GlassState::is_knocked_out(std::uint32_t shard, GlassHitState& blow) const {
    const double ragged = def.kind == GlassKind::laminated ? 1 : blow.random.between(0.6, 1.3);
    if (glm::distance(sheet.shards[shard].place(), blow.point) < ragged * blow.zones.knocked_out &&
        !(def.framed && sheet.is_gripped(shard))) {
        return true;
    }
    const double reach = 0.9 * blow.hit.radius + sheet.map.clearance;
    return !index.is_beyond(shard, blow.point, reach) && sheet.distance_to(shard, blow.point) <= reach;
}

Piece GlassState::piece(std::uint32_t shard, ShardBuilder& solids) const {
    return sheet.surface ? curved_piece(sheet, def, shard)
                         : solids.piece(sheet.first_cells[shard], sheet.shards[shard]);
}

void GlassState::release(std::uint32_t shard, bool burst, ShardBuilder& solids, GlassBreak& result) {
    sheet.set_loose(shard);
    result.released.push_back({.id = shard, .piece = piece(shard, solids), .burst = burst});
}

GlassBreak GlassState::start_break(const GlassHitState& blow) const {
    GlassBreak result{.touched = true,
                      .point = Vec2(blow.point),
                      .radial_cracks = blow.radials,
                      .z = static_cast<float>(blow.point.z),
                      .normal = Vec3(blow.normal)};
    for (std::uint32_t id = blow.first_new; id < sheet.shard_count(); ++id) {
        const Shard& shard = sheet.shards[id];
        if (shard.state != ShardState::dust) continue;
        result.dust.push_back({.id = id,
                               .center = Vec3(shard.place()),
                               .area = static_cast<float>(shard.area),
                               .mass = static_cast<float>(shard.area * def.thickness * def.density)});
    }
    result.released.reserve(sheet.shard_count() - blow.first_new);
    return result;
}

GlassBreak GlassState::finish(GlassHitState& blow, bool everything) {
    GlassBreak result = start_break(blow);
    ShardBuilder solids = builder();
    for (std::uint32_t shard = 0; shard < sheet.shard_count(); ++shard) {
        if (!sheet.is_held(shard)) continue;
        const bool burst = blow.struck(sheet.island_of(shard)) && is_knocked_out(shard, blow);
        if (burst || everything || is_brought_down(shard, blow)) release(shard, burst, solids, result);
    }
    settle(def.kind != GlassKind::laminated, solids, result);
    launch(result, def, blow.hit, blow.zones.knocked_out + sheet.map.clearance, blow.random);
    return result;
}

void GlassState::settle(bool shed_weak, ShardBuilder& solids, GlassBreak& result) {
    for (const std::uint32_t shard : support.release_unsupported(sheet, shed_weak))
        release(shard, false, solids, result);
    if (makes_remainder)
        result.remainder = sheet.origins.size() < 2 ? remainder(solids) : held_solids.remainder(sheet, def, solids);
    result.remainder.area = sheet.held_area();
}

GlassRemainder GlassState::remainder(ShardBuilder& solids) const {
    std::vector<std::uint32_t> first_cells;
    for (std::uint32_t shard = 0; shard < sheet.shard_count(); ++shard) {
        if (sheet.is_held(shard)) first_cells.push_back(sheet.first_cells[shard]);
    }
    GlassRemainder held = sheet.surface ? curved_remainder(first_cells) : solids.remainder(first_cells);
    held.area = sheet.held_area();
    return held;
}

GlassRemainder GlassState::curved_remainder(std::span<const std::uint32_t> first_cells) const {
    GlassRemainder held;
    if (def.meshes) held.mesh = is_whole() ? unbroken_mesh() : curved_mesh(sheet, first_cells, DVec3(0));
    for (const std::uint32_t cell : first_cells)
        add_curved_hulls(sheet, def, sheet.map.cells[cell].shard, false, held.hulls);
    return held;
}

Mesh GlassState::unbroken_mesh() const {
    return sheet.surface ? sheet.surface->modelled : builder().mesh(sheet.first_cells, DVec2(0));
}

bool GlassState::is_whole() const {
    return sheet.origins.empty() && std::ranges::count(sheet.shards, ShardState::loose, &Shard::state) == 0;
}

}  // namespace sunder
