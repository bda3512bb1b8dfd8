#include "sunder/glass/glass.h"

#include "core/archive.h"
#include "core/errors.h"
#include "glass/curved/curved_builder.h"
#include "glass/curved/curved_sheet.h"
#include "glass/curved/imprint.h"
#include "glass/launch.h"
#include "glass/patterns.h"
#include "glass/plane_geometry.h"
#include "glass/sheet.h"
#include "sunder/core/limits.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace sunder {
namespace {

constexpr Format glass_format{"saved glass", {'S', 'G', 'L', 'S'}, 1};

constexpr double max_clumps = 700;

/// Cracked laminate hangs together in mats of at least this area, in m².
constexpr double laminate_mat_area = 0.004;

/// How many shards, beside the one that it strikes, a broad projectile can crack.
constexpr std::size_t max_grazed = 32;

/// One hit, while it is worked out.
struct Blow {
    GlassHit hit;
    Random random;
    DVec3 point{0};
    DVec3 normal{0, 0, 1};
    HitZones zones;
    std::uint32_t first_new = 0;  ///< The first shard that it made.
    std::uint32_t radials = 0;
    std::vector<std::uint32_t> islands;  ///< Those that it cracked.

    bool struck(std::uint32_t island) const { return std::ranges::find(islands, island) != islands.end(); }
};

}  // namespace

struct Glass::State {
    GlassDef def;
    GlassSheet sheet;
    std::vector<double> damage;  ///< For each island, the energy of all hits.
    std::uint32_t first_seed = 0;

    Status check(const GlassHit& hit) const {
        SUNDER_TRY(validate(hit));
        if (sheet.map.cells.size() < limits::pieces) return {};
        return fail(ErrorCode::limit_exceeded, "the pane has ", limits::pieces, " shards already");
    }

    Status check_shard(std::uint32_t id) const {
        if (id < sheet.shard_count() && sheet.shards[id].state != ShardState::broken) return {};
        return fail(ErrorCode::stale_id, "the pane has no shard ", id, id < sheet.shard_count() ? " any more" : "");
    }

    /// A point past the outline moves to the nearest point on it. One in a hole stays there.
    DVec3 clamp_to_frame(const DVec3& place) const {
        if (sheet.surface) return sheet.surface->nearest(place).point;
        const DVec2 point(place);
        const CrackMap& map = sheet.map;
        bool inside = false;
        DVec2 nearest(std::numeric_limits<double>::infinity());
        for (std::uint32_t edge = 0; edge < map.edges.size(); edge += 2) {
            if (map.edges[edge].kind != EdgeKind::frame) continue;
            inside ^= flat::passes_right_of(point, map.start(edge), map.end(edge));
            const DVec2 candidate = flat::nearest_on_segment(point, map.start(edge), map.end(edge));
            if (length_squared(candidate - point) < length_squared(nearest - point)) nearest = candidate;
        }
        return {inside ? point : nearest, 0};
    }

    /// The held shards within `radius` of a point, nearest first.
    std::vector<std::pair<double, std::uint32_t>> held_near(const DVec3& point, double radius) const {
        std::vector<std::pair<double, std::uint32_t>> found;
        for (std::uint32_t shard = 0; shard < sheet.shard_count(); ++shard) {
            if (!sheet.is_held(shard)) continue;
            const double distance = sheet.distance_to(shard, point);
            if (distance <= radius + sheet.map.clearance) found.emplace_back(distance, shard);
        }
        std::ranges::sort(found);
        return found;
    }

    const Shard& island_shard(std::uint32_t island) const { return sheet.shards[sheet.first_shard_of(island)]; }

    Blow start_blow(const GlassHit& hit, std::uint32_t shard, const DVec3& aim) {
        Blow blow{.hit = hit, .random = Random(hit.seed, sheet.origins.size()), .first_new = sheet.shard_count()};
        blow.point = sheet.point_inside(shard, aim);
        if (sheet.surface) blow.normal = nearest_in_shard(sheet, shard, aim).normal;
        blow.zones = zones_of(def, hit, island_shard(sheet.island_of(shard)).area, sheet.reach_from(shard, blow.point));
        if (sheet.origins.empty()) first_seed = hit.seed;
        sheet.origins.push_back(blow.point);
        return blow;
    }

