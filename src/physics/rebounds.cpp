#include "physics/rebounds.h"

#include "core/errors.h"

#include <algorithm>
#include <utility>

namespace sunder {

Status Rebounds::carry_through(Physics& physics, const Contact& contact, float lost_impulse) {
    const ContactSide& striker = contact.b;
    if (striker.mass == infinity || !physics.contains(striker.body)) return {};
    auto slowing = std::ranges::find(slowings_, striker.body, &Slowing::body);
    if (slowing == slowings_.end()) slowing = slowings_.insert(slowing, {striker.body});
    // However much it loses, it does not bounce back from what it broke.
    const float left = std::max(contact.speed - glm::dot(slowing->change, contact.normal), 0.0F);
    slowing->change += std::min(lost_impulse / striker.mass, left) * contact.normal;
    return physics.set_velocity(striker.body, striker.velocity + slowing->change, striker.angular_velocity);
}

void Rebounds::add(const Contact& contact, float kept, bool snapped) {
    const float lost = std::max(1 - kept * kept, 0.0F);
    for (const ContactSide& side : {contact.a, contact.b}) {
        if (side.mass != infinity) entries_.push_back({side, contact.impulse * contact.speed, lost, snapped});
    }
}

Status Rebounds::apply(Physics& physics) {
    std::vector<Entry> entries = std::exchange(entries_, {});
    std::ranges::stable_sort(entries, {}, [](const Entry& entry) { return entry.side.body; });
    for (auto next = entries.begin(); next != entries.end();) {
        const ContactSide& before = next->side;
        // A snap puts a limit on the force, however many contacts share it.
        float hardness = 0;
        float in_dents = 0;
        float lost = 1;
        for (; next != entries.end() && next->side.body == before.body; ++next) {
            if (next->snapped) {
                lost = std::min(lost, next->lost);
            } else {
                hardness += next->hardness;
                in_dents += next->hardness * next->lost;
            }
        }
        const float kept = std::sqrt(1 - (hardness > 0 ? std::min(lost, in_dents / hardness) : lost));
        if (const auto state = physics.state(before.body); state && kept > 0) {
            SUNDER_TRY(physics.set_velocity(before.body, glm::mix(state->velocity, before.velocity, kept),
                                            glm::mix(state->angular_velocity, before.angular_velocity, kept)));
        }
    }
    return {};
}

}  // namespace sunder
