#include "sunder/glass/glass.h"

#include "core/archive.h"
#include "core/errors.h"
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
    DVec2 point{0};
    HitZones zones;
    std::uint32_t first_new = 0;  ///< The first shard that it made.
    std::uint32_t radials = 0;
};

}  // namespace

struct Glass::State {
    GlassDef def;
    GlassSheet sheet;
    double damage = 0;  ///< The energy of all hits.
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
    DVec2 clamp_to_frame(const DVec2& point) const {
        const CrackMap& map = sheet.map;
        bool inside = false;
        DVec2 nearest(std::numeric_limits<double>::infinity());
        for (std::uint32_t edge = 0; edge < map.edges.size(); edge += 2) {
            if (map.edges[edge].kind != EdgeKind::frame) continue;
            inside ^= flat::passes_right_of(point, map.start(edge), map.end(edge));
            const DVec2 candidate = flat::nearest_on_segment(point, map.start(edge), map.end(edge));
            if (length_squared(candidate - point) < length_squared(nearest - point)) nearest = candidate;
        }
        return inside ? point : nearest;
    }

    /// The held shards within `radius` of a point, nearest first.
    std::vector<std::pair<double, std::uint32_t>> held_near(const DVec2& point, double radius) const {
        std::vector<std::pair<double, std::uint32_t>> found;
        for (std::uint32_t shard = 0; shard < sheet.shard_count(); ++shard) {
            if (!sheet.is_held(shard)) continue;
            const double distance = sheet.distance_to(shard, point);
            if (distance <= radius + sheet.map.clearance) found.emplace_back(distance, shard);
        }
        std::ranges::sort(found);
        return found;
    }

    Blow start_blow(const GlassHit& hit, std::uint32_t shard, const DVec2& aim) {
        Blow blow{.hit = hit, .random = Random(hit.seed, sheet.origins.size()), .first_new = sheet.shard_count()};
        blow.point = sheet.point_inside(shard, aim);
        blow.zones = zones_of(def, hit, sheet.area, sheet.reach_from(blow.point));
        if (sheet.origins.empty()) first_seed = hit.seed;
        sheet.origins.push_back(blow.point);
        return blow;
    }

    /// Calls `pattern(cracker, origin)`, and makes shards of the result.
    template <class Pattern>
    void crack_shard(std::uint32_t shard, const DVec2& point, const Blow& blow, Pattern pattern) {
        Cracker cracker(sheet.map, sheet.first_cells[shard], static_cast<std::uint32_t>(sheet.origins.size() - 1));
        pattern(cracker,
                CrackOrigin{point, sheet.reach_from(point), flat::angle_of(sheet.shards[shard].center - point)});
        regroup(sheet, shard,
                {.origin = blow.point,
                 .min_area = def.min_area,
                 .makes_dust = def.kind != GlassKind::web,
                 .dust_radius = blow.zones.crushed * (def.kind == GlassKind::laminated ? 1 : 2),
                 .hole_radius = blow.zones.knocked_out,
                 .outer_area = def.kind == GlassKind::laminated ? laminate_mat_area : 0});
    }

    std::uint32_t run_pattern(Cracker& cracker, const CrackOrigin& origin, Blow& blow) const {
        if (def.kind == GlassKind::web) return crack_web(cracker, origin, def.web, blow.random);
        if (def.kind != GlassKind::tempered) {
            return crack_star(cracker, origin, star_of(def.kind, blow.hit, blow.zones), blow.random);
        }
        const double clump_area = std::max<double>(def.clump_area, sheet.area / max_clumps);
        return crack_clumps(cracker, origin, clump_area, def.dice_size, blow.random);
    }

    /// Nothing if the projectile touches no glass.
    std::optional<Blow> crack(const GlassHit& hit) {
        const DVec2 aim = clamp_to_frame(hit.point);
        const auto touched = held_near(aim, hit.radius);
        if (touched.empty()) return std::nullopt;
        const std::uint32_t struck = touched[0].second;
        Blow blow = start_blow(hit, struck, aim);
        damage += energy_of(hit);

        crack_shard(struck, blow.point, blow, [&](Cracker& cracker, const CrackOrigin& origin) {
            blow.radials = run_pattern(cracker, origin, blow);
        });
        for (std::size_t i = 1; i < std::min(touched.size(), max_grazed); ++i) graze(touched[i].second, aim, blow);
        return blow;
    }

    /// Breaks the end off a large shard that reaches into the projectile's way.
    void graze(std::uint32_t shard, const DVec2& aim, Blow& blow) {
        const double radius = std::max<double>(blow.hit.radius, blow.zones.crushed);
        if (sheet.shards[shard].area < std::min(4 * radius * radius, 0.05)) return;
        const StarPattern star{.radials = 5, .first_ring = radius, .whole_rings = 2 * radius, .partial_rings = radius};
        crack_shard(shard, sheet.point_inside(shard, aim), blow, [&](Cracker& cracker, const CrackOrigin& origin) {
            crack_star(cracker, origin, star, blow.random);
        });
    }

