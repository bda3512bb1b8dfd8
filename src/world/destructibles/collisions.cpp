// The solver has already stopped two bodies when their contact is reported. If one of them breaks, they are given
// back the part of their motion that the break did not use up. It is the same part for both, which keeps momentum.
#include "world/destructibles/collisions.h"

#include "mesh/point_inertia.h"
#include "world/destructibles/rubble.h"

#include <glm/matrix.hpp>

#include <algorithm>
#include <tuple>

namespace sunder {
namespace {

constexpr std::size_t most_touches = 32;  // For one contact.
constexpr float contact_margin = 0.02F;   // Metres.
/// What is knocked out of a wall may fly this much faster than what knocked it.
constexpr float lead = 1.3F;
/// A blow is taken to last this many seconds, whatever the world's rate.
constexpr float shock_seconds = 1.0F / 60;
constexpr std::size_t fewest_pieces_to_snap = 4;
/// A lump that only lies on something is checked once in so many steps.
constexpr std::uint64_t steps_between_checks = 8;
/// A contact that closes more slowly than this, in m/s, is a load and no blow.
constexpr float least_blow_speed = 1;

bool is_rubble(const ContactSide& side) {
    return owner_of(side.body, side.tag).kind == ObjectKind::destructible;
}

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
float hardness_of(const Contact& contact) {
    return contact.impulse * contact.speed;
}

/// Whether two contacts are of one striker, and lie within half of its width of each other.
bool is_one_blow(const Physics& physics, const Contact& first, const Contact& second) {
    if (first.b.body != second.b.body || is_rubble(first.b)) return false;
    const auto box = physics.bounds(first.b.body);
    return box &&
           2 * glm::distance(first.point, second.point) < std::min({box->size().x, box->size().y, box->size().z});
}

Cause cause_of(const Contact& contact) {
    return {owner_of(contact.b.body, contact.b.tag), contact.point, contact.normal, contact.speed, contact.impulse};
}

}  // namespace

/// One body, while its contacts are looked at.
struct Collisions::Struck {
    WorldCore& core;
    Destructible& object;
    BodyId body;
    BodyState state;
    BodyMass mass;
    std::uint32_t island = 0;
    float piece_size = 0;
    std::uint8_t grain = 0;

