// Finds what has run into a standing object or a pane, and with what force.
#include "world/characters/character_system.h"
#include "world/loads/loads.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr float least_energy = 0.5F;  ///< Joules. A dynamic body with less presses on nothing.

ObjectId source_of(const Physics& physics, BodyId body) {
    return physics.contains(body) ? owner_of(body, *physics.tag(body)) : ObjectId();
}

/// Nothing for the bones of a chain. A character's limbs all press with its strength, but only its root has its mass.
std::optional<Press> kinematic_press(const WorldCore& core, std::span<const Intrusion> places) {
    const Intrusion& first = places.front();
    Press press{source_of(core.physics(), first.by), first.into.body, places};
    press.kinematic = true;
    for (const Intrusion& place : places) {
        press.way -= place.normal;
        press.velocity += place.velocity / static_cast<float>(places.size());
    }
    press.way = normalize_or(press.way, -first.normal);
    if (press.source.kind == ObjectKind::body) {
        press.drive = drive_of(core.physics(), first.by);
    } else if (press.source.kind == ObjectKind::character) {
        const Character& character =
            *core.system<CharacterSystem>(ObjectKind::character).all().find(press.source.as<CharacterId>());
        press.drive = Drive::of_motor(character.mass, character.max_force);
        press.velocity = character.motion.velocity;
    } else {
        return {};
    }
    return press;
}

}  // namespace

std::optional<float> Loads::deal(const Target& target, const Press& press) {
    const std::optional<float> kept = target.bearer->on_press(target.object, press);
    damaged_ = damaged_ || kept;
    return kept;
}

void Loads::press_with_kinematic_bodies() {
    find_intrusions(core_.physics(), intrusions_);
    const auto pair_of = [&](const Intrusion& one) {
        return std::pair(source_of(core_.physics(), one.by).packed(), one.into.body);
    };
    std::ranges::sort(intrusions_, {},
                      [&](const Intrusion& one) { return std::tuple(pair_of(one), one.by, one.into.shape); });
    for (std::span<const Intrusion> rest = intrusions_; !rest.empty();) {
        const auto end =
            std::ranges::find_if(rest, [&](const Intrusion& one) { return pair_of(one) != pair_of(rest[0]); });
        const std::span<const Intrusion> places(rest.begin(), end);
        rest = rest.subspan(places.size());
        const Intrusion& first = places.front();
        const Target target = target_of(first.into.body);
        const std::optional<Press> press = target.bearer != nullptr ? kinematic_press(core_, places) : std::nullopt;
        if (!press || !target.bearer->feels(target.object, press->body, press->source)) continue;

        const std::size_t before = core_.coming_events().size();
        if (deal(target, *press)) {
            // The physics knows of no contact, and the hit comes before what it broke.
            core_.coming_events().insert(core_.coming_events().begin() + static_cast<std::ptrdiff_t>(before),
                                         {.type = EventType::hit,
                                          .object = target.object,
                                          .part = first.into.tag.part,
                                          .other = press->source,
                                          .other_part = core_.physics().tag(first.by)->part,
                                          .body = first.into.body,
                                          .point = first.point,
                                          .normal = -press->way,
                                          .speed = -glm::dot(first.velocity, first.normal),
                                          .material = first.into.material,
                                          .time = core_.time()});
        } else if (target.object.kind == ObjectKind::destructible) {
            // What holds here may yet be too weak far away, as a mast is at its foot.
            const Vec3 share = press->way * (press->drive.steady_force / static_cast<float>(places.size()));
            for (const Intrusion& place : places) foreign_.push_back({{place.into, place.by, place.point, share}});
        }
    }
}

void Loads::press_with_dynamic_bodies(bool fast) {
    const Physics& physics = core_.physics();
    contacts_.clear();
    for (const std::span<const Contact> list : {std::span(physics.report().contacts), nudges(physics)}) {
        for (const Contact& contact : list) {
            if ((contact.a.mass == infinity) == (contact.b.mass == infinity)) continue;
            if (contact.impulse * contact.speed < 2 * least_energy || contact.a.tag.owner == contact.b.tag.owner)
                continue;
            const ContactSide& firm = contact.a.mass == infinity ? contact.a : contact.b;
            if (firm.tag.owner == 0 || contact.a.cosmetic || contact.b.cosmetic) continue;
            Contact& kept = contacts_.emplace_back(contact);
            if (&firm == &contact.a) continue;
            std::swap(kept.a, kept.b);
            kept.normal = -kept.normal;
        }
    }
    std::ranges::sort(contacts_, {}, [](const Contact& c) {
        return std::tuple(c.a.body, c.b.body, -c.impulse * c.speed, c.a.shape, c.b.shape, c.point.x, c.point.y,
                          c.point.z);
    });
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        const Contact& contact = contacts_[i];
        const bool is_hardest =
            i == 0 || contacts_[i - 1].a.body != contact.a.body || contacts_[i - 1].b.body != contact.b.body;
        if (is_hardest && (contact.speed > contact.a.material->solidity) == fast) press_with(contact);
    }
    core_.check(core_.rebounds().apply(core_.physics()));
}

void Loads::press_with(const Contact& contact) {
    const Physics& physics = core_.physics();
    const Target target = target_of(contact.a.body);
    const ObjectId source = source_of(physics, contact.b.body);
    if (target.bearer == nullptr || !physics.contains(contact.b.body)) return;
    if (physics.state(contact.a.body)->motion != Motion::fixed ||
        !target.bearer->feels(target.object, contact.a.body, source))
        return;

    // What gravity has added in this step is no blow. Nor is one that is less than the body's weight, which is weighed.
    const float fall = std::max(-glm::dot(physics.gravity(), contact.normal), 0.0F);
    const float speed = contact.speed - fall * core_.step_seconds();
    if (speed * speed < 2 * fall * core_.def().settings.glass.stopping_distance) return;
    const float mass = std::min(contact.impulse / contact.speed, contact.b.mass);
    if (speed <= 0 || mass * speed * speed < 2 * least_energy) return;
    intrusions_.clear();
    find_intrusions(physics, contact, intrusions_);
    if (intrusions_.empty()) return;

    const float going_on = -glm::dot(physics.state(contact.b.body)->velocity_at(contact.point), contact.normal);
    const Press press{.source = source,
                      .body = contact.a.body,
                      .places = intrusions_,
                      .way = -contact.normal,
                      .velocity = -speed * contact.normal,
                      .drive = {mass},
                      .stopped = going_on < speed / 2};
    if (const std::optional<float> kept = deal(target, press)) core_.rebounds().add(contact, *kept, true);
}

}  // namespace sunder
