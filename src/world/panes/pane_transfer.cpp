// Panes in hashes, snapshots and saved games.
#include "core/compact.h"
#include "core/errors.h"
#include "glass/stored_def.h"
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
    if (archive.version() == 1 && fingerprint_ == fingerprint_of(scaled(def_.glass, def_.scale)))
        first_scale_ = def_.scale;
    if (archive.version() != 1) archive(first_scale_, fitted_);
    if (archive.reading()) {
        if (!archive.require(archive.ok() && validate(def_) && def_.material)) return;
        Result<Glass> whole = make_glass(def_.scale);
        if (!archive.require(static_cast<bool>(whole))) return;
        take_glass(*std::move(whole));
    }
    if (archive.version() == 1) version_1::read_cracks(archive, *glass_);
    if (archive.version() != 1) archive.require(static_cast<bool>(transfer_cracks(archive, *glass_)));
    archive(body_, timed_, mount_, carrier_, mount_velocity_);
    shards_.resize(archive.count(shards_.size(), sizeof(BodyId)));
    for (LooseShard& shard : shards_) {
        archive(shard.body);
        if (!shard.body) continue;
        archive(shard.bounds, shard.velocity, shard.spin, shard.release_step, shard.depth);
        if (archive.version() == 1) {
            std::uint8_t stage = 0;
            std::uint8_t wakings = 0;
            archive(stage, wakings);
            shard.waiting = stage == 0;
        } else {
            archive(shard.waiting);
        }
    }
    if (archive.reading()) archive.require(archive.ok() && rebuild());
}

/// Makes the meshes from what has been read. False if that is at odds with itself or the physics.
bool Pane::rebuild() {
    if (shards_.size() > glass_->shards().size() || (body_ && !physics().contains(body_))) return false;
    for (std::uint32_t id = 0; id < shards_.size(); ++id) {
        LooseShard& shard = shards_[id];
        if (!shard.body) continue;
        if (glass_->shards()[id].state != ShardState::loose || !physics().contains(shard.body)) return false;
        shard.mesh = keep(glass_->piece(id)->mesh);
    }
    return std::ranges::all_of(timed_, [&](std::uint32_t id) { return id < shards_.size(); });
}

void Pane::write_damage(Archive& archive) {
    const bool is_whole = glass_->is_whole();
    if (is_whole && def_.scale == first_scale_) return;
    std::vector<std::uint32_t> loose;
    std::vector<std::uint8_t> depths;
    for (std::uint32_t id = 0; id < shards_.size(); ++id) {
        if (!shards_[id].body || is_cosmetic(id)) continue;
        loose.push_back(id);
        depths.push_back(static_cast<std::uint8_t>(std::min(shards_[id].depth, 255U)));
    }
    archive(def_.scale, depths);
    transfer_ascending(archive, loose);
    check(transfer_cracks(archive, *glass_));
}

Result<std::function<void(Pane&)>> Pane::read_damage(Archive& archive) const {
    const bool is_whole = archive.at_end();
    Vec3 scale = first_scale_;
    std::vector<std::uint32_t> loose;
    std::vector<std::uint8_t> depths;
    if (!is_whole) {
        archive(scale, depths);
        transfer_ascending(archive, loose);
    }
    Result<Glass> made = make_glass(scale);
    SUNDER_TRY(made);
    const auto glass = std::make_shared<Glass>(*std::move(made));
    if (!is_whole) SUNDER_TRY(transfer_cracks(archive, *glass));
    const auto is_loose = [&](std::uint32_t id) {
        return id < glass->shards().size() && glass->shards()[id].state == ShardState::loose;
    };
    archive.require(depths.size() == loose.size() && std::ranges::all_of(loose, is_loose) &&
                    std::ranges::adjacent_find(loose) == loose.end());

    return std::function([=](Pane& pane) {
        pane.check(pane.replace(std::move(*glass), scale));
        GlassBreak fallen;
        for (const std::uint32_t id : loose) fallen.released.push_back({id, *pane.glass_->piece(id)});
        pane.add_shards(fallen, {pane.def_.pose});
        for (std::size_t i = 0; i < loose.size(); ++i) pane.shards_[loose[i]].depth = depths[i];
    });
}

}  // namespace sunder
