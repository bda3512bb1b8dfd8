// The damage that a step's contacts do to one body.
#include "core/errors.h"
#include "core/stack_vector.h"
#include "mesh/point_inertia.h"
#include "sunder/asset/hits.h"

#include <glm/matrix.hpp>

#include <algorithm>

namespace sunder {
namespace {

/// A flat striker's contact has its point in the middle, but may name a piece at the rim.
std::uint32_t walk_towards(const Structure& structure, std::uint32_t piece, const Vec3& point) {
    const auto distance = [&](std::uint32_t other) {
        return length_squared(structure.graph().piece(other).center - point);
    };
    for (std::uint32_t before = no_index; before != piece;) {
        before = piece;
        for (const Neighbour& next : structure.graph().neighbours(before)) {
            if (structure.holds(next.bond) && distance(next.piece) < distance(piece)) piece = next.piece;
        }
    }
    return piece;
}

/// Twice the energy of the collision.
float hardness_of(const WreckContact& contact) {
    return contact.impulse * contact.speed;
}

float width_of(const WreckContact& contact) {
    const Vec3 size = contact.bounds.size();
    return contact.bounds.empty() ? 0 : std::min({size.x, size.y, size.z});
}

/// Whether two contacts are of one striker, and lie within half of its width of each other.
bool is_one_blow(const WreckContact& first, const WreckContact& second) {
    return first.striker == second.striker && !first.rubble &&
           2 * glm::distance(first.point, second.point) < width_of(first);
}

Status check_contacts(const Wreck& wreck, const StruckBody& body, std::span<const WreckContact> contacts) {
    if (!is_finite(body.pose) || !is_finite(body.velocity_change) || !is_finite(body.spin_change)) {
        return invalid("the pose and the change of motion of a struck body must be finite");
    }
    SUNDER_TRY(require_positive("the length of a step", body.step_seconds));
    if (body.moves) SUNDER_TRY(require_positive("the mass of a struck body", body.mass.mass));
    for (const WreckContact& contact : contacts) {
        if (contact.piece >= wreck.piece_count()) return invalid("there is no piece ", contact.piece);
        if (!is_finite(contact.point) || !is_finite(contact.normal) || !std::isfinite(hardness_of(contact))) {
            return invalid("a contact's point, normal, speed and impulse must be finite");
        }
    }
    return {};
}

/// One piece's part in a contact. In the asset's space.
struct Touch {
    const WreckContact* contact = nullptr;
    std::uint32_t piece = 0;
    Vec3 point{0};
    float share = 1;  ///< Of the contact's own impulse.
    Vec3 impulse{0};  ///< What a loose body really took there.
};

using Touches = StackVector<Touch, 64>;

struct Collision {
    Wreck& wreck;
    const StruckBody& body;
    std::span<const WreckContact> contacts;
    HitEffects& effects;
    Executor* executor;
    const WreckSettings& settings = wreck.settings();
    const float own_mass = body.moves ? body.mass.mass : infinity;
    const float piece_size = wreck.asset()->piece_size();
    Touches touches;
    ContactOutcome outcome;

    Vec3 to_asset(const Vec3& direction) const { return glm::conjugate(body.pose.rotation) * direction; }
    std::uint32_t number_of(const WreckContact& contact) const {
        return static_cast<std::uint32_t>(&contact - contacts.data());
    }

    void blame(const WreckContact& contact) {
        if (outcome.cause == no_index || contact.impulse > contacts[outcome.cause].impulse) {
            outcome.cause = number_of(contact);
        }
    }

    /// Each contact with one striker has an impulse as if it were the only one.
    void share_out(std::span<const WreckContact> of_one_striker) {
        float all = 0;
        for (const WreckContact& contact : of_one_striker) all += hardness_of(contact);
        if (!(all > 0)) return;
        for (const WreckContact& contact : of_one_striker) {
            // A ball meets several pieces at once, and it takes all its energy to make a hole that it fits through.
            const auto crater = std::ranges::find_if(
                touches, [&](const Touch& harder) { return !body.moves && is_one_blow(*harder.contact, contact); });
            if (crater != touches.end()) {
                crater->share += hardness_of(contact) / all;
            } else {
                add_touches(contact, hardness_of(contact) / all);
            }
        }
    }

