// What a step must note for loads to be worked out after it, as Jolt forgets it.
#pragma once

#include "core/block_allocator.h"
#include "core/initial_capacity.h"
#include "physics/body_table.h"
#include "physics/springs.h"
#include "sunder/physics/contact.h"

#include <mutex>
#include <span>

namespace sunder {

class LoadRecorder {
public:
    LoadRecorder() { reserve_initial_capacity(loaded_, nudges_); }

    /// Before the update, which uses up the forces that were added.
    void begin_step(const JoltSystem& system, const BodyTable& bodies);

    /// Whether a contact may load a body of a world's object. `rise` is one if `other` lies squarely on it.
    static bool may_load(const BodyRecord* record, const JPH::Body& other, const BodyRecord* other_record, float rise,
                         float depth);
    /// From any thread.
    void note_load(BodyId body, BodyId from);
    /// For a contact that closes, but too slowly to be reported. From any thread.
    void note_nudge(const Contact& contact);

    /// What add_force() and add_torque() had given a body for the last step.
    Wrench applied_to(BodyId body) const;
    /// Both are in no fixed order.
    std::span<const std::pair<BodyId, BodyId>> loaded() const { return loaded_; }
    std::span<const Contact> nudges() const { return nudges_; }

private:
    Vector<std::pair<BodyId, Wrench>> applied_;  ///< In order of ids.
    JPH::BodyIDVector active_;

    std::mutex mutex_;
    Vector<std::pair<BodyId, BodyId>> loaded_;
    Vector<Contact> nudges_;
};

}  // namespace sunder
