// Takes force to the things that it can break. There are two sorts. A press is judged in the step in which a body runs
// into something, or is driven into it. Lasting loads are weighed every few steps, and only where something has moved.
#pragma once

#include "core/block_allocator.h"
#include "core/initial_capacity.h"
#include "world/loads/load_bearer.h"
#include "world/system.h"

#include <vector>

namespace sunder {

class Loads {
public:
    explicit Loads(WorldCore& core) : core_(core) {
        reserve_initial_capacity(stale_, loaders_, waits_, contacts_, loaded_, loads_);
    }

    /// Has a body weighed again, if it is one that can be.
    void mark(BodyId body);
    /// Before the systems have their turns, so that a wall which gives way is not first crushed piece by piece,
    void before_contacts();
    /// and after them.
    void after_step();

    void clear();
    void transfer(Archive& archive);

private:
    using BodyPair = std::pair<BodyId, BodyId>;

    struct Target {
        LoadBearer* bearer = nullptr;  ///< Null for a body that nothing can load.
        ObjectId object;
    };

    bool has_work() const;
    Target target_of(BodyId body) const;

    // presses.cpp
    void press_with_kinematic_bodies();
    /// With those that closed at over the solidity of what they struck, or with the others.
    void press_with_dynamic_bodies(bool fast);
    void press_with(const Contact& contact);
    std::optional<float> deal(const Target& target, const Press& press);

    // loads.cpp
    void mark_what_has_changed();
    void weigh(BodyId body);
    void leave_out_jerks(BodyId body);

    WorldCore& core_;

    // Each is in order.
    Vector<BodyId> stale_;
    Vector<BodyPair> loaders_;  ///< A body, and one that it bore when it was last weighed. Null is a cable.
    Vector<std::pair<BodyId, std::uint64_t>> waits_;  ///< The first step in which a body may be weighed again.
    Vector<std::pair<BodyId, float>> pulls_;  ///< The newtons of its joints and cables when it was last weighed.
    bool stirred_ = false;                    ///< Something has moved or gone since the last weighing.

    // Scratch.
    bool damaged_ = false;
    std::vector<Intrusion> intrusions_;
    Vector<Contact> contacts_;
    std::vector<BodyPair> loaded_;
    std::vector<Load> foreign_;  ///< Of kinematic bodies and cables.
    std::vector<Load> loads_;
};

}  // namespace sunder
