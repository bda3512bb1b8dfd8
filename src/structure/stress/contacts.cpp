// A cracked face bears no tension, so only the part of it that the last motions close is given springs. To solve with
// those and look again is Newton's method for such a face.
#include "structure/stress/contacts.h"

#include <algorithm>

namespace sunder::stress {
namespace {

/// A contact that is narrower or softer than this is open.
constexpr double least_contact = 0.02;
/// Contacts are left as they are once no more than this share of their force is wrong...
constexpr double misplaced_share = 0.1;
/// ...or what is wrong is no more than this share of what they bore in tension before they cracked, and of
/// the structure's whole load.
constexpr double negligible_share = 0.02;

PreciseSix stretch_of(const Network& network, std::uint32_t bond, const Link& link,
                      std::span<const PreciseSix> motions) {
    return motions.empty() ? PreciseSix{}
                           : link.stretch(motions[network.ends[bond][0]], motions[network.ends[bond][1]]);
}

/// The faces of a jagged crack lock into each other, so it slides along its mean plane and not along each of them.
DVec3 crack_normal(const Network& network, const Conditions& conditions, std::uint32_t bond) {
    const DVec3 own(network.faces[bond].normal);
    DVec3 sum(0);
    for (const std::uint32_t side : {0, 1}) {
        const std::uint32_t node = network.ends[bond][side];
        for (const Network::Neighbor& next : network.neighbors_of(node)) {
            if (conditions.bonds[next.bond] != BondState::cracked) continue;
            const Face& face = network.faces[next.bond];
            const DVec3 area =
                DVec3(face.normal) * double{network.ends[next.bond][side] == node ? face.area : -face.area};
            if (glm::dot(area, own) > 0) sum += area;
        }
    }
    return normalize_or(sum, own);
}

}  // namespace

Contact contact_under(const Network& network, const Conditions& conditions, std::uint32_t bond,
                      std::span<const PreciseSix> motions) {
    const Face& face = network.faces[bond];
    const PreciseSix stretch = stretch_of(network, bond, network.links[bond], motions);
    if (stretch.linear == DVec3(0) && stretch.angular == DVec3(0)) return {bond, 1};

    const DVec3 normal(face.normal);
    const DVec3 gradient = glm::cross(normal, stretch.angular);
    const double opening = glm::dot(stretch.linear, normal);
    const double rise = face.rise(gradient);
    const double share = rise > std::abs(opening) ? (rise - opening) / (2 * rise) : opening < 0 ? 1 : 0;
    if (!(share >= least_contact)) return {bond};
    const DVec3 edge = share < 1 ? face.spread * gradient * (-3 / rise) : DVec3(0);

    const DVec3 shift = stretch.linear + glm::cross(stretch.angular, (1 - share) * edge);
    const DVec3 across = crack_normal(network, conditions, bond);
    const double pressing = -glm::dot(shift, across);
    const double held = face.strength.friction * std::max(pressing, 0.0);
    const double sliding = glm::length(shift + pressing * across);
    // With a softer spring it slides further, so the square gets there in fewer passes.
    const double grip = held >= sliding ? 1 : held * held / (sliding * sliding);
    if (!(grip >= least_contact)) return {bond};
    return {bond, static_cast<float>(share), static_cast<float>(grip), Vec3(edge)};
}

Carrier carrier_of(const Network& network, const Contact& contact, std::span<const PreciseSix> motions) {
    Face face = network.faces[contact.bond];
    const Vec3& edge = contact.edge;
    const float narrowing = (1 - contact.share * contact.share) / 3;
    face.area *= contact.share;
    face.modulus *= contact.grip;
    face.spread.diagonal = glm::max(face.spread.diagonal - narrowing * edge * edge, 0.0F);
    face.spread.off -= narrowing * edge * Vec3(edge.y, edge.z, edge.x);

    Link link = network.links[contact.bond];
    link.arm += (1 - contact.share) * edge;
    link.other_arm += (1 - contact.share) * edge;
    return {spring_over(face, link), face, stretch_of(network, contact.bond, link, motions)};
}

const Contact* Balance::closed(std::uint32_t bond) const {
    const auto found = std::ranges::lower_bound(contacts, bond, {}, &Contact::bond);
    return found != contacts.end() && found->bond == bond && found->share > 0 ? &*found : nullptr;
}

Carrier Balance::carrier(const Network& network, const Conditions& conditions, std::uint32_t bond) const {
    if (!conditions.is_intact(bond)) return carrier_of(network, *closed(bond), motions);
    return {network.links[bond], network.faces[bond], stretch_of(network, bond, network.links[bond], motions)};
}

void ContactError::add(const Network& network, const Conditions& conditions, const Balance& balance,
                       const Contact& taken) {
    const auto force_of = [&](const Contact& contact) {
        return contact.share > 0 ? carrier_of(network, contact, balance.motions).load().linear : DVec3(0);
    };
    const DVec3 before = force_of(taken);
    const DVec3 after = force_of(contact_under(network, conditions, taken.bond, balance.motions));
    if (before == DVec3(0) && after == DVec3(0)) return;
    const Face& face = network.faces[taken.bond];
    misplaced_ += glm::distance(before, after);
    carried_ += glm::length(before);
    if (face.strength.tension < infinity) strength_ += double{face.area} * face.strength.tension;
}

bool ContactError::matters(double whole_load) const {
    return misplaced_ > misplaced_share * carried_ && misplaced_ > negligible_share * std::min(strength_, whole_load);
}

}  // namespace sunder::stress