    /// Contacts that point the same way are reported as one, though a building lands on all its columns. So a large
    /// body's is spread over the pieces that reach its plane.
    void find_touches_on_plane(const WreckContact& contact, std::uint32_t island, Touches& found) const {
        if (!body.moves || contact.bounds.empty() || 4 * contact.mass <= own_mass) return;
        if (glm::length(contact.bounds.size()) <= 8 * piece_size) return;
        const float depth = settings.contact_margin + contact.speed * body.step_seconds;
        const Aabb reach = contact.bounds.grown(depth);
        const Vec3 normal = to_asset(contact.normal);
        const auto height = [&](const Vec3& p) { return glm::dot(normal, p); };
        const float plane = height(body.pose.unapply(contact.point)) - depth;
        for (const std::uint32_t piece : wreck.structure().pieces_of(island)) {
            const Aabb& box = wreck.bounds_of(piece);
            const float half = glm::dot(glm::abs(normal), box.size()) / 2;
            if (height(box.center()) + half < plane || height(box.center()) - half > plane + 3 * depth) continue;
            const Piece& shape = wreck.piece(piece);
            const Vec3 center(shape.center);
            const Vec3 tip = center + std::ranges::max(shape.hulls.front().points, {}, height);
            if (height(tip) < plane || height(tip) > plane + 3 * depth || !reach.contains(body.pose.apply(tip)))
                continue;
            found.push_back({&contact, piece, center + normal * (height(tip) - height(center))});
        }
    }

    void add_touches(const WreckContact& contact, float share) {
        const Vec3 point = body.pose.unapply(contact.point);
        const std::uint32_t named = wreck.heir_of(contact.piece, point);
        if (named == no_index) return;
        Touches spread;
        find_touches_on_plane(contact, wreck.structure().island_of(named), spread);
        if (spread.size() < 2) {
            const std::uint32_t piece = body.moves ? named : walk_towards(wreck.structure(), named, point);
            const Aabb& box = wreck.bounds_of(piece);
            touches.push_back({&contact, piece, glm::clamp(point, box.min, box.max), share});
            return;
        }
        const std::size_t count = std::min<std::size_t>(spread.size(), settings.most_touches);
        for (std::size_t i = 0; i < count; ++i) {
            touches.push_back(spread[i * spread.size() / count]);
            touches.back().share = share / static_cast<float>(count);
        }
    }

    /// A contact's own impulse is far too little for rubble that is pinned to the ground. The body's change of motion
    /// is exact, and is shared out as springs would.
    void share_impulse() {
        const auto weight_of = [&](const Touch& touch) { return touch.contact->speed + settings.least_blow_speed / 4; };
        float total = 0;
        Vec3 middle(0);
        for (const Touch& touch : touches) {
            total += weight_of(touch);
            middle += weight_of(touch) * touch.point;
        }
        middle /= total;
        DMat3 spread(total * piece_size * piece_size);
        for (const Touch& touch : touches)
            spread += point_inertia(DVec3(touch.point - middle)) * double{weight_of(touch)};
        const Vec3 impulse = own_mass * to_asset(body.velocity_change);
        const Vec3 moment =
            body.mass.inertia * to_asset(body.spin_change) - glm::cross(middle - body.mass.center, impulse);
        const Vec3 twist = glm::inverse(spread) * DVec3(moment);
        for (Touch& touch : touches) {
            touch.impulse = weight_of(touch) * (impulse / total + glm::cross(twist, touch.point - middle));
        }
    }

    /// Breaks a loose body in two, or crushes a layer of it, where it is too weak for the shock.
    Status snap() {
        if (wreck.structure().pieces_of(body.island).size() < settings.fewest_pieces_to_snap) return {};
        const WreckContact& hardest = *std::ranges::max_element(contacts, {}, &WreckContact::speed);
        const float seconds = hardest.speed < settings.least_blow_speed ? body.step_seconds : settings.shock_seconds;
        StackVector<PointLoad, 64> loads;
        loads.reserve(touches.size());
        for (const Touch& touch : touches) {
            loads.push_back({touch.piece, touch.point, touch.impulse / (seconds * wreck.solidity())});
        }
        const Result<Snap> snap = wreck.structure().shock(body.island, loads, body.grain);
        SUNDER_TRY(snap);
        if (snap->usage == 0) return {};
        blame(hardest);
        if (snap->crushed) effects.pushes.emplace_back(CrushPush{snap->normal, hardest.speed});
        for (const WreckContact& each : contacts)
            outcome.rebounds.push_back({number_of(each), 1 - 1 / snap->usage, true});
        return {};
    }