    bool comes_down() const {
        return !def.framed || def.kind == GlassKind::tempered ||
               (def.kind == GlassKind::laminated && damage >= def.laminate_limit * sheet.area);
    }

    bool touches_frame(std::uint32_t shard) const {
        bool touches = false;
        sheet.map.for_border_of(sheet.first_cells[shard], [&](std::uint32_t edge) {
            touches = touches || sheet.map.edges[edge].kind == EdgeKind::frame;
        });
        return touches;
    }

    bool is_knocked_out(std::uint32_t shard, Blow& blow) const {
        const double ragged = def.kind == GlassKind::laminated ? 1 : blow.random.between(0.6, 1.3);
        if (glm::distance(sheet.shards[shard].center, blow.point) < ragged * blow.zones.knocked_out &&
            !(def.framed && touches_frame(shard))) {
            return true;
        }
        return sheet.distance_to(shard, blow.point) <= 0.9 * blow.hit.radius + sheet.map.clearance;
    }

    ShardBuilder builder() const { return {sheet.map, def, sheet.bounds}; }

    void release(std::uint32_t shard, bool burst, ShardBuilder& solids, GlassBreak& result) {
        sheet.shards[shard].state = ShardState::loose;
        result.released.push_back(
            {.id = shard, .piece = solids.piece(sheet.first_cells[shard], sheet.shards[shard]), .burst = burst});
    }

    /// A break that lists the dust of a blow, but no shards yet.
    GlassBreak start_break(const Blow& blow) const {
        GlassBreak result{.touched = true, .point = Vec2(blow.point), .radial_cracks = blow.radials};
        for (std::uint32_t id = blow.first_new; id < sheet.shard_count(); ++id) {
            const Shard& shard = sheet.shards[id];
            if (shard.state != ShardState::dust) continue;
            result.dust.push_back({.id = id,
                                   .center = Vec3(shard.center, 0),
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
            const bool burst = is_knocked_out(shard, blow);
            if (burst || everything) release(shard, burst, solids, result);
        }
        if (!everything) settle(def.kind != GlassKind::laminated, solids, result);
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
        GlassRemainder held = solids.remainder(first_cells);
        held.area = sheet.held_area();
        return held;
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
    return Glass(std::make_unique<State>(State{def, *std::move(sheet)}));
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
    archive(state.sheet, state.damage, state.first_seed);
    return archive.require(state.damage >= 0) ? Status() : fail(ErrorCode::bad_data, "the saved cracks are damaged");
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
    return blow ? state_->finish(*blow, state_->comes_down()) : GlassBreak{};
}

Result<GlassBreak> Glass::shatter(const GlassHit& hit) {
    SUNDER_TRY(state_->check(hit));
    std::optional<Blow> blow = state_->crack(hit);
    return blow ? state_->finish(*blow, true) : let_go();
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

    Blow blow = state.start_blow(hit, id, hit.point);
    // Cracks from the very tip of a shard would only chip it, so they start further in.
    const Shard shard = state.sheet.shards[id];
    state.sheet.origins.back() = blow.point = state.sheet.point_inside(id, glm::mix(blow.point, shard.center, 0.7));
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

double Glass::area() const {
    return state_->sheet.area;
}

double Glass::held_area() const {
    return state_->sheet.held_area();
}

std::span<const Shard> Glass::shards() const {
    return state_->sheet.shards;
}

std::uint32_t Glass::shard_at(const Vec2& point) const {
    const GlassSheet& sheet = state_->sheet;
    std::pair nearest(std::numeric_limits<double>::infinity(), sheet.shard_count() - 1);
    for (std::uint32_t shard = 0; shard < sheet.shard_count() && nearest.first > 0; ++shard) {
        if (sheet.shards[shard].state == ShardState::broken) continue;
        nearest = std::min(nearest, {sheet.distance_to(shard, point), shard});
    }
    return nearest.second;
}

Result<Polygon> Glass::outline(std::uint32_t id) const {
    SUNDER_TRY(state_->check_shard(id));
    return state_->sheet.map.outline(state_->sheet.first_cells[id]);
}

Result<Piece> Glass::piece(std::uint32_t id) const {
    SUNDER_TRY(state_->check_shard(id));
    return state_->builder().piece(state_->sheet.first_cells[id], state_->sheet.shards[id]);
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
    return list_dice_cracks(state_->sheet, state_->def, state_->first_seed);
}

}  // namespace sunder
