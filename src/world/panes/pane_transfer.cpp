// Panes in hashes and snapshots.
#include "world/panes/pane.h"
#include "world/panes/pane_def.h"
#include "world/version_1/version_1.h"

#include <algorithm>

namespace sunder {

void Pane::hash(Hasher& hasher) const {
    hasher.add(id_, def_.scale, std::uint64_t{glass_->shards().size()}, glass_->held_area(),
               glass_->shards().back().center);
}

void Pane::transfer(Archive& archive, WorldCore& core) {
    core_ = &core;
    archive(id_, def_, fingerprint_);
    if (archive.reading()) {
        if (!archive.require(archive.ok() && validate(def_) && def_.material)) return;
        Result<Glass> whole = make_glass(def_.scale);
        if (!archive.require(static_cast<bool>(whole))) return;
        glass_ = *std::move(whole);
    }
    if (archive.version() == 1) version_1::read_cracks(archive, *glass_);
    if (archive.version() != 1) archive.require(static_cast<bool>(transfer_cracks(archive, *glass_)));
    archive(body_, timed_, mount_, carrier_, mount_velocity_);
    shards_.resize(archive.count(shards_.size(), sizeof(BodyId)));
    for (LooseShard& shard : shards_) {
        archive(shard.body);
        if (shard.body)
            archive(shard.bounds, shard.velocity, shard.spin, shard.release_step, shard.depth, shard.stage,
                    shard.wakings);
    }
    if (archive.reading()) archive.require(archive.ok() && rebuild());
}

/// Makes the meshes from what has been read. False if that is at odds with itself or the physics.
bool Pane::rebuild() {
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
