// A pane's cracks are not stored: its history is, and is played again.
#include "world/panes/pane.h"
#include "world/panes/pane_def.h"

#include <algorithm>

namespace sunder {

void Pane::hash(Hasher& hasher) const {
    hasher.add(id_, def_.scale, std::uint64_t{history_.size()}, std::uint64_t{glass_->shards().size()});
    if (!history_.empty()) hasher.add(glass_->held_area(), history_.back().hit.seed);
}

void Pane::transfer(Archive& archive, WorldCore& core) {
    core_ = &core;
    archive(id_, def_, fingerprint_, history_, body_, timed_, mount_, carrier_, mount_velocity_);
    shards_.resize(archive.count(shards_.size(), sizeof(BodyId)));
    for (LooseShard& shard : shards_) {
        archive(shard.body);
        if (shard.body)
            archive(shard.bounds, shard.velocity, shard.spin, shard.release_step, shard.depth, shard.stage,
                    shard.wakings);
    }
    if (archive.reading()) archive.require(archive.ok() && rebuild());
}

/// Makes the glass and the meshes from what has been read. False if that is at odds with itself or the physics.
bool Pane::rebuild() {
    if (!validate(def_) || !def_.material) return false;
    Result<Glass> glass = make_glass(def_.scale);
    if (!glass) return false;
    glass_ = *std::move(glass);
    for (const PaneChange& change : history_) {
        if (!apply_change(*glass_, change)) return false;
    }
    if (shards_.size() > glass_->shards().size() || (body_ && !physics().contains(body_))) return false;
    mesh_ = keep(glass_->remainder().mesh);
    for (std::uint32_t id = 0; id < shards_.size(); ++id) {
        LooseShard& shard = shards_[id];
        if (!shard.body) continue;
        if (glass_->shards()[id].state != ShardState::loose || !physics().contains(shard.body)) return false;
        shard.mesh = keep(glass_->piece(id)->mesh);
    }
    return std::ranges::all_of(timed_, [&](std::uint32_t id) { return id < shards_.size(); });
}

}  // namespace sunder