    /// Does the damage of one contact where it touches.
    Status dent(std::span<const Touch> own) {
        const WreckContact& contact = *own.front().contact;
        if (!(contact.speed > 0)) return {};
        const auto count = static_cast<float>(own.size());
        const float felt_mass = own.front().share * count * contact.impulse / contact.speed;
        Impact impact{.speed = contact.speed,
                      .width = !contact.rubble && contact.mass < own_mass ? width_of(contact) : 0,
                      .grain = contact.rubble || !body.whole ? body.grain : std::uint8_t{0}};
        ImpactOutcome total;
        for (const Touch& touch : own) {
            const float taken = std::max(-glm::dot(touch.impulse, to_asset(contact.normal)), 0.0F);
            const bool pressed = body.moves || contact.speed < settings.least_blow_speed;
            impact.piece = wreck.heir_of(touch.piece, touch.point);
            impact.point = touch.point;
            impact.mass = std::max(felt_mass / count, taken / contact.speed) * (contact.rubble ? 0.5F : 1);
            const float seconds =
                contact.speed < settings.least_blow_speed ? body.step_seconds : settings.shock_seconds;
            impact.force = (pressed ? taken : felt_mass * contact.speed) / seconds;
            if (!(impact.mass > 0 && impact.mass < infinity) || !wreck.is_damaged_by(impact)) continue;
            const Result<ImpactOutcome> done = wreck.collide(impact, executor);
            SUNDER_TRY(done);
            total.blow.energy_spent += done->blow.energy_spent;
            total.blow.mass_freed += done->blow.mass_freed;
            total.reach = std::max(total.reach, done->reach);
            total.exit_speed += done->exit_speed / count;
            total.crushed = total.crushed || done->crushed;
        }
        if (total.blow.energy_spent > 0) {
            follow_through(own.front(), total, felt_mass);
        } else if (!body.moves && !contact.rubble && wreck.structure().damage(impact.piece) >= 1) {
            // A harder contact has just knocked this piece out, so this share of the striker meets nothing.
            outcome.rebounds.push_back({number_of(contact), 1});
        }
        return {};
    }

    /// Says how the striker and what it broke out go on.
    void follow_through(const Touch& touch, const ImpactOutcome& dealt, float felt_mass) {
        const WreckContact& contact = *touch.contact;
        const Vec3 normal = to_asset(contact.normal);
        const std::uint32_t piece = wreck.heir_of(touch.piece, touch.point);
        float going_on = dealt.exit_speed;
        if (!body.moves && !contact.rubble && going_on > 0) {
            // The striker shares its momentum with what it knocks out, the nearer half of which keeps up with it.
            going_on *= felt_mass / (felt_mass + dealt.blow.mass_freed / 2);
            const Vec3 impulse = normal * (felt_mass * (going_on - dealt.exit_speed));
            effects.pushes.emplace_back(ImpactPush{piece, touch.point, dealt.reach, impulse, settings.lead * going_on});
        }
        if (dealt.crushed && body.moves) effects.pushes.emplace_back(CrushPush{normal, contact.speed});
        effects.struck.push_back(piece);
        effects.energy += dealt.blow.energy_spent;
        blame(contact);
        if (going_on > 0) outcome.rebounds.push_back({number_of(contact), going_on / contact.speed});
    }
};

/// Takes the first entries of a list that have the same `key`.
template <class Entry, class Key>
std::span<const Entry> take_run(std::span<const Entry>& list, Key Entry::* key) {
    const auto end = std::ranges::find_if(list, [&](const Entry& entry) { return entry.*key != list.front().*key; });
    const std::span<const Entry> run(list.begin(), end);
    list = list.subspan(run.size());
    return run;
}

}  // namespace

Result<ContactOutcome> take_contacts(Wreck& wreck, const StruckBody& body, std::span<const WreckContact> contacts,
                                     HitEffects& effects, Executor* executor) {
    SUNDER_TRY(check_contacts(wreck, body, contacts));
    Collision collision{wreck, body, contacts, effects, executor};
    while (!contacts.empty()) collision.share_out(take_run(contacts, &WreckContact::striker));
    if (body.moves && !collision.touches.empty()) {
        collision.share_impulse();
        SUNDER_TRY(collision.snap());
    }
    for (std::span<const Touch> rest = collision.touches; !rest.empty();) {
        SUNDER_TRY(collision.dent(take_run(rest, &Touch::contact)));
    }
    if (body.moves && collision.outcome.cause != no_index) {
        float kept = 0;
        for (const Rebound& rebound : collision.outcome.rebounds) kept = std::max(kept, rebound.kept);
        effects.pushes.emplace_back(LandingPush{collision.to_asset(body.velocity_change) * (kept - 1)});
    }
    return std::move(collision.outcome);
}

}  // namespace sunder
