// A body that loses pieces keeps its id, and mostly its tree of shapes too: those that left are only switched off. So
// the cost follows the size of what broke off, and not of what stays.
#include "world/destructibles/regroup.h"

#include "asset/convergence.h"
#include "core/errors.h"
#include "core/sort_unique.h"
#include "physics/owned_bodies.h"
#include "world/debris/debris_system.h"
#include "world/destructibles/bursts.h"
#include "world/destructibles/clearance.h"
#include "world/destructibles/rubble.h"

#include <algorithm>

namespace sunder {
namespace {

/// A body with no more pieces than this is built anew whenever it changes.
constexpr std::uint32_t few_pieces = 48;

/// What has become of the pieces of one body.
struct Source {
    std::vector<std::uint32_t> islands;  ///< Those that may have to leave it.
    std::vector<std::uint32_t> vacated;  ///< Pieces whose hulls it must lose.
    std::vector<std::uint32_t> removed;
    std::vector<Push> pushes;
    bool gained_subpieces = false;
    bool uprooted = false;  ///< A footing has broken.
    std::uint32_t cracks = 0;
    std::uint32_t first_crack = 0;  ///< A bond.
};

/// A lump that is waiting for its body.
struct PendingLump {
    std::span<const std::uint32_t> pieces;
    Lump lump;
    BodyId wall;
    float passing_seconds = 0;
    bool flies = false;
    bool starts_clear = false;  ///< It cannot meet the wall in its first step.
};

class Regrouping {
public:
    Regrouping(WorldCore& core, DestructibleId id, Destructible& object, PendingDamage& hits)
        : core_(core),
          physics_(core.physics()),
          debris_(DebrisSystem::of(core)),
          id_(id),
          object_(object),
          structure_(object.structure()),
          hits_(hits),
          record_(hits.record),
          release_all_(hits.record.release_all) {}

    void run() {
        const StructureChanges& changes = structure_.update();
        note_in_record(changes);
        place_new_subpieces();
        find_sources(changes);
        ChipPicker picker(core_, object_, changes.splits.size() + sources_.size());
        for (auto& [body, source] : sources_) regroup(body, source, picker);
        remove_owned(physics_, emptied_);
        add_newborns();
        for (const std::uint32_t piece : dust_) core_.check(structure_.remove_piece(piece), id_);
        if (!dust_.empty()) structure_.update();
        record_.sort();
    }

private:
    void note_in_record(const StructureChanges& changes) {
        const auto cuts = object_.wreck->cuts().subspan(object_.cuts_recorded);
        object_.cuts_recorded += static_cast<std::uint32_t>(cuts.size());
        record_.cuts.assign(cuts.begin(), cuts.end());
        record_.bonds = changes.broken_bonds;
        record_.removed = changes.removed_pieces;
        record_.uprooted = changes.broken_footings;
        // A replica makes its cuts first, so there the subpieces of an uprooted piece would still inherit its footing.
        const auto first_subpiece = static_cast<std::uint32_t>(object_.locations.size());
        for (std::uint32_t subpiece = first_subpiece; subpiece < object_.wreck->piece_count(); ++subpiece) {
            if (!object_.def.foundations.empty() && !structure_.is_footed(subpiece))
                record_.uprooted.push_back(subpiece);
        }
        const Activation& activation = object_.def.activation;
        record_.release_all = release_all_ && (!activation.by_lost_connection || activation.floating);
    }

    /// What a lump is like follows from what else is going on, so an authority notes it for its replicas.
    bool agreed(std::vector<std::uint32_t>& noted, std::span<const std::uint32_t> pieces, bool own_choice) const {
        if (!core_.decides()) return std::ranges::binary_search(noted, std::ranges::min(pieces));
        if (own_choice) noted.push_back(std::ranges::min(pieces));
        return own_choice;
    }

    /// An event about some pieces of a body that is in `state`. There may be none.
    Event describe(EventType type, BodyId body, std::span<const std::uint32_t> pieces, const LumpMass& mass,
                   const BodyState& state) const {
        Event event{.type = type, .object = id_, .body = body};
        if (const std::optional<HitCause>& cause = hits_.cause) {
            event.other = cause->other;
            event.normal = cause->normal;
            event.speed = cause->speed;
            event.impulse = cause->impulse;
        }
        return pieces.empty() ? event : object_.describe(std::move(event), pieces, mass, state);
    }

