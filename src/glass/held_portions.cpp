#include "glass/held_portions.h"

#include "core/hasher.h"
#include "glass/glass_state.h"

#include <utility>

namespace sunder {

void HeldPortions::update(const Glass& glass) {
    const GlassState& state = state_of(glass);
    const GlassSheet& sheet = state.sheet;
    if (!state.def.meshes) return;
    if (state.is_whole()) {
        if (!whole_) whole_ = std::make_shared<const Mesh>(state.unbroken_mesh());
        return;
    }
    ShardBuilder builder = state.builder();
    const bool changed = shards_.update(
        sheet, [&](std::uint32_t shard, Drawn& drawn) { drawn.mesh = held_mesh(sheet, state.def, shard, builder); });
    if (changed || portions_.empty()) whole_ = nullptr;

    portions_.clear();
    std::uint32_t place = 0;
    for (auto& [shard, revision, drawn] : shards_.entries()) {
        const std::uint32_t surroundings = sheet.revisions[shard].surroundings;
        if (std::exchange(drawn.listed_at, surroundings) != surroundings) find_cracks(sheet, shard, drawn);
        // The parts of one shard are made together.
        const std::uint32_t parent = sheet.shards[shard].parent;
        if (portions_.empty() || portions_.back().parent != parent) portions_.push_back({parent, place});
        Portion& portion = portions_.back();
        Hasher hasher;
        hasher.add(portion.hash, drawn.hash, state.def.thickness);
        portion.hash = hasher.value();
        ++portion.count;
        ++place;
    }
}

void HeldPortions::find_cracks(const GlassSheet& sheet, std::uint32_t shard, Drawn& drawn) {
    const CrackMap& map = sheet.map;
    Hasher hasher;
    drawn.cracks.clear();
    map.for_edges_in(sheet.first_cells[shard], [&](std::uint32_t edge) {
        const std::uint32_t other = map.shard_at(CrackMap::twin(edge));
        const bool is_own = other == shard ? edge % 2 == 0 : other < shard && sheet.is_held(other);
        if (is_own && map.is_visible(edge)) drawn.cracks.push_back(edge);
        if (other != shard) hasher.add(map.start(edge), is_own);
    });
    hasher.add(sheet.shards[shard].area, sheet.shards[shard].place(), drawn.cracks.size(), drawn.mesh.positions.size());
    drawn.hash = hasher.value();
}

Mesh HeldPortions::mesh_of(const Portion& portion) const {
    std::vector<const Mesh*> meshes;
    meshes.reserve(portion.count);
    for (const auto& entry : shards_.entries().subspan(portion.first, portion.count))
        meshes.push_back(&entry.value.mesh);
    return joined_meshes(meshes);
}

std::vector<Crack> HeldPortions::cracks_of(const Glass& glass, const Portion& portion) const {
    const GlassState& state = state_of(glass);
    const auto entries = shards_.entries().subspan(portion.first, portion.count);
    std::size_t count = 0;
    for (const auto& entry : entries) count += entry.value.cracks.size();
    std::vector<Crack> cracks;
    cracks.reserve(count);
    for (const auto& entry : entries) {
        for (const std::uint32_t edge : entry.value.cracks)
            cracks.push_back(crack_along(state.sheet, edge, state.def.phases.crack_speed));
    }
    return cracks;
}

const std::shared_ptr<const Mesh>& HeldPortions::whole_mesh() {
    if (!whole_ && !portions_.empty()) {
        const Portion all{.count = static_cast<std::uint32_t>(shards_.entries().size())};
        whole_ = std::make_shared<const Mesh>(mesh_of(all));
    }
    return whole_;
}

}  // namespace sunder
