// Cracked faces that press together.
#pragma once

#include "structure/stress/network.h"

#include <optional>

namespace sunder::stress {

/// The part of a cracked bond that is closed.
struct Contact {
    std::uint32_t bond = 0;
    float share = 0;  ///< Of its width. Zero if it is open.
    float grip = 1;   ///< Below 1 it slides, and is that much softer.
    Vec3 edge{0};     ///< From its centre to the edge that presses hardest.
};

/// How a cracked bond lies when the nodes have moved so. With no motions it is closed.
Contact contact_under(const Network& network, const Conditions& conditions, std::uint32_t bond,
                      std::span<const PreciseSix> motions);

/// A bond, or the closed part of one, as a solution stretches it.
struct Carrier {
    Link link;
    Face face;
    PreciseSix stretch;

    PreciseSix load() const { return link.load(stretch); }
    Traction traction() const { return traction_on(face, link, stretch); }
};

/// The contact must be closed. With no motions there is no stretch.
Carrier carrier_of(const Network& network, const Contact& contact, std::span<const PreciseSix> motions);

/// Where the nodes have come to balance.
struct Balance {
    std::vector<PreciseSix> motions;  ///< For each node.
    std::vector<Contact> contacts;    ///< As they were taken to be, in the order of their bonds.

    bool carries(const Conditions& conditions, std::uint32_t bond) const {
        return conditions.is_intact(bond) || (conditions.bonds[bond] == BondState::cracked && closed(bond) != nullptr);
    }
    /// Of a bond that carries().
    Carrier carrier(const Network& network, const Conditions& conditions, std::uint32_t bond) const;

private:
    const Contact* closed(std::uint32_t bond) const;
};

/// Adds up how far the contacts of a balance are from those that its motions call for.
class ContactError {
public:
    void add(const Network& network, const Conditions& conditions, const Balance& balance, const Contact& taken);
    /// `whole_load` is the sum of all the forces on the structure.
    bool matters(double whole_load) const;

private:
    double misplaced_ = 0;
    double carried_ = 0;
    double strength_ = 0;
};

}  // namespace sunder::stress
