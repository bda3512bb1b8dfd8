// The records of our bodies, and the way between their ids and Jolt's bodies.
#pragma once

#include "core/slot_map.h"
#include "physics/system.h"

namespace sunder {

class BodyTable : public SlotMap<BodyId, BodyRecord> {
public:
    BodyTable(const JoltSystem& system, const BodyFormCache& forms);
    BodyTable(const BodyTable&) = delete;
    BodyTable& operator=(const BodyTable&) = delete;

    void clear() { SlotMap::operator=({}); }

    /// What marks Jolt's body as ours, and finds its record.
    JPH::CollisionGroup collision_group(BodyId id) const;
    bool owns(const JPH::Body& body) const { return body.GetCollisionGroup().GetGroupFilter() == pair_filter_; }
    BodyId id_of(const JPH::Body& body) const {
        if (owns(body)) return id_at(body.GetCollisionGroup().GetSubGroupID());
        return {body.GetID().GetIndexAndSequenceNumber(), host_generation};
    }
    /// Null for a host's body.
    const BodyRecord* record_of(const JPH::Body& body) const { return owns(body) ? find(id_of(body)) : nullptr; }
    /// Ours or the host's. Null for a stale id, or a body with no simulation state.
    JPH::Body* jolt_body(BodyId id) const;

    /// The record's pose, unless a host has moved the body through Jolt.
    Pose pose_of(const BodyRecord& record) const;
    CollisionProfile profile_of(const JPH::Body& body) const;
    BodyShape describe(const JPH::Body& body, const JPH::SubShapeID& shape, bool complex = false) const;

    /// Calls `visit(id, record)` for those that still exist. Thousands of bodies do not stay in the cache from one step
    /// to the next, so they are fetched a batch at a time.
    template <class Visit>
    void for_live(std::span<const BodyId> ids, Visit visit) {
        for_live(ids, prefetch_motion, visit);
    }
    /// `fetch(record)` asks for what the visit will need.
    template <class Fetch, class Visit>
    void for_live(std::span<const BodyId> ids, Fetch fetch, Visit visit) {
        constexpr std::size_t batch = 32;
        std::array<BodyRecord*, batch> records{};
        for (std::size_t first = 0; first < ids.size(); first += batch) {
            const std::size_t count = std::min(batch, ids.size() - first);
            for (std::size_t i = 0; i < count; ++i) {
                records[i] = find(ids[first + i]);
                if (records[i] != nullptr) fetch(*records[i]);
            }
            for (std::size_t i = 0; i < count; ++i) {
                if (records[i] != nullptr) visit(ids[first + i], *records[i]);
            }
        }
    }

private:
    const JoltSystem& system_;
    const BodyFormCache& forms_;
    JPH::Ref<JPH::GroupFilter> pair_filter_;
};

}  // namespace sunder
