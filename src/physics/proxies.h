// A dynamic proxy is an ordinary body whose state the host overwrites before each step. While it touches only other
// proxies, what happens to it here is forgotten, as the host works out the same. Once it is coupled to something of
// Sunder's, its whole change of velocity but for gravity is owed to the host. That includes the push of the host's own
// floor, without which a stone would sink through the crate that it lies on.
#pragma once

#include "core/archive.h"
#include "sunder/physics/physics.h"

#include <map>
#include <mutex>
#include <vector>

namespace sunder {

class Proxies {
public:
    bool contains(BodyId body) const { return find(body) != nullptr; }
    void add(BodyId body, std::uint64_t user_data);
    void forget(BodyId body);

    Status move(Physics& physics, std::span<const ProxyState> states);
    std::span<const ProxyImpulse> take_impulses(const Physics& physics);

    /// Each is given the bodies that are awake.
    void before_update(Physics& physics, std::span<const BodyId> awake);
    void after_update(const Physics& physics, std::span<const BodyId> moved);
    /// For a contact of at least one proxy, with anything that can push it. From any thread.
    void note_touch(BodyId a, BodyId b);

    friend void transfer(Archive& archive, Proxies& proxies);

private:
    struct Proxy {
        BodyId body;  ///< Null in a vacant entry.
        std::uint64_t user_data = 0;
        /// The velocities that are accounted for: by the host, by gravity, or by what is owed.
        Vec3 velocity{0};
        Vec3 spin{0};
        bool coupled = false;  ///< In its last step.
        bool touched = false;  ///< In the step that is under way.
    };

    /// What has built up since the host last took its impulses.
    struct PendingImpulse {
        ProxyImpulse owed;
        Vec3 travel{0};  ///< Of its centre, in `seconds` of coupled steps.
        float seconds = 0;
    };

    const Proxy* find(BodyId body) const {
        return body && body.index < proxies_.size() && proxies_[body.index].body == body ? &proxies_[body.index]
                                                                                         : nullptr;
    }
    Proxy* find(BodyId body) { return const_cast<Proxy*>(std::as_const(*this).find(body)); }

    Status move(Physics& physics, Proxy& proxy, const ProxyState& state);
    PendingImpulse& pending_impulse_of(const Proxy& proxy);
    bool add_motion_impulse(const Physics& physics, Proxy& proxy);
    void spread_touches(const Physics& physics);
    void settle(const Physics& physics, Proxy& proxy);
    void add_weight_impulses(const Physics& physics);
    void add_contact_impulses(const Physics& physics);

    std::vector<Proxy> proxies_;   ///< By the index of the body.
    std::vector<BodyId> resting_;  ///< Asleep, and coupled.
    std::map<BodyId, PendingImpulse> debts_;
    std::vector<ProxyImpulse> taken_;

    std::mutex touches_mutex_;
    std::vector<std::pair<BodyId, BodyId>> touches_;
};

}  // namespace sunder