    /// Null for a piece that no body carries.
    Source* source_of(std::uint32_t piece) {
        const BodyId body = object_.locations[piece].body;
        return body ? &sources_[body] : nullptr;
    }

    void place_new_subpieces() {
        object_.cook_subpieces();
        for (auto subpiece = static_cast<std::uint32_t>(object_.locations.size());
             subpiece < object_.wreck->piece_count(); ++subpiece) {
            const std::uint32_t parent = object_.wreck->parent_of(subpiece);
            object_.locations.push_back({object_.locations[parent].body});
            if (Source* source = source_of(subpiece)) {
                source->gained_subpieces = true;
                source->vacated.push_back(parent);
            }
        }
    }

    void review(std::uint32_t island) {
        const auto pieces = structure_.pieces_of(island);
        if (Source* source = pieces.empty() ? nullptr : source_of(pieces.front())) source->islands.push_back(island);
    }

    void find_sources(const StructureChanges& changes) {
        for (const std::uint32_t piece : changes.removed_pieces) {
            if (Source* source = source_of(piece)) source->removed.push_back(piece);
        }
        for (const std::uint32_t bond : changes.broken_bonds) {
            Source* source = source_of(structure_.graph().bond(bond).a);
            if (source != nullptr && source->cracks++ == 0) source->first_crack = bond;
        }
        for (const std::uint32_t piece : changes.broken_footings) {
            if (Source* source = source_of(piece)) source->uprooted = true;
        }
        for (auto& [body, effects] : hits_.bodies) {
            for (const std::uint32_t piece : effects.struck) struck_.push_back(structure_.island_of(piece));
            if (!effects.pushes.empty()) sources_[body].pushes = std::move(effects.pushes);
        }
        sort_unique_indices(struck_);

        // An asset may be in several islands from the start. They stay together until something happens to it.
        damaged_ = !record_.empty() || !struck_.empty();
        if (release_all_ || (object_.whole && damaged_)) {
            for (std::uint32_t island = 0; island < structure_.island_count(); ++island) review(island);
        }
        for (const std::uint32_t island : changes.islands) review(island);
        for (const std::uint32_t island : struck_) review(island);
    }

    bool leaves_standing(std::uint32_t island) const {
        if (structure_.is_held(island)) return false;
        return object_.def.activation.by_lost_connection || release_all_ ||
               std::ranges::binary_search(struck_, island) ||
               structure_.damage(structure_.pieces_of(island).front()) >= 1;
    }

    void regroup(BodyId body, Source& source, ChipPicker& picker) {
        const auto state = physics_.state(body);
        if (!state || !object_.lumps.contains(body)) return;
        const bool standing = body == object_.standing;
        const Lump before = object_.lumps[body];
        if (before.island != no_index) source.islands.push_back(before.island);
        sort_unique(source.islands);
        if (!standing && before.island == no_index && !damaged_) return push_whole(body, source, *state);
        if (hits_.crumbling) source.pushes.emplace_back(CollapsePush());
        if (standing && (source.cracks > 0 || source.uprooted) && source.pushes.empty() && hits_.strained) {
            source.pushes.emplace_back(CollapsePush{glm::conjugate(state->pose.rotation) * physics_.gravity()});
        }

        std::vector<Mover> movers;
        for (const std::uint32_t island : source.islands) {
            const auto pieces = structure_.pieces_of(island);
            if (pieces.empty() || (standing && !leaves_standing(island))) continue;
            movers.push_back(mover_of(*object_.wreck, island));
        }
        share_pushes(*object_.wreck, source.pushes, standing, movers);
        thin_out(movers, picker, is_burst(core_, source.pushes, standing, movers));
        coarse_ = breaks_coarsely(core_, object_, before.pieces) || movers.size() > debris_.crowd();
        by_clusters_ = wraps_clusters(core_, object_, before.pieces, movers.size());
        const Mover* keeper = standing ? nullptr : keeper_of(movers, before);

        Event broke = describe(EventType::broke, body, {}, {}, *state);
        const std::vector<BodySetup> wrappings = wrappings_of(movers, keeper);
        for (std::size_t i = 0; i < movers.size(); ++i) {
            if (&movers[i] == keeper) continue;
            source.vacated.insert(source.vacated.end(), movers[i].pieces.begin(), movers[i].pieces.end());
            merge_event(broke, send_off(movers[i], wrappings[i], body, *state));
        }
        report(broke, source, *state);
        source.vacated.insert(source.vacated.end(), source.removed.begin(), source.removed.end());
        if (!source.vacated.empty()) reshape(body, source, keeper, *state);
        if (keeper != nullptr) push_keeper(body, *keeper, *state);
    }

