#include "world/destructibles/cluster_hulls.h"

#include "core/parallel.h"
#include "sunder/mesh/colliders.h"
#include "sunder/mesh/mass.h"
#include "world/debris/settings.h"

#include <algorithm>

namespace sunder {
namespace {

template <class Cluster>
void list_members(std::span<const std::uint32_t> labels, std::vector<Cluster>& clusters) {
    if (!clusters.empty()) return;
    clusters.resize(std::ranges::max(labels) + 1);
    for (std::uint32_t piece = 0; piece < labels.size(); ++piece) clusters[labels[piece]].pieces.push_back(piece);
}

}  // namespace

SetupShape hull_round(std::span<const Vec3> points, const Vec3& origin, float most_volume) {
    Result<Hull> hull = convex_hull(points, debris_tuning.wrap_points);
    if (!hull || !(volume_properties(*hull).volume < most_volume)) return {};
    Result<CookedShape> cooked = cook_shape(*std::move(hull));
    return cooked ? SetupShape{*std::move(cooked), {origin}} : SetupShape();
}

ClusterHulls::ClusterHulls(const Asset& asset, Executor* executor) : asset_(asset) {
    const Clusters& labels = asset.data().clusters;
    while (rubble_grain_ < labels.size() && std::ranges::max(labels[rubble_grain_ - 1]) >= debris_tuning.most_clusters)
        ++rubble_grain_;
    levels_.resize(std::min<std::size_t>(rubble_grain_, labels.size()));
    if (levels_.empty() || prepared_grain() == 0) return;
    std::vector<Cluster>& clusters = levels_.back();
    list_members(labels[levels_.size() - 1], clusters);
    parallel_for(executor, static_cast<std::uint32_t>(clusters.size()),
                 [&](std::uint32_t i, std::uint32_t /*worker*/) { make_hull(clusters[i]); });
}

std::uint8_t ClusterHulls::prepared_grain() const {
    return asset_.piece_count() > debris_tuning.most_clusters ? rubble_grain_ : 0;
}

void ClusterHulls::make_hull(Cluster& cluster) const {
    cluster.tried = true;
    if (cluster.pieces.size() < 2) return;
    const std::vector<Piece>& all = asset_.data().pieces;
    double volume = 0;
    DVec3 moment(0);
    for (const std::uint32_t piece : cluster.pieces) {
        volume += all[piece].volume;
        moment += all[piece].center * all[piece].volume;
    }
    const std::uint32_t middle = std::ranges::min(
        cluster.pieces, {}, [&](std::uint32_t piece) { return length_squared(all[piece].center - moment / volume); });
    std::vector<Vec3> points;
    for (const std::uint32_t piece : cluster.pieces) {
        for (const Hull& hull : all[piece].hulls) {
            for (const Vec3& point : hull.points)
                points.push_back(point + Vec3(all[piece].center - all[middle].center));
        }
    }
    cluster.hull = hull_round(points, all[middle].center, debris_tuning.most_swelling * static_cast<float>(volume));
    cluster.hull.part = middle;
}

std::vector<std::uint32_t> ClusterHulls::cover(std::vector<std::uint32_t> bare, std::vector<SetupShape>& shapes) {
    std::vector<Cluster*> met;
    for (std::size_t level = levels_.size(); level-- > 0 && !bare.empty();) {
        const std::vector<std::uint32_t>& labels = asset_.data().clusters[level];
        std::vector<Cluster>& clusters = levels_[level];
        list_members(labels, clusters);
        met.clear();
        for (const std::uint32_t piece : bare) {
            if (piece < labels.size() && clusters[labels[piece]].met++ == 0) met.push_back(&clusters[labels[piece]]);
        }
        for (Cluster* cluster : met) {
            const bool whole = cluster->met == cluster->pieces.size();
            if (whole && !cluster->tried) make_hull(*cluster);
            if (whole && cluster->hull.shape) {
                shapes.push_back(cluster->hull);
            } else {
                cluster->met = 0;
            }
        }
        std::erase_if(bare,
                      [&](std::uint32_t piece) { return piece < labels.size() && clusters[labels[piece]].met > 0; });
        for (Cluster* cluster : met) cluster->met = 0;
    }
    return bare;
}

}  // namespace sunder
