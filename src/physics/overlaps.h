// Jolt's sensors lose bodies that fall asleep, so overlapping pairs are kept here, and looked at again only when one of
// the two has moved or changed.
#pragma once

#include "core/archive.h"
#include "physics/body_table.h"

#include <tuple>

namespace sunder {

struct OverlapPair {
    BodyId a;  ///< The lower id.
    BodyId b;
    BodyTag tag_a;
    BodyTag tag_b;
    bool cosmetic = false;  ///< One of them is. Volumes act on it, but no event tells of it.

    bool operator<(const OverlapPair& other) const { return std::tie(a, b) < std::tie(other.a, other.b); }
    bool operator==(const OverlapPair& other) const { return a == other.a && b == other.b; }
};

class Overlaps {
public:
    Overlaps(const JoltSystem& system, const BodyTable& bodies) : system_(system), bodies_(bodies) {}

    /// In order.
    std::span<const OverlapPair> pairs() const { return pairs_; }
    bool has_sensors() const { return !sensors_.empty(); }

    void note_sensor(BodyId id, bool is_sensor) { set_listed(sensors_, id, is_sensor); }
    void note_change(BodyId id) { changed_.push_back(id); }
    void note_moves(std::span<const BodyId> moved);
    /// Finds the overlaps of what was noted, and reports those that began or ended.
    void update(StepReport& report);

    void clear();
    void transfer(Archive& archive);
    /// After the bodies of a snapshot are made: those alone have changed that had when it was taken, or are gone.
    void resume(const Overlaps& as_read);

private:
    bool shapes_overlap(const JPH::Body& a, const JPH::Body& b) const;
    bool may_overlap(BodyId id, const BodyRecord& record, const JPH::Body& body) const;
    void find_overlaps(BodyId id);
    void report_changes(std::span<const OverlapPair> pairs, std::span<const OverlapPair> others, bool began,
                        StepReport& report) const;

    const JoltSystem& system_;
    const BodyTable& bodies_;
    std::vector<BodyId> sensors_;  ///< The bodies that overlap some channel, in order.
    std::vector<BodyId> changed_;  ///< Whose overlaps must be found again.
    std::vector<OverlapPair> pairs_;
    std::vector<OverlapPair> next_pairs_;  ///< Scratch.
};

/// Finds where two bodies touch, with points measured from the centre of mass of `a`.
void collide_bodies(const JPH::Body& a, const JPH::Body& b, const JPH::CollideShapeSettings& settings,
                    JPH::CollideShapeCollector& found);

}  // namespace sunder