    /// Picks the chips, and readies the rest for flight if they are a `burst`.
    void thin_out(std::span<Mover> movers, ChipPicker& picker, bool burst) {
        burst_ = burst;
        chips_.clear();
        std::vector<Mover*> solid;
        for (Mover& mover : movers) {
            const bool chip = !is_dust(mover) && !is_cosmetic(mover) && picker.take(mover);
            if (agreed(record_.chips, mover.pieces, chip)) chips_.push_back(mover.island);
            if (burst && !is_dust(mover)) solid.push_back(&mover);
        }
        if (burst) stop_converging(structure_, solid);
    }

    /// The largest goes on in the same body, unless it is now of a lesser sort.
    const Mover* keeper_of(std::span<const Mover> movers, const Lump& lump) const {
        if (movers.empty()) return nullptr;
        const Mover& largest = *std::ranges::max_element(movers, {}, [](const Mover& m) { return m.mass.mass; });
        if (largest.pieces.size() == object_.wreck->piece_count()) return &largest;
        return is_dust(largest) || is_cosmetic(largest) != lump.cosmetic ? nullptr : &largest;
    }

    bool is_dust(const Mover& mover) const {
        return mover.mass.volume < object_.least_volume() || std::ranges::binary_search(chips_, mover.island);
    }
    bool is_cosmetic(const Mover& mover) const { return size_of_volume(mover.mass.volume) < object_.def.cosmetic_size; }

    void push_whole(BodyId body, const Source& source, const BodyState& state) {
        std::vector<std::uint32_t> pieces;
        object_.list_pieces(body, pieces);
        Mover whole{no_index, pieces, object_.shapes->mass()};
        share_pushes(*object_.wreck, source.pushes, false, std::span(&whole, 1));
        push_keeper(body, whole, state);
    }

    void push_keeper(BodyId body, const Mover& keeper, const BodyState& before) {
        if (!object_.def.activation.by_lost_connection) record_.launches.push_back({keeper.pieces.front()});
        if (keeper.velocity == Vec3(0) && keeper.angular_velocity == Vec3(0)) return;
        const BodyState now = *physics_.state(body);
        core_.check(physics_.set_velocity(body, now.velocity + before.pose.rotation * keeper.velocity,
                                          now.angular_velocity + before.pose.rotation * keeper.angular_velocity),
                    id_);
    }

    void report(Event& broke, const Source& source, const BodyState& state) {
        if (!source.removed.empty()) {
            const LumpMass mass = object_.wreck->mass_of(source.removed);
            core_.emit(describe(EventType::removed, broke.body, source.removed, mass, state));
        }
        if (broke.count == 0 && source.cracks == 0) return;
        if (broke.count == 0) {
            const Bond& bond = structure_.graph().bond(source.first_crack);
            broke.part = bond.a;
            broke.point = state.pose.apply(bond.center);
            broke.bounds.include(broke.point);
            broke.material = &structure_.graph().material_of(bond.a);
        }
        if (hits_.cause) broke.point = hits_.cause->point;
        core_.emit(std::move(broke));
    }

    /// Null for each that is to collide as its pieces, and for `left_out`.
    std::vector<BodySetup> wrappings_of(std::span<const Mover> movers, const Mover* left_out = nullptr) const {
        std::vector<Mover> lumps;
        for (const Mover& mover : movers) {
            const bool wanted = core_.decides() ? coarse_ : agreed(record_.wrapped, mover.pieces, false);
            lumps.push_back(wanted && &mover != left_out ? mover : Mover());
        }
        return wrap_rubble(object_, lumps, by_clusters_ || !core_.decides(), core_.executor());
    }

