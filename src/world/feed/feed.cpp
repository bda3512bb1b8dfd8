#include "world/feed/feed.h"

#include "core/prefetch.h"
#include "physics/transfer.h"
#include "sunder/glass/appearance.h"
#include "world/debris/debris_system.h"
#include "world/feed/feed_hub.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace sunder {

Feed::Feed(WorldCore& core, const FeedDef& def)
    : core_(core), def_(def), glass_palette_(std::make_shared<const Palette>(sunder::glass_palette())) {
    def_.instances = def.instances && !core.def().server;
}

std::uint32_t Feed::slot_of(ObjectId object) {
    constexpr auto kinds = static_cast<std::uint32_t>(ObjectKind::debris) + 1;
    return object.index * kinds + static_cast<std::uint32_t>(object.kind);
}

// Marks

void Feed::mark_object(ObjectId object, std::uint8_t flags) {
    // The bodies of a host's own Jolt system have no slots.
    if (object.kind == ObjectKind::body && object.index >= body_slot_count(core_.physics())) return;
    const std::uint32_t slot = slot_of(object);
    if (slot >= objects_.size()) objects_.resize(slot + 1);
    if (!objects_[slot]) objects_[slot] = std::make_unique<ObjectEntry>();
    if (objects_[slot]->latest != object && core_.contains(object)) objects_[slot]->latest = object;
    dirty_objects_.mark(slot, flags);
}

void Feed::mark_everything() {
    const auto slots = std::max<std::size_t>(body_slot_count(core_.physics()), bodies_.size());
    for (std::uint32_t slot = 0; slot < slots; ++slot) mark_body(slot, body_change::all);
    for (std::uint32_t slot = 0; slot < objects_.size(); ++slot) {
        if (objects_[slot]) dirty_objects_.mark(slot, body_change::reshaped);
    }
    std::vector<ObjectId> bodiless;
    for (const auto& system : core_.systems()) system->list(bodiless);
    for (const ObjectId object : bodiless) mark_object(object, body_change::reshaped);
}

const Material* Feed::keep(const Material& material) {
    return kept_material(core_.physics(), material);
}

void Feed::watch_steps() {
    const auto place = std::ranges::lower_bound(watchers_, updating_);
    if (place == watchers_.end() || *place != updating_) watchers_.insert(place, updating_);
}

void Feed::before_step() {
    for (const std::uint32_t slot : watchers_) {
        if (core_.contains(objects_[slot]->shown)) objects_[slot]->view->before_step(core_);
    }
}

void Feed::after_step() {
    for (const BodyId body : core_.physics().report().moved) mark_body(body.index, body_change::moved);
    for (const std::uint32_t slot : watchers_) {
        ObjectEntry& entry = *objects_[slot];
        if (core_.contains(entry.shown) && entry.view->after_step(core_)) dirty_objects_.mark(slot, body_change::moved);
    }
}

// A read

Changes Feed::read() {
    list_.begin_read();
    colliders_.begin_read();
    if (std::exchange(all_in_doubt_, false)) mark_everything();
    for (const BodyId body : DebrisSystem::of(core_).fading()) mark_body(body.index, body_change::moved);
    mark_the_blended(dirty_bodies_, blended_bodies_);
    mark_the_blended(dirty_objects_, blended_objects_);
    step_read_ = core_.step_count();
    blend_read_ = core_.blend();
    mark_bodies_of_altered_objects();

    // Bodies mark their owners, which mark the bodies that have new parts, which may mark their owners as moved.
    for (const std::uint32_t slot : dirty_bodies_.slots()) update_body(slot, dirty_bodies_.flags_of(slot));
    for (const std::uint32_t slot : dirty_objects_.slots()) {
        const bool only_moved = dirty_objects_.flags_of(slot) == body_change::moved;
        if (def_.instances && !(only_moved && core_.contains(objects_[slot]->shown))) update_object(slot);
    }
    move_bodies();
    for (const std::uint32_t slot : dirty_objects_.slots()) {
        if (View* view = objects_[slot]->view.get()) view->follow(*this);
    }
    dirty_bodies_.clear();
    dirty_objects_.clear();

    Changes changes;
    list_.end_read(changes);
    colliders_.end_read(changes);
    return changes;
}

/// What moved in a step is somewhere else at each blend, and has still to arrive when the next step has been taken.
void Feed::mark_the_blended(DirtySet& dirty, DirtySet& blended) const {
    const bool stepped = core_.step_count() != step_read_;
    const std::size_t fresh = dirty.slots().size();
    if (stepped ? blend_read_ < 1 : core_.blend() != blend_read_) {
        for (const std::uint32_t slot : blended.slots()) dirty.mark(slot, body_change::moved);
    }
    if (stepped) blended.clear();
    for (const std::uint32_t slot : dirty.slots().first(fresh)) blended.mark(slot, body_change::moved);
}

