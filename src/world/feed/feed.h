// One reader's place in the changes of a world. Between reads it only marks bodies and objects. A read looks at those
// that are marked, and compares them with what the reader was last told.
#pragma once

#include "core/dirty_set.h"
#include "world/feed/collider_list.h"
#include "world/feed/view.h"

#include <memory>
#include <vector>

namespace sunder {

class Feed {
public:
    Feed(WorldCore& core, const FeedDef& def);

    /// The flags are those of `body_change`. An object that is `altered` has another look or other user data.
    void mark_body(std::uint32_t slot, std::uint8_t flags) { dirty_bodies_.mark(slot, flags); }
    void mark_object(ObjectId object, std::uint8_t flags);
    void doubt_everything() { all_in_doubt_ = true; }

    void before_step();
    void after_step();
    Changes read();

    // For views

    const WorldCore& core() const { return core_; }
    const FeedDef& def() const { return def_; }
    DrawList& list() { return list_; }
    const std::shared_ptr<const Palette>& glass_palette() const { return glass_palette_; }
    /// The world's own copy.
    const Material* keep(const Material& material);
    /// Has a rigid instance ride on a body, at `offset` in its space. `moved` says that it was not there before.
    void attach(BodyId body, Instance& instance, const Vec3& offset = Vec3(0), bool moved = false);
    /// Has View::carry() called with `part` whenever `body` moves, and in this read if `now`.
    void attach_part(BodyId body, std::uint32_t part, bool now);
    /// Has View::follow() called in this read.
    void follow_now(ObjectId object) { mark_object(object, body_change::moved); }
    /// For the view that is being updated.
    void watch_steps();

private:
    struct Rider {
        InstanceId id;
        Vec3 offset{0};
        bool placed = false;
    };

    struct BodyEntry {
        BodyId body;
        Transform carried;  ///< Where its riders were last placed.
        std::vector<Rider> riders;
        std::vector<std::uint32_t> parts;
        View* view = nullptr;  ///< Null unless it has riders or parts.
        ObjectId owner;
    };

    struct ObjectEntry {
        ObjectId latest;  ///< The last that was seen alive in this slot.
        ObjectId shown;
        std::unique_ptr<View> view;
        std::vector<std::uint32_t> carriers;  ///< Slots of bodies.
    };

    static std::uint32_t slot_of(ObjectId object);

    void mark_everything();
    void mark_the_blended(DirtySet& dirty, DirtySet& blended) const;
    void mark_bodies_of_altered_objects();
    void update_body(std::uint32_t slot, std::uint8_t flags);
    void update_object(std::uint32_t slot);
    BodyEntry& carrier(BodyId body);
    void move_bodies();
    void carry(BodyEntry& entry, const Transform& transform);

    WorldCore& core_;
    FeedDef def_;
    std::shared_ptr<const Palette> glass_palette_;
    DrawList list_;  ///< It must outlive the views.
    ColliderList colliders_;
    std::vector<BodyEntry> bodies_;
    std::vector<std::unique_ptr<ObjectEntry>> objects_;  ///< By slot_of().
    std::vector<std::uint32_t> watchers_;                ///< Slots of objects, in order.
    std::uint32_t updating_ = 0;                         ///< The slot of the object in hand.

    bool all_in_doubt_ = true;
    DirtySet dirty_bodies_;
    DirtySet dirty_objects_;
    DirtySet blended_bodies_;  ///< Those that were marked when the last step was read, or since.
    DirtySet blended_objects_;
    std::uint64_t step_read_ = 0;
    float blend_read_ = 1;
};

}  // namespace sunder
