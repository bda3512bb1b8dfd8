// The solver has already stopped two bodies when their contact is reported. If one of them breaks, they are given
// back the part of their motion that the break did not use up. It is the same part for both, which keeps momentum.
#include "world/debris/debris_part.h"
#include "world/destructibles/destructible_part.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr std::size_t most_touching = 24;
constexpr float contact_margin = 0.02F;  // Metres.
/// What is knocked out of a wall may fly this much faster than what knocked it.
constexpr float lead = 1.3F;

/// The level of the smallest clusters that a contact may free, when so much is moving already.
std::uint8_t grain_for(float crowding) {
    return crowding < 1 ? 0 : (crowding < 2 ? 1 : 2);
}

/// Contacts that point the same way are reported as one, though a building lands on all its columns. This finds the
/// pieces that reach the contact's plane, over the other body, with a piece's width or more between them.
void find_touching(const Destructible& object, const Contact& contact, const Pose& pose, const Aabb& other, float depth,
                   std::vector<std::uint32_t>& touching) {
    const Vec3 normal = glm::conjugate(pose.rotation) * contact.normal;
    const float plane = glm::dot(normal, pose.unapply(contact.point)) - depth;
    const Structure& structure = object.structure();
    for (const std::uint32_t piece : structure.pieces_of(structure.island_of(touching.front()))) {
        const Aabb& box = object.wreck->bounds_of(piece);
        if (glm::dot(normal, box.center()) + glm::dot(glm::abs(normal), box.size()) / 2 < plane) continue;
        const auto apart = [&](std::uint32_t found) { return !object.wreck->bounds_of(found).overlaps(box); };
        if (!std::ranges::all_of(touching, apart)) continue;
        const Piece& shape = object.wreck->piece(piece);
        const auto height = [&](const Vec3& point) { return glm::dot(normal, point); };
        const Vec3 tip = Vec3(shape.center) + std::ranges::max(shape.hulls.front().points, {}, height);
        if (height(tip) < plane || height(tip) > plane + 3 * depth || !other.contains(pose.apply(tip))) continue;
        touching.push_back(piece);
        if (touching.size() == most_touching) return;
    }
}

}  // namespace

void DestructiblePart::on_contact(ObjectId id, const Contact& contact) {
    Destructible* object = find(id);
    if (object == nullptr || !core().decides() || !object->def.activation.by_contact) return;
    if (contact.a.cosmetic || contact.b.cosmetic || !(contact.impulse > 0)) return;
    Physics& physics = core().physics();
    const auto pose = physics.pose(contact.a.body);
    if (!pose) return;
    Wreck& wreck = *object->wreck;
    const Vec3 point = pose->unapply(contact.point);
    const std::uint32_t piece = wreck.heir_of(contact.a.tag.part, point);
    if (piece == no_index) return;
    const Structure& structure = wreck.structure();
    const bool alone = structure.pieces_of(structure.island_of(piece)).size() == 1;
    const bool own_body = object->lumps.contains(contact.a.body) && object->lumps[contact.a.body].island != no_index;
    if (alone && own_body && wreck.depth_of(piece) >= object->def.refracture.depth) return;

    const bool moves = contact.a.mass < infinity;
    const bool by_rubble = owner_of(contact.b.body, contact.b.tag).kind == ObjectKind::destructible;
    const float felt_mass = contact.impulse / contact.speed;
    Impact impact{.piece = piece,
                  .point = point,
                  .speed = contact.speed,
                  .mass = by_rubble ? felt_mass / 2 : felt_mass,
                  .seconds = core().step_seconds(),
                  .grain = by_rubble || own_body ? grain_for(DebrisPart::of(core()).crowding()) : std::uint8_t{0}};
    if (!wreck.harms(impact)) return;

    touching_.assign(1, piece);
    if (const auto other = physics.bounds(contact.b.body); other && !by_rubble) {
        const float depth = contact_margin + contact.speed * core().step_seconds();
        if (contact.b.mass < contact.a.mass) {
            impact.width = std::min({other->size().x, other->size().y, other->size().z});
        } else if (moves) {
            find_touching(*object, contact, *pose, other->grown(depth), depth, touching_);
        }
    }

    const auto share = 1 / static_cast<float>(touching_.size());
    impact.mass *= share;
    ImpactOutcome total;
    for (const std::uint32_t touched : touching_) {
        impact.piece = touched;
        impact.point = glm::clamp(point, wreck.bounds_of(touched).min, wreck.bounds_of(touched).max);
        const auto outcome = wreck.collide(impact, core().executor());
        if (!outcome) continue;
        total.blow.energy_spent += outcome->blow.energy_spent;
        total.blow.mass_freed += outcome->blow.mass_freed;
        total.reach = std::max(total.reach, outcome->reach);
        total.exit_speed += share * outcome->exit_speed;
    }

    Kick kick{.body = contact.a.body, .piece = wreck.heir_of(piece, point), .point = point, .reach = total.reach};
    float going_on = total.exit_speed;
    if (!moves && !by_rubble && going_on > 0) {
        // The striker shares its momentum with what it knocks out, the nearer half of which keeps up with it.
        going_on *= felt_mass / (felt_mass + total.blow.mass_freed / 2);
        kick.impulse = glm::conjugate(pose->rotation) * contact.normal * (felt_mass * (going_on - total.exit_speed));
        kick.most_speed = lead * going_on;
    }
    const ObjectId other = owner_of(contact.b.body, contact.b.tag);
    note_blow(id, kick, total.blow, {other, contact.point, contact.normal, contact.speed, contact.impulse});

    if (going_on <= 0) return;
    const float kept = std::min(going_on / contact.speed, 1.0F);
    for (const ContactSide* side : {&contact.a, &contact.b}) {
        if (side->mass < infinity)
            rebounds_.push_back({side->body, side->velocity, side->angular_velocity, 1 - kept * kept});
    }
}

void DestructiblePart::apply_rebounds() {
    std::ranges::stable_sort(rebounds_, {}, &Rebound::body);
    for (auto next = rebounds_.begin(); next != rebounds_.end();) {
        const Rebound& first = *next;
        float lost = 0;
        for (; next != rebounds_.end() && next->body == first.body; ++next) lost += next->lost;
        const auto state = core().physics().state(first.body);
        if (!state || lost >= 1) continue;
        const float kept = std::sqrt(1 - lost);
        (void)core().physics().set_velocity(first.body, glm::mix(state->velocity, first.velocity, kept),
                                            glm::mix(state->angular_velocity, first.angular_velocity, kept));
    }
    rebounds_.clear();
}

}  // namespace sunder
