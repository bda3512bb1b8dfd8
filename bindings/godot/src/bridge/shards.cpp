#include "bridge/shards.h"

#include <algorithm>

namespace sunder::godot {

void Shards::add(std::uint32_t number, std::shared_ptr<const Mesh> mesh) {
    remove(number);
    shards_[number].mesh = std::move(mesh);
}

void Shards::place(std::uint32_t number, const Mat4& transform) {
    Shard& shard = shards_[number];
    shard.transform = transform;
    if (shard.batch != nullptr) shard.batch->visual.set_bone(shard.bone, transform);
}

void Shards::remove(std::uint32_t number) {
    const auto entry = shards_.extract(number);
    Batch* batch = entry ? entry.mapped().batch : nullptr;
    if (batch == nullptr) return;
    batch->visual.set_bone(entry.mapped().bone, Mat4(0));
    if (--batch->live == 0) batches_.remove_if([&](const Batch& each) { return &each == batch; });
}

void Shards::merge(const Appearance& appearance) {
    constexpr std::size_t most_to_take_in = 2000;  // More would be a hitch.
    std::size_t count = std::ranges::count(shards_, nullptr, [](const auto& entry) { return entry.second.batch; });
    if (count == 0) return;
    while (!batches_.empty() && batches_.back().live <= std::min(2 * count, most_to_take_in)) {
        for (auto& [number, shard] : shards_) shard.batch = shard.batch == &batches_.back() ? nullptr : shard.batch;
        count += batches_.back().live;
        batches_.pop_back();
    }

    Batch& batch = batches_.emplace_back(Batch{Visual(scenario_, node_)});
    batch.visual.set_bone_count(count);
    Skin skin;
    for (auto& [number, shard] : shards_) {
        if (shard.batch != nullptr) continue;
        shard.batch = &batch;
        shard.bone = static_cast<std::uint16_t>(batch.live++);
        append(skin.mesh, *shard.mesh);
        skin.weights.resize(skin.mesh.positions.size(), {{shard.bone}});
        batch.visual.set_bone(shard.bone, shard.transform);
    }
    batch.visual.show(std::make_shared<Surfaces>(make_surfaces(skin.mesh, skin.weights)), appearance);
    batch.visual.place(frame_);
}

void Shards::restyle(const Appearance& appearance) {
    for (Batch& batch : batches_) batch.visual.restyle(appearance);
}

std::size_t Shards::surface_count() const {
    std::size_t count = 0;
    for (const Batch& batch : batches_) count += batch.visual.surface_count();
    return count;
}

}  // namespace sunder::godot
