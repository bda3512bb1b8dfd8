// The solver has already stopped two bodies when their contact is reported. If one of them breaks, they are given
// back the part of their motion that the break did not use up.
#pragma once

#include "sunder/physics/physics.h"

#include <vector>

namespace sunder {

class Rebounds {
public:
    /// For `contact.b`, which broke through a pane: gives it back its velocity from before the contact, less
    /// `lost_impulse` (N s, zero or above) along the normal.
    Status carry_through(Physics& physics, const Contact& contact, float lost_impulse);
    /// Notes that both bodies keep this share of their motion, which keeps momentum. A snap stands for all of a
    /// body's contacts.
    void add(const Contact& contact, float kept, bool snapped);
    /// Gives back what add() has noted.
    Status apply(Physics& physics);
    void begin_step() { slowings_.clear(); }

private:
    /// What a body has lost in this step to the panes that it broke.
    struct Slowing {
        BodyId body;
        Vec3 change{0};
    };

    struct Entry {
        ContactSide side;
        float hardness = 0;  ///< Twice the energy of the collision.
        float lost = 0;      ///< The share of that.
        bool snapped = false;
    };

    std::vector<Slowing> slowings_;
    std::vector<Entry> entries_;
};

}  // namespace sunder