    /// Null if there are no hulls.
    BodySetup setup_for(std::span<const std::uint32_t> pieces, const BodySetup& wrapping) const {
        if (wrapping && agreed(record_.wrapped, pieces, true)) return wrapping;
        const auto setup = object_.shapes->setup_of(*object_.wreck, object_.subpiece_shapes, pieces);
        return setup ? *setup : BodySetup();
    }

    /// Makes an island a lump of its own, or dust.
    Event send_off(const Mover& mover, const BodySetup& wrapping, BodyId from, const BodyState& state) {
        Event event = describe(EventType::created, {}, mover.pieces, mover.mass, state);
        event.velocity += state.pose.rotation * mover.velocity;
        const bool unseen = is_cosmetic(mover) && core_.catching_up();
        const BodySetup setup = is_dust(mover) || unseen ? BodySetup() : setup_for(mover.pieces, wrapping);
        if (mover.velocity != Vec3(0) || object_.whole || !object_.def.activation.by_lost_connection) {
            record_.launches.push_back({mover.pieces.front(), mover.velocity});
        }
        if (!setup) {
            if (!unseen || is_dust(mover)) turn_to_dust(mover, event, state);
            return event;
        }

        const Lump& parent = object_.lumps[from];
        const bool from_rest = from == object_.standing;
        Lump lump{.island = mover.island, .cosmetic = is_cosmetic(mover)};
        const bool in_ground = core_.decides() && (from_rest || parent.buried) && is_buried(physics_, id_, event.point);
        lump.buried = agreed(record_.buried, mover.pieces, in_ground);
        if (object_.def.activation.floating && !release_all_ && (from_rest || parent.floats_from)) {
            lump.floats_from = event.point;
        }
        BodyDef def = object_.lump_body(core_, id_, lump, mover, setup);
        def.pose = state.pose;
        def.velocity = event.velocity;
        def.angular_velocity = state.angular_velocity + state.pose.rotation * mover.angular_velocity;
        const bool flies = burst_ && is_thrown(mover) && !lump.buried;
        const bool starts_clear =
            flies && from_rest && glm::length(def.velocity) * core_.step_seconds() < event.size / 2;
        loosened_.add(std::move(def), event, event.size);
        newborns_.push_back({mover.pieces, lump, from, seconds_to_clear(mover), flies, starts_clear});
        return event;
    }

    void turn_to_dust(const Mover& mover, Event event, const BodyState& state) {
        dust_.insert(dust_.end(), mover.pieces.begin(), mover.pieces.end());
        if (!core_.def().server && !core_.catching_up()) {
            const Vec3 spin = state.angular_velocity + state.pose.rotation * mover.angular_velocity;
            for (const std::uint32_t piece : mover.pieces)
                object_.particles.push_back(particle_of(*object_.wreck, piece, state.pose, event.velocity, spin));
        }
        event.type = EventType::dust;
        core_.emit(std::move(event));
    }

    /// Takes the hulls of the vacated pieces out of a body.
    void reshape(BodyId body, Source& source, const Mover* keeper, const BodyState& state) {
        object_.whole = false;
        sort_unique_indices(source.vacated);
        Lump& lump = object_.lumps[body];
        Event changed{.type = EventType::changed, .object = id_, .body = body};
        std::vector<std::uint32_t> shapes;
        for (const std::uint32_t piece : source.vacated) {
            const PieceLocation location = std::exchange(object_.locations[piece], {});
            const std::size_t count = object_.shapes->hulls_of(piece, object_.subpiece_shapes).size();
            for (std::uint32_t i = 0; i < count && location.shape != no_index; ++i)
                shapes.push_back(location.shape + i);
            changed.bounds.include(object_.wreck->bounds_of(piece));
        }
        changed.bounds = transformed(changed.bounds, state.pose);
        changed.point = changed.bounds.center();
        changed.count = static_cast<std::uint32_t>(source.vacated.size());
        if (keeper != nullptr) lump.island = keeper->island;
        lump.pieces_off += changed.count;

        const bool anew = source.gained_subpieces || lump.pieces <= few_pieces || 2 * lump.pieces_off > lump.pieces ||
                          wrapped_shapes(physics_, body) > 0 || (keeper != nullptr && is_to_be_wrapped(*keeper));
        if (keeper == nullptr && body != object_.standing) {
            drop(body);
        } else if (anew) {
            rebuild(body, keeper);
        } else {
            for (const std::uint32_t shape : shapes)
                core_.check(physics_.set_shape_collision(body, shape, CollisionMode::off), id_);
            if (keeper != nullptr) core_.check(physics_.set_mass(body, mass_def(keeper->mass)), id_);
        }
        if (keeper != nullptr && object_.lumps.contains(body)) refit(body, *keeper);
        if (anew) physics_.wake(changed.bounds.grown(0.03F));
        core_.emit(std::move(changed));
    }

