// The harm that a step's contacts do.
#pragma once

#include "world/destructibles/destructible.h"
#include "world/part.h"

#include <span>
#include <vector>

namespace sunder {

class Collisions {
public:
    /// `contact.a` is a body of a destructible.
    void add(const Contact& contact) { contacts_.push_back(contact); }

    /// Calls `visit(contacts)` for each body that has any, then gives back the motion that breaks did not use up.
    template <class Visit>
    void resolve_each(Physics& physics, Visit visit) {
        sort();
        for (std::size_t first = 0, last = 0; first < contacts_.size(); first = last) {
            while (last < contacts_.size() && contacts_[last].a.body == contacts_[first].a.body) ++last;
            visit(std::span<const Contact>(contacts_).subspan(first, last - first));
        }
        contacts_.clear();
        apply_rebounds(physics);
    }

    /// Damages an object by all the contacts of one of its bodies. False if it took no harm.
    bool harm(WorldCore& core, Destructible& object, std::span<const Contact> contacts);

private:
    struct Struck;

    /// One piece's part in a contact. In the asset's space.
    struct Touch {
        const Contact* contact = nullptr;
        std::uint32_t piece = 0;
        Vec3 point{0};
        float share = 1;  ///< Of the contact's own impulse.
        Vec3 impulse{0};  ///< What a loose body really took there.
    };

    /// A body that broke something, or broke itself, and so is not stopped as the solver thought.
    struct Rebound {
        BodyId body;
        std::size_t order = 0;
        Vec3 velocity{0};  ///< Before the contact.
        Vec3 angular_velocity{0};
        float hardness = 0;    ///< Twice the energy of the collision.
        float lost = 0;        ///< The share of that.
        bool snapped = false;  ///< It stands for all of the body's contacts.
    };

    void sort();
    void find_touches(const Struck& struck, const Contact& contact, float share);
    void share_impulse(const Struck& struck, const ContactSide& before);
    bool snap(const Struck& struck, std::span<const Contact> contacts);
    bool dent(const Struck& struck, std::span<const Touch> touches);
    void rebound(const Contact& contact, float kept, bool snapped);
    void apply_rebounds(Physics& physics);

    // All of these are empty, or scratch, between steps.
    std::vector<Contact> contacts_;
    std::vector<Rebound> rebounds_;
    std::vector<Touch> touches_;
    std::vector<Touch> candidates_;
    std::vector<PointLoad> loads_;
};

}  // namespace sunder