    /// Calls `pattern(cracker, origin)`, and makes shards of the result.
    template <class Pattern>
    void crack_shard(std::uint32_t shard, const DVec3& point, const Blow& blow, Pattern pattern) {
        const auto hit = static_cast<std::uint32_t>(sheet.origins.size() - 1);
        const double reach = sheet.reach_from(shard, point);
        if (sheet.surface) {
            Imprint imprint(sheet.map, sheet.first_cells[shard], nearest_in_shard(sheet, shard, point), reach);
            CrackMap drawing = imprint.blank();
            Cracker cracker(drawing, 0, hit);
            pattern(cracker,
                    CrackOrigin{DVec2(0), reach, flat::angle_of(imprint.chart()(sheet.shards[shard].place()))});
            imprint.press(drawing, hit);
        } else {
            Cracker cracker(sheet.map, sheet.first_cells[shard], hit);
            pattern(cracker,
                    CrackOrigin{DVec2(point), reach, flat::angle_of(sheet.shards[shard].center - DVec2(point))});
        }
        regroup(sheet, shard,
                {.origin = blow.point,
                 .min_area = def.min_area,
                 .makes_dust = def.kind != GlassKind::web,
                 .dust_radius = blow.zones.crushed * (def.kind == GlassKind::laminated ? 1 : 2),
                 .hole_radius = blow.zones.knocked_out,
                 .outer_area = def.kind == GlassKind::laminated ? laminate_mat_area : 0});
    }

    std::uint32_t run_pattern(Cracker& cracker, const CrackOrigin& origin, double area, Blow& blow) const {
        if (def.kind == GlassKind::web) return crack_web(cracker, origin, def.web, blow.random);
        if (def.kind != GlassKind::tempered) {
            return crack_star(cracker, origin, star_of(def.kind, blow.hit, blow.zones), blow.random);
        }
        const double clump_area = std::max<double>(def.clump_area, area / max_clumps);
        return crack_clumps(cracker, origin, clump_area, def.dice_size, blow.random);
    }