    bool is_to_be_wrapped(const Mover& keeper) const {
        return core_.decides() ? by_clusters_ : agreed(record_.wrapped, keeper.pieces, false);
    }

    void rebuild(BodyId body, const Mover* keeper) {
        std::vector<std::uint32_t> pieces;
        object_.list_pieces(body, pieces);
        const BodySetup setup = setup_for(pieces, keeper != nullptr ? wrappings_of({keeper, 1}).front() : BodySetup());
        if (!setup || !physics_.set_setup(body, setup, keeper != nullptr ? mass_def(keeper->mass) : MassDef{}, false)) {
            for (const std::uint32_t piece : pieces) object_.locations[piece] = {};
            return drop(body);
        }
        object_.assign_pieces(body, pieces);
    }

    /// What goes on in the same body is now debris, of another size.
    void refit(BodyId body, const Mover& keeper) {
        const Lump& lump = object_.lumps[body];
        const float size = size_of_volume(keeper.mass.volume);
        core_.check(physics_.set_tag(body, {ObjectId(id_).packed(), keeper.pieces.front()}), id_);
        if (lump.buried) return;
        core_.check(physics_.set_properties(body, object_.properties_of(lump, keeper.pieces.size(), core_.def())), id_);
        debris_.track(body, size, lump.cosmetic);
    }

    void drop(BodyId body) {
        debris_.forget(body);
        emptied_.push_back(body);
        object_.lumps.erase(body);
        if (body == object_.standing) object_.standing = {};
    }

    void add_newborns() {
        const std::vector<BodyId> bodies = release_debris(core_, loosened_);
        for (std::size_t i = 0; i < newborns_.size(); ++i) {
            const std::span<const std::uint32_t> pieces = newborns_[i].pieces;
            if (!bodies.empty()) {
                welcome(newborns_[i], bodies[i], loosened_.events[i].point);
            } else if (core_.decides()) {
                dust_.insert(dust_.end(), pieces.begin(), pieces.end());
                record_.removed.insert(record_.removed.end(), pieces.begin(), pieces.end());
            }
        }
    }

    void welcome(PendingLump& born, BodyId body, const Vec3& center) {
        object_.lumps[body] = born.lump;
        object_.assign_pieces(body, born.pieces);
        if (born.passing_seconds == 0 && born.wall == object_.standing && !born.lump.floats_from) {
            born.passing_seconds = seconds_to_drop(physics_, object_, born.pieces, center);
        }
        if (born.flies) debris_.start_flight(body);
        if (born.starts_clear) born.passing_seconds = std::max(born.passing_seconds, core_.step_seconds());
        debris_.ignore_collision(body, born.wall, born.passing_seconds);
    }

    WorldCore& core_;
    Physics& physics_;
    DebrisSystem& debris_;
    DestructibleId id_;
    Destructible& object_;
    Structure& structure_;
    PendingDamage& hits_;
    WreckDamage& record_;
    bool release_all_;

    std::map<BodyId, Source> sources_;
    std::vector<std::uint32_t> struck_;  ///< Islands, in order.
    bool damaged_ = false;

    // For the body in hand.
    std::vector<std::uint32_t> chips_;  ///< Islands, in order.
    bool coarse_ = false;
    bool by_clusters_ = false;
    bool burst_ = false;

    NewDebris loosened_;
    std::vector<PendingLump> newborns_;  ///< One for each of those.
    std::vector<BodyId> emptied_;
    std::vector<std::uint32_t> dust_;  ///< Pieces.
};

}  // namespace

void regroup(WorldCore& core, DestructibleId id, Destructible& object, PendingDamage& hits) {
    Regrouping(core, id, object, hits).run();
}

}  // namespace sunder