void Feed::mark_bodies_of_altered_objects() {
    const auto is_altered = [&](std::uint32_t slot) {
        return (dirty_objects_.flags_of(slot) & body_change::altered) != 0;
    };
    if (std::ranges::none_of(dirty_objects_.slots(), is_altered)) return;
    for (std::uint32_t slot = 0; slot < bodies_.size(); ++slot) {
        if (bodies_[slot].body && is_altered(slot_of(bodies_[slot].owner))) mark_body(slot, body_change::altered);
    }
}

void Feed::update_body(std::uint32_t slot, std::uint8_t flags) {
    if (slot >= bodies_.size()) bodies_.resize(slot + 1);
    if (flags == body_change::moved) return;
    BodyEntry& entry = bodies_[slot];
    const BodySummary facts = facts_of(core_.physics(), slot);
    const ObjectId owner = owner_of(facts.id, facts.tag);
    if ((flags & body_change::reshaped) != 0) {
        for (const ObjectId object : {entry.owner, owner}) {
            if (object) mark_object(object, body_change::reshaped);
        }
    }
    if (entry.body != facts.id || entry.owner != owner) entry = {.body = facts.id, .owner = owner};

    if (!facts.matters || (def_.colliders & mask_of(facts.collision.channel)) == 0) return colliders_.hide(slot);
    if (colliders_.show(facts, core_.feeds().owner_of(owner))) mark_body(slot, body_change::moved);
}

void Feed::update_object(std::uint32_t slot) {
    ObjectEntry& entry = *objects_[slot];
    for (const std::uint32_t body : entry.carriers) {
        if (bodies_[body].view != entry.view.get()) continue;
        bodies_[body].view = nullptr;
        bodies_[body].parts.clear();
        bodies_[body].riders.clear();
    }
    entry.carriers.clear();
    const ObjectId object = core_.contains(entry.latest) ? entry.latest : ObjectId();
    if (std::exchange(entry.shown, object) != object) {
        entry.view = object ? core_.find_system(object.kind)->make_view() : nullptr;
        std::erase(watchers_, slot);
    }
    updating_ = slot;
    if (entry.view) entry.view->update(*this, core_.feeds().owner_of(object), core_.feeds().look_of(object));
}

Feed::BodyEntry& Feed::carrier(BodyId body) {
    BodyEntry& entry = bodies_[body.index];
    if (entry.view == nullptr) objects_[updating_]->carriers.push_back(body.index);
    entry.view = objects_[updating_]->view.get();
    return entry;
}

void Feed::attach(BodyId body, Instance& instance, const Vec3& offset, bool moved) {
    const bool placed = !instance.claim_move() && !moved;
    carrier(body).riders.push_back({instance.id(), offset, placed});
    if (!placed) mark_body(body.index, body_change::moved);
}

void Feed::attach_part(BodyId body, std::uint32_t part, bool now) {
    carrier(body).parts.push_back(part);
    if (now) mark_body(body.index, body_change::moved);
}

/// A step leaves little of this in the cache, so each body's memory is asked for some turns ahead.
void Feed::move_bodies() {
    constexpr std::size_t lead = 4;
    const Physics& physics = core_.physics();
    DebrisSystem& debris = DebrisSystem::of(core_);
    const std::span<const std::uint32_t> slots = dirty_bodies_.slots();
    for (std::size_t i = 0; i < slots.size(); ++i) {
        if (i + 2 * lead < slots.size()) {
            prefetch(&bodies_[slots[i + 2 * lead]], sizeof(BodyEntry));
            prefetch_lists(bodies_[slots[i + lead]].riders);
            prefetch_poses(physics, bodies_[slots[i + lead]].body);
        }
        BodyEntry& entry = bodies_[slots[i]];
        if (!entry.body) continue;
        const BodyPoses poses = poses_of(physics, entry.body, entry.view != nullptr ? core_.blend() : 1);
        colliders_.place(slots[i], poses.pose);
        if (entry.view == nullptr) continue;
        Transform transform{poses.blended.position, poses.blended.rotation};
        if (const float scale = debris.fading().empty() ? 1 : debris.calls().scale_of(entry.body); scale < 1) {
            transform.position = transform.apply(physics.mass(entry.body)->center * (1 - scale));
            transform.scale = Vec3(scale);
        }
        carry(entry, transform);
    }
}

void Feed::carry(BodyEntry& entry, const Transform& transform) {
    if (!entry.parts.empty()) entry.view->carry(*this, entry.parts, transform);
    const bool moved = std::exchange(entry.carried, transform) != transform;
    const Mat3 axes = glm::mat3_cast(transform.rotation) * transform.scale.x;
    for (Rider& rider : entry.riders) {
        if (std::exchange(rider.placed, true) && !moved) continue;
        list_.move(rider.id, transform).transform.position += axes * rider.offset;
    }
}

}  // namespace sunder
