#include "physics/overlaps.h"

#include "core/sort_unique.h"
#include "physics/transfer.h"

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>

namespace sunder {

void collide_bodies(const JPH::Body& a, const JPH::Body& b, const JPH::CollideShapeSettings& settings,
                    JPH::CollideShapeCollector& found) {
    const JPH::RVec3 origin = a.GetCenterOfMassPosition();
    JPH::CollisionDispatch::sCollideShapeVsShape(
        a.GetShape(), b.GetShape(), JPH::Vec3::sOne(), JPH::Vec3::sOne(), JPH::Mat44::sRotation(a.GetRotation()),
        b.GetCenterOfMassTransform().PostTranslated(-origin).ToMat44(), {}, {}, settings, found);
}

bool Overlaps::shapes_overlap(const JPH::Body& a, const JPH::Body& b) const {
    const auto answers = [&](const JPH::Body& body, const JPH::SubShapeID& shape) {
        const BodyRecord* record = bodies_.record_of(body);
        return record == nullptr || answers_queries(record->form.mode_of(record->form.simple().index_of(shape)));
    };
    bool found = false;
    auto any = collector<JPH::CollideShapeCollector>([&](const JPH::CollideShapeResult& hit, auto& self) {
        found = found || (answers(a, hit.mSubShapeID1) && answers(b, hit.mSubShapeID2));
        if (found) self.ForceEarlyOut();
    });
    JPH::CollideShapeSettings settings;
    settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
    collide_bodies(a, b, settings, any);
    return found;
}

/// Whether their settings let one of our bodies overlap another body, which may be a host's.
bool Overlaps::may_overlap(BodyId id, const BodyRecord& record, const JPH::Body& body) const {
    if (&body == record.body || (record.motion == Motion::fixed && body.IsStatic())) return false;
    const CollisionProfile profile = bodies_.profile_of(body);
    if (!answers_queries(profile.mode) || response_between(record.collision, profile) != Response::overlap)
        return false;
    const BodyRecord* other = bodies_.record_of(body);
    return other != nullptr ? may_meet(id, record, bodies_.id_of(body), *other) : is_sensor(record.collision);
}

/// Adds the overlaps of one body in which at least one side has changed.
void Overlaps::find_overlaps(BodyId id) {
    const BodyRecord* record = bodies_.find(id);
    if (record == nullptr || record->body == nullptr || !answers_queries(record->collision.mode)) return;
    const bool changed = std::ranges::binary_search(changed_, id);
    system_.for_bodies_in(plain(record->body->GetWorldSpaceBounds()), [&](const JPH::Body& body) {
        const BodyId other_id = bodies_.id_of(body);
        if (!may_overlap(id, *record, body)) return;
        if (!changed && !std::ranges::binary_search(changed_, other_id)) return;
        const bool first = id < other_id;
        if (!shapes_overlap(first ? *record->body : body, first ? body : *record->body)) return;
        const BodyRecord* other = bodies_.record_of(body);
        const BodyTag other_tag = other != nullptr ? other->tag : BodyTag();
        const bool cosmetic = record->properties.cosmetic || (other != nullptr && other->properties.cosmetic);
        next_pairs_.push_back(first ? OverlapPair{id, other_id, record->tag, other_tag, cosmetic}
                                    : OverlapPair{other_id, id, other_tag, record->tag, cosmetic});
    });
}

/// Reports the pairs of `pairs` that `others` lacks.
void Overlaps::report_changes(std::span<const OverlapPair> pairs, std::span<const OverlapPair> others, bool began,
                              StepReport& report) const {
    auto other = others.begin();
    for (const OverlapPair& pair : pairs) {
        while (other != others.end() && *other < pair) ++other;
        if (other != others.end() && *other == pair) continue;
        if (!pair.cosmetic) report.overlaps.push_back({pair.a, pair.b, pair.tag_a, pair.tag_b, began});
        for (const auto& [volume, body] : {std::pair(pair.a, pair.b), std::pair(pair.b, pair.a)}) {
            // What a volume held up must fall when the volume has gone.
            const BodyRecord* record = bodies_.find(volume);
            const JPH::Body* live = bodies_.jolt_body(body);
            if ((record == nullptr || record->effect) && live != nullptr && live->IsDynamic()) {
                system_.interface().ActivateBody(live->GetID());
            }
        }
    }
}

void Overlaps::note_moves(std::span<const BodyId> moved) {
    if (sensors_.empty()) return;
    changed_.insert(changed_.end(), moved.begin(), moved.end());
    // Nothing tells when a host moves its own bodies.
    if (system_.host() != nullptr) changed_.insert(changed_.end(), sensors_.begin(), sensors_.end());
}

void Overlaps::update(StepReport& report) {
    if (changed_.empty() || (sensors_.empty() && pairs_.empty())) {
        changed_.clear();
        return;
    }
    sort_unique(changed_);
    next_pairs_.clear();
    for (const OverlapPair& pair : pairs_) {
        if (!std::ranges::binary_search(changed_, pair.a) && !std::ranges::binary_search(changed_, pair.b)) {
            next_pairs_.push_back(pair);
        }
    }
    // Every pair to look at has a sensor and a changed body in it, so either list finds them all.
    for (const BodyId id : sensors_.size() < changed_.size() ? sensors_ : changed_) find_overlaps(id);
    std::sort(next_pairs_.begin(), next_pairs_.end());
    next_pairs_.erase(std::unique(next_pairs_.begin(), next_pairs_.end()), next_pairs_.end());
    report_changes(pairs_, next_pairs_, false, report);
    report_changes(next_pairs_, pairs_, true, report);
    pairs_.swap(next_pairs_);
    changed_.clear();
}

void Overlaps::clear() {
    sensors_.clear();
    changed_.clear();
    pairs_.clear();
}

void Overlaps::transfer(Archive& archive) {
    archive(changed_);
    pairs_.resize(archive.count(pairs_.size(), 2 * sizeof(BodyId)));
    for (OverlapPair& pair : pairs_) archive(pair.a, pair.b, pair.tag_a, pair.tag_b, pair.cosmetic);
}

void Overlaps::resume(const Overlaps& as_read) {
    changed_ = as_read.changed_;
    for (const OverlapPair& pair : pairs_) {
        for (const BodyId id : {pair.a, pair.b}) {
            const BodyRecord* record = bodies_.find(id);
            const bool gone = record == nullptr || record->body == nullptr;
            if (gone && std::ranges::count(as_read.changed_, id) == 0) changed_.push_back(id);
        }
    }
}

}  // namespace sunder