    /// Runs the whole pattern through a shard, from its point nearest to `aim`. Gives the number of radial cracks.
    std::uint32_t strike(std::uint32_t shard, const DVec3& aim, Blow& blow) {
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

    /// Nothing if the projectile touches no glass.
    std::optional<Blow> crack(const GlassHit& hit) {
        const DVec3 aim = clamp_to_frame(DVec3(hit.place()));
        const auto touched = held_near(aim, hit.radius);
        if (touched.empty()) return std::nullopt;
        Blow blow = start_blow(hit, touched[0].second, aim);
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

    /// Cracks, from their middles, the islands that are whole.
    void crack_the_rest(Blow& blow) {
        for (std::uint32_t island = 0; island < sheet.island_count(); ++island) {
            const std::uint32_t shard = sheet.first_shard_of(island);
            if (sheet.is_held(shard)) strike(shard, sheet.shards[shard].place(), blow);
        }
    }

    /// Breaks the end off a large shard that reaches into the projectile's way.
    void graze(std::uint32_t shard, const DVec3& aim, Blow& blow) {
        const double radius = std::max<double>(blow.hit.radius, blow.zones.crushed);
        if (sheet.shards[shard].area < std::min(4 * radius * radius, 0.05)) return;
        const StarPattern star{.radials = 5, .first_ring = radius, .whole_rings = 2 * radius, .partial_rings = radius};
        crack_shard(shard, sheet.point_inside(shard, aim), blow, [&](Cracker& cracker, const CrackOrigin& origin) {
            crack_star(cracker, origin, star, blow.random);
        });
    }

    bool comes_down(std::uint32_t island) const {
        return !def.framed || def.kind == GlassKind::tempered ||
               (def.kind == GlassKind::laminated && damage[island] >= def.laminate_limit * island_shard(island).area);
    }

    /// Whether a shard falls with its whole island, or with the vessel that it is part of. No frame holds the walls of
    /// that together, so only its foot is left.
    bool is_brought_down(std::uint32_t shard, const Blow& blow) const {
        const std::uint32_t island = sheet.island_of(shard);
        if (blow.struck(island) && comes_down(island)) return true;
        if (!sheet.surface) return false;
        const GlassSurface::Island& own = sheet.surface->islands[island];
        const bool bursts = def.kind != GlassKind::laminated;
        if (blow.struck(own.carrier)) return bursts || comes_down(own.carrier);
        return bursts && own.is_vessel && blow.struck(island) && !sheet.stands(shard);
    }

    bool is_knocked_out(std::uint32_t shard, Blow& blow) const {
        const double ragged = def.kind == GlassKind::laminated ? 1 : blow.random.between(0.6, 1.3);
        if (glm::distance(sheet.shards[shard].place(), blow.point) < ragged * blow.zones.knocked_out &&
            !(def.framed && sheet.is_gripped(shard))) {
            return true;
        }
        return sheet.distance_to(shard, blow.point) <= 0.9 * blow.hit.radius + sheet.map.clearance;
    }

    ShardBuilder builder() const { return {sheet.map, def, sheet.bounds}; }

    Piece piece(std::uint32_t shard, ShardBuilder& solids) const {
        return sheet.surface ? curved_piece(sheet, def, shard)
                             : solids.piece(sheet.first_cells[shard], sheet.shards[shard]);
    }

    void release(std::uint32_t shard, bool burst, ShardBuilder& solids, GlassBreak& result) {
        sheet.shards[shard].state = ShardState::loose;
        result.released.push_back({.id = shard, .piece = piece(shard, solids), .burst = burst});
    }

    /// A break that lists the dust of a blow, but no shards yet.
    GlassBreak start_break(const Blow& blow) const {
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

    /// Releases what a blow knocks out or leaves without support, or else everything.
    GlassBreak finish(Blow& blow, bool everything) {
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

    void settle(bool shed_weak, ShardBuilder& solids, GlassBreak& result) {
        for (const std::uint32_t shard : release_unsupported(sheet, shed_weak)) release(shard, false, solids, result);
        result.remainder = remainder(solids);
    }

    GlassRemainder remainder(ShardBuilder& solids) const {
        std::vector<std::uint32_t> first_cells;
        for (std::uint32_t shard = 0; shard < sheet.shard_count(); ++shard) {
            if (sheet.is_held(shard)) first_cells.push_back(sheet.first_cells[shard]);
        }
        GlassRemainder held = sheet.surface ? curved_remainder(first_cells) : solids.remainder(first_cells);
        held.area = sheet.held_area();
        return held;
    }

    GlassRemainder curved_remainder(std::span<const std::uint32_t> first_cells) const {
        GlassRemainder held;
        if (def.meshes) held.mesh = is_whole() ? sheet.surface->modelled : curved_mesh(sheet, first_cells, DVec3(0));
        for (const std::uint32_t cell : first_cells)
            add_curved_hulls(sheet, def, sheet.map.cells[cell].shard, false, held.hulls);
        return held;
    }

    bool is_whole() const {
        return sheet.origins.empty() && std::ranges::count(sheet.shards, ShardState::loose, &Shard::state) == 0;
    }
};

Glass::Glass(std::unique_ptr<State> state) : state_(std::move(state)) {}
Glass::Glass(Glass&&) noexcept = default;
Glass& Glass::operator=(Glass&&) noexcept = default;
Glass::~Glass() = default;

Result<Glass> Glass::create(const GlassDef& def) {
    SUNDER_TRY(validate(def));
    Result<GlassSheet> sheet = GlassSheet::create(def);
    SUNDER_TRY(sheet);
    auto state = std::make_unique<State>(State{def, *std::move(sheet)});
    state->damage.resize(state->sheet.island_count());
    if (def.surface) state->def.thickness = static_cast<float>(state->sheet.surface->thickness);
    return Glass(std::move(state));
}

Status transfer_cracks(Archive& archive, Glass& glass) {
    Glass::State& state = *glass.state_;
    const GlassSheet& sheet = state.sheet;
    PaneBounds bounds = sheet.bounds;
    double area = sheet.area;
    archive(bounds.min, bounds.max, area);
    const double shift = glm::distance(bounds.min, sheet.bounds.min) + glm::distance(bounds.max, sheet.bounds.max);
    if (archive.ok() && !archive.require(shift <= sheet.map.clearance && std::abs(area - sheet.area) <= 1e-6 * area)) {
        return fail(ErrorCode::bad_data, "the saved cracks are for another asset: a pane of another outline");
    }
    archive(state.sheet);
    for (double& damage : state.damage) {
        archive(damage);
        archive.require(damage >= 0);
    }
    archive(state.first_seed);
    return archive.ok() ? Status() : fail(ErrorCode::bad_data, "the saved cracks are damaged");
}

std::vector<std::byte> Glass::save() const {
    Archive archive;
    Glass copy(std::make_unique<State>(*state_));
    return transfer_cracks(archive, copy) ? archive.seal(glass_format) : std::vector<std::byte>();
}

Result<Glass> Glass::load(const GlassDef& def, std::span<const std::byte> bytes) {
    Result<Archive> archive = Archive::open(glass_format, bytes);
    SUNDER_TRY(archive);
    Result<Glass> glass = create(def);
    SUNDER_TRY(glass);
    SUNDER_TRY(transfer_cracks(*archive, *glass));
    if (!archive->at_end()) return fail(ErrorCode::bad_data, "the saved glass has bytes after its end");
    return glass;
}

Result<GlassBreak> Glass::hit(const GlassHit& hit) {
    SUNDER_TRY(state_->check(hit));
    std::optional<Blow> blow = state_->crack(hit);
    return blow ? state_->finish(*blow, false) : GlassBreak{};
}

Result<GlassBreak> Glass::shatter(const GlassHit& hit) {
    SUNDER_TRY(state_->check(hit));
    std::optional<Blow> blow = state_->crack(hit);
    if (!blow) return let_go();
    state_->crack_the_rest(*blow);
    return state_->finish(*blow, true);
}

Result<GlassBreak> Glass::crack(const GlassHit& hit) {
    SUNDER_TRY(state_->check(hit));
    const std::optional<Blow> blow = state_->crack(hit);
    return blow ? state_->start_break(*blow) : GlassBreak{};
}

Result<GlassBreak> Glass::break_shard(std::uint32_t id, const GlassHit& hit) {
    State& state = *state_;
    SUNDER_TRY(state.check(hit));
    SUNDER_TRY(state.check_shard(id));
    if (state.sheet.shards[id].state != ShardState::loose) return invalid("shard ", id, " is not loose");

    Blow blow = state.start_blow(hit, id, DVec3(hit.place()));
    // Cracks from the very tip of a shard would only chip it, so they start further in.
    const Shard shard = state.sheet.shards[id];
    state.sheet.origins.back() = blow.point = state.sheet.point_inside(id, glm::mix(blow.point, shard.place(), 0.7));
    blow.zones = {};
    const double size = std::sqrt(shard.area);
    const StarPattern star{
        .radials = 3 + blow.random.below(3), .first_ring = size, .ring_ratio = 2, .partial_rings = size, .wander = 0};
    state.crack_shard(id, blow.point, blow, [&](Cracker& cracker, CrackOrigin origin) {
        origin.aim = blow.random.between(0.0, 2 * pi);
        blow.radials = crack_star(cracker, origin, star, blow.random);
    });

    GlassBreak result = state.start_break(blow);
    ShardBuilder solids = state.builder();
    for (std::uint32_t part = blow.first_new; part < state.sheet.shard_count(); ++part) {
        if (state.sheet.shards[part].state == ShardState::loose) state.release(part, true, solids, result);
    }
    scatter(result, state.def, hit);
    return result;
}

GlassBreak Glass::let_go() {
    GlassBreak result;
    ShardBuilder solids = state_->builder();
    for (std::uint32_t shard = 0; shard < state_->sheet.shard_count(); ++shard) {
        if (state_->sheet.is_held(shard)) state_->release(shard, false, solids, result);
    }
    result.touched = !result.released.empty();
    return result;
}

Result<GlassBreak> Glass::take_out(std::span<const std::uint32_t> ids) {
    State& state = *state_;
    for (const std::uint32_t id : ids) {
        SUNDER_TRY(state.check_shard(id));
        if (!state.sheet.is_held(id)) return invalid("shard ", id, " is not in the pane any more");
    }
    GlassBreak result{.touched = !ids.empty()};
    if (!result.touched) return result;
    ShardBuilder solids = state.builder();
    for (const std::uint32_t id : ids) {
        if (state.sheet.is_held(id)) state.release(id, true, solids, result);
    }
    state.settle(false, solids, result);
    return result;
}

const GlassDef& Glass::def() const {
    return state_->def;
}

bool Glass::has_modelled_thickness() const {
    return state_->sheet.surface && state_->sheet.surface->is_walled;
}

bool Glass::is_whole() const {
    return state_->is_whole();
}

Aabb Glass::bounds() const {
    return state_->sheet.box;
}

double Glass::area() const {
    return state_->sheet.area;
}

double Glass::held_area() const {
    return state_->sheet.held_area();
}

std::span<const Shard> Glass::shards() const {
    return state_->sheet.shards;
}

std::uint32_t Glass::shard_at(const Vec2& point, float z) const {
    const GlassSheet& sheet = state_->sheet;
    std::pair nearest(std::numeric_limits<double>::infinity(), sheet.shard_count() - 1);
    for (std::uint32_t shard = 0; shard < sheet.shard_count() && nearest.first > 0; ++shard) {
        if (sheet.shards[shard].state == ShardState::broken) continue;
        nearest = std::min(nearest, {sheet.distance_to(shard, DVec3(point, z)), shard});
    }
    return nearest.second;
}

GlassPlace Glass::nearest(const Vec3& point) const {
    const GlassSheet& sheet = state_->sheet;
    GlassPlace found{.point = Vec3(Vec2(glm::clamp(point, sheet.box.min, sheet.box.max)), 0), .bounds = sheet.box};
    std::uint32_t island = 0;
    if (sheet.surface) {
        const GlassSurface::Place place = sheet.surface->nearest(DVec3(point));
        island = sheet.surface->island_of[place.face];
        found = {Vec3(place.point), Vec3(place.normal), sheet.surface->islands[island].box};
    }
    found.cracked = state_->island_shard(island).state == ShardState::broken;
    return found;
}

Result<Polygon> Glass::outline(std::uint32_t id) const {
    if (state_->sheet.surface) return invalid("the shards of a pane with a surface have no flat outlines");
    SUNDER_TRY(state_->check_shard(id));
    return state_->sheet.map.outline(state_->sheet.first_cells[id]);
}

Result<Piece> Glass::piece(std::uint32_t id) const {
    SUNDER_TRY(state_->check_shard(id));
    ShardBuilder solids = state_->builder();
    return state_->piece(id, solids);
}

std::vector<Bond> Glass::bonds() const {
    return find_bonds(state_->sheet, state_->def.thickness);
}

GlassRemainder Glass::remainder() const {
    ShardBuilder solids = state_->builder();
    return state_->remainder(solids);
}

std::vector<Crack> Glass::cracks() const {
    return list_cracks(state_->sheet, state_->def.phases.crack_speed);
}

std::vector<Crack> Glass::dice_cracks() const {
    const GlassSheet& sheet = state_->sheet;
    if (def().kind != GlassKind::tempered || sheet.origins.empty()) return {};
    return (sheet.surface ? list_curved_dice : list_dice_cracks)(sheet, def(), state_->first_seed);
}

}  // namespace sunder