    bool moves() const { return state.motion == Motion::dynamic; }
    Vec3 to_asset(const Vec3& direction) const { return glm::conjugate(state.pose.rotation) * direction; }
};

// The hardest contact of a pair goes first, or a graze would take the piece that it was to break through.
void Collisions::sort() {
    const auto key = [](const Contact& c) {
        return std::tuple(c.a.body, c.b.body, -hardness_of(c), c.a.shape, c.b.shape, c.speed, c.point.x, c.point.y,
                          c.point.z, c.normal.x, c.normal.y);
    };
    std::ranges::sort(contacts_, {}, key);
}

bool Collisions::harm(WorldCore& core, Destructible& object, std::span<const Contact> contacts) {
    const ContactSide& before = contacts.front().a;
    const auto state = core.physics().state(before.body);
    if (!state || !object.lumps.contains(before.body)) return false;
    const Structure& structure = object.structure();
    const std::uint32_t own_island = object.lumps[before.body].island;
    const std::uint32_t island = own_island == no_index && structure.island_count() == 1 ? 0 : own_island;
    const std::size_t pieces = before.body == object.standing ? 0 : structure.pieces_of(island).size();
    const bool coarse = breaks_coarsely(core, object, pieces);
    if (coarse && own_island != no_index && pieces <= most_pieces_in_rubble) return false;
    const BodyMass mass = *core.physics().mass(before.body);
    const Struck struck{core,
                        object,
                        before.body,
                        *state,
                        mass,
                        island,
                        object.shapes->piece_size(),
                        coarse ? std::uint8_t{1} : std::uint8_t{0}};

    const auto above_solidity = [&](const Contact& contact) {
        return contact.a.tag.part < object.wreck->piece_count() &&
               contact.speed > object.wreck->solidity_of(contact.a.tag.part);
    };
    const bool hard = std::ranges::any_of(contacts, above_solidity);
    const float weight = glm::length(core.physics().gravity()) * core.step_seconds();
    const bool due = glm::distance(state->velocity, before.velocity) > 2 * weight ||
                     (core.step_count() + before.body.index) % steps_between_checks == 0;
    const bool strained = struck.moves() && object.bears_weight(pieces) && due;
    if (struck.moves() && !hard && !strained) return false;

    touches_.clear();
    for (const Contact& contact : contacts) {
        // Each contact with one body has an impulse as if it were the only one.
        float all = 0;
        for (const Contact& other :
             std::ranges::equal_range(contacts, contact.b.body, {}, [](const Contact& c) { return c.b.body; })) {
            all += hardness_of(other);
        }
        if (all <= 0) continue;
        // A ball meets several pieces at once, and it takes all of its energy to make a hole that it fits through.
        const auto crater = std::ranges::find_if(touches_, [&](const Touch& harder) {
            return !struck.moves() && is_one_blow(core.physics(), *harder.contact, contact);
        });
        if (crater != touches_.end()) {
            crater->share += hardness_of(contact) / all;
        } else {
            find_touches(struck, contact, hardness_of(contact) / all);
        }
    }
    if (touches_.empty()) return false;
    if (struck.moves()) share_impulse(struck, before);
    bool harmed = struck.moves() && pieces >= fewest_pieces_to_snap && snap(struck, contacts);
    for (auto first = touches_.begin(); first != touches_.end();) {
        const auto last =
            std::find_if(first, touches_.end(), [&](const Touch& t) { return t.contact != first->contact; });
        harmed = dent(struck, {first, last}) || harmed;
        first = last;
    }
    return harmed;
}

// Contacts that point the same way are reported as one, though a building lands on all its columns. So a large
// body's is spread over the pieces that reach its plane.
void Collisions::find_touches(const Struck& struck, const Contact& contact, float share) {
    const Wreck& wreck = *struck.object.wreck;
    const Pose& pose = struck.state.pose;
    const Vec3 point = pose.unapply(contact.point);
    const std::uint32_t named = wreck.heir_of(contact.a.tag.part, point);
    if (named == no_index) return;

    candidates_.clear();
    const auto other = struck.core.physics().bounds(contact.b.body);
    if (other && struck.moves() && 4 * contact.b.mass > contact.a.mass &&
        glm::length(other->size()) > 8 * struck.piece_size) {
        const float depth = contact_margin + contact.speed * struck.core.step_seconds();
        const Aabb reach = other->grown(depth);
        const Vec3 normal = struck.to_asset(contact.normal);
        const auto height = [&](const Vec3& p) { return glm::dot(normal, p); };
        const float plane = height(point) - depth;
        for (const std::uint32_t piece : wreck.structure().pieces_of(wreck.structure().island_of(named))) {
            const Aabb& box = wreck.bounds_of(piece);
            const float half = glm::dot(glm::abs(normal), box.size()) / 2;
            if (height(box.center()) + half < plane || height(box.center()) - half > plane + 3 * depth) continue;
            const Piece& shape = wreck.piece(piece);
            const Vec3 tip = Vec3(shape.center) + std::ranges::max(shape.hulls.front().points, {}, height);
            if (height(tip) < plane || height(tip) > plane + 3 * depth || !reach.contains(pose.apply(tip))) continue;
            candidates_.push_back(
                {&contact, piece, Vec3(shape.center) + normal * (height(tip) - height(shape.center))});
        }
    }
    if (candidates_.size() < 2) {
        const std::uint32_t piece = struck.moves() ? named : walk_towards(wreck.structure(), named, point);
        touches_.push_back(
            {&contact, piece, glm::clamp(point, wreck.bounds_of(piece).min, wreck.bounds_of(piece).max), share});
        return;
    }
    const std::size_t count = std::min(candidates_.size(), most_touches);
    for (std::size_t i = 0; i < count; ++i) {
        touches_.push_back(candidates_[i * candidates_.size() / count]);
        touches_.back().share = share / static_cast<float>(count);
    }
}

// The physics only estimates each contact's impulse, as if the two bodies touched nothing else, which is far too little
// for rubble that is pinned to the ground. The body's change of motion is exact, and is shared out as springs would.
void Collisions::share_impulse(const Struck& struck, const ContactSide& before) {
    const auto weight_of = [](const Touch& touch) { return touch.contact->speed + least_blow_speed / 4; };
    float total = 0;
    Vec3 middle(0);
    for (const Touch& touch : touches_) {
        total += weight_of(touch);
        middle += weight_of(touch) * touch.point;
    }
    middle /= total;
    DMat3 spread(total * struck.piece_size * struck.piece_size);
    for (const Touch& touch : touches_) {
        const DVec3 arm = touch.point - middle;
        spread += point_inertia(arm) * double{weight_of(touch)};
    }
    const Vec3 impulse = struck.mass.mass * struck.to_asset(struck.state.velocity - before.velocity);
    const Vec3 moment = struck.mass.inertia * struck.to_asset(struck.state.angular_velocity - before.angular_velocity) -
                        glm::cross(middle - struck.mass.center, impulse);
    const Vec3 twist = glm::inverse(spread) * DVec3(moment);
    for (Touch& touch : touches_) {
        touch.impulse = weight_of(touch) * (impulse / total + glm::cross(twist, touch.point - middle));
    }
}

/// Breaks a loose body in two, or crushes a layer of it, where it is too weak for the shock.
bool Collisions::snap(const Struck& struck, std::span<const Contact> contacts) {
    Destructible& object = struck.object;
    const Contact& hardest = *std::ranges::max_element(contacts, {}, &Contact::speed);
    const float seconds = hardest.speed < least_blow_speed ? struck.core.step_seconds() : shock_seconds;
    const float solidity = object.def.solidity * struck.core.def().solidity;
    loads_.clear();
    for (const Touch& touch : touches_)
        loads_.push_back({touch.piece, touch.point, touch.impulse / (seconds * solidity)});
    const auto snap = object.structure().shock(struck.island, loads_, struck.grain);
    if (!snap || snap->usage == 0) return false;

    object.blame(cause_of(hardest));
    if (snap->crushed) object.pending.crushes.push_back({struck.body, snap->normal, hardest.speed});
    const float kept = 1 - 1 / snap->usage;
    for (const Contact& contact : contacts) rebound(contact, kept, true);
    return true;
}

/// Does the harm of one contact where it touches.
bool Collisions::dent(const Struck& struck, std::span<const Touch> touches) {
    const Contact& contact = *touches.front().contact;
    Destructible& object = struck.object;
    Wreck& wreck = *object.wreck;
    const Vec3 normal = struck.to_asset(contact.normal);
    const bool by_rubble = is_rubble(contact.b);
    const float count = static_cast<float>(touches.size());
    const float felt_mass = touches.front().share * count * contact.impulse / contact.speed;

    Impact impact{.speed = contact.speed, .grain = by_rubble || !object.whole ? struck.grain : std::uint8_t{0}};
    if (const auto other = struck.core.physics().bounds(contact.b.body);
        other && !by_rubble && contact.b.mass < contact.a.mass) {
        impact.width = std::min({other->size().x, other->size().y, other->size().z});
    }
    ImpactOutcome total;
    for (const Touch& touch : touches) {
        const float taken = std::max(-glm::dot(touch.impulse, normal), 0.0F);
        impact.piece = wreck.heir_of(touch.piece, touch.point);
        impact.point = touch.point;
        // Two things that can both break share the energy.
        impact.mass = std::max(felt_mass / count, taken / contact.speed) * (by_rubble ? 0.5F : 1);
        impact.force =
            (struck.moves() || contact.speed < least_blow_speed ? taken : felt_mass * contact.speed) / shock_seconds;
        if (!wreck.harms(impact)) continue;
        const auto outcome = wreck.collide(impact, struck.core.executor());
        if (!outcome) continue;
        total.blow.energy_spent += outcome->blow.energy_spent;
        total.blow.mass_freed += outcome->blow.mass_freed;
        total.reach = std::max(total.reach, outcome->reach);
        total.exit_speed += outcome->exit_speed / count;
        total.crushed = total.crushed || outcome->crushed;
    }
    if (total.blow.energy_spent == 0) {
        // A harder contact has just knocked this piece out, so this share of the striker meets nothing.
        const bool gone = impact.piece != no_index && object.structure().damage(impact.piece) >= 1;
        if (gone && !struck.moves() && !by_rubble) rebound(contact, 1, false);
        return false;
    }

    const Touch& first = touches.front();
    Kick kick{.body = struck.body,
              .piece = wreck.heir_of(first.piece, first.point),
              .point = first.point,
              .reach = total.reach};
    float going_on = total.exit_speed;
    if (!struck.moves() && !by_rubble && going_on > 0) {
        // The striker shares its momentum with what it knocks out, the nearer half of which keeps up with it.
        going_on *= felt_mass / (felt_mass + total.blow.mass_freed / 2);
        kick.impulse = normal * (felt_mass * (going_on - total.exit_speed));
        kick.most_speed = lead * going_on;
    }
    object.note_blow(kick, total.blow, cause_of(contact));
    if (total.crushed && struck.moves()) object.pending.crushes.push_back({struck.body, normal, contact.speed});
    if (going_on > 0) rebound(contact, going_on / contact.speed, false);
    return true;
}

void Collisions::rebound(const Contact& contact, float kept, bool snapped) {
    const float lost = std::max(1 - kept * kept, 0.0F);
    for (const ContactSide* side : {&contact.a, &contact.b}) {
        if (side->mass == infinity) continue;
        rebounds_.push_back({side->body, rebounds_.size(), side->velocity, side->angular_velocity, hardness_of(contact),
                             lost, snapped});
    }
}

void Collisions::apply_rebounds(Physics& physics) {
    std::ranges::sort(rebounds_, {}, [](const Rebound& r) { return std::pair(r.body, r.order); });
    for (auto next = rebounds_.begin(); next != rebounds_.end();) {
        const Rebound& first = *next;
        // A snap puts a limit on the force, however many contacts share it.
        float hardness = 0;
        float in_dents = 0;
        float lost = 1;
        for (; next != rebounds_.end() && next->body == first.body; ++next) {
            if (next->snapped) {
                lost = std::min(lost, next->lost);
            } else {
                hardness += next->hardness;
                in_dents += next->hardness * next->lost;
            }
        }
        const float kept = std::sqrt(1 - (hardness > 0 ? std::min(lost, in_dents / hardness) : lost));
        if (const auto state = physics.state(first.body); state && kept > 0) {
            (void)physics.set_velocity(first.body, glm::mix(state->velocity, first.velocity, kept),
                                       glm::mix(state->angular_velocity, first.angular_velocity, kept));
        }
    }
    rebounds_.clear();
}

}  // namespace sunder
