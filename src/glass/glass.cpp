#include "sunder/glass/glass.h"

#include "core/archive.h"
#include "core/errors.h"
#include "glass/curved/curved_sheet.h"
#include "glass/glass_state.h"
#include "glass/launch.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace sunder {
namespace {

constexpr Format glass_format{"saved glass", {'S', 'G', 'L', 'S'}, 1};

}  // namespace

struct Glass::State : GlassState {};

Glass::Glass(std::unique_ptr<State> state) : state_(std::move(state)) {}
Glass::Glass(Glass&&) noexcept = default;
Glass& Glass::operator=(Glass&&) noexcept = default;
Glass::~Glass() = default;

Result<Glass> Glass::create(const GlassDef& def) {
    SUNDER_TRY(validate(def));
    Result<GlassSheet> sheet = GlassSheet::create(def);
    SUNDER_TRY(sheet);
    auto state = std::make_unique<State>(State{{def, *std::move(sheet)}});
    state->damage.resize(state->sheet.island_count());
    if (def.surface) state->def.thickness = static_cast<float>(state->sheet.surface->thickness);
    return Glass(std::move(state));
}

GlassState& state_of(Glass& glass) {
    return *glass.state_;
}

const GlassState& state_of(const Glass& glass) {
    return *glass.state_;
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
    return state_->take_hit(hit, 0);
}

Result<GlassBreak> Glass::shatter(const GlassHit& hit) {
    SUNDER_TRY(state_->check(hit));
    std::optional<GlassHitState> blow = state_->crack(hit);
    if (!blow) return let_go();
    state_->crack_the_rest(*blow);
    return state_->finish(*blow, true);
}

Result<GlassBreak> Glass::crack(const GlassHit& hit) {
    SUNDER_TRY(state_->check(hit));
    const std::optional<GlassHitState> blow = state_->crack(hit);
    return blow ? state_->start_break(*blow) : GlassBreak{};
}

Result<GlassBreak> Glass::break_shard(std::uint32_t id, const GlassHit& hit) {
    State& state = *state_;
    SUNDER_TRY(state.check(hit));
    SUNDER_TRY(state.check_shard(id));
    if (state.sheet.shards[id].state != ShardState::loose) return invalid("shard ", id, " is not loose");

    GlassHitState blow = state.start_blow(hit, id, DVec3(hit.place()));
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
