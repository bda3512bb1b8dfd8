#include "sunder/asset/asset.h"

#include "asset/merge.h"
#include "asset/shared_face.h"
#include "core/errors.h"
#include "core/hasher.h"
#include "core/prefetch.h"
#include "sunder/asset/wreck.h"

#include <algorithm>

namespace sunder {
namespace {

/// An asset of so few pieces is meant to be shattered where it is hit, and its pieces are large.
constexpr std::size_t most_prepared = 8;

Status check(const Piece& piece) {
    SUNDER_TRY(validate(piece.mesh));
    SUNDER_TRY(validate(piece.detail));
    if (piece.mesh.empty() || piece.hulls.empty()) return invalid("it needs a mesh and at least one hull");
    const Mat3& inertia = piece.inertia;
    if (!is_finite(piece.center) || !is_finite(inertia[0] + inertia[1] + inertia[2])) {
        return invalid("its centre or its inertia is not finite");
    }
    SUNDER_TRY(require_positive("its volume", piece.volume));
    return require_positive("its mass", piece.mass);
}

Status check(const AssetData& data) {
    const std::size_t count = data.pieces.size();
    SUNDER_TRY(validate(data.whole));
    if (data.graph.pieces.size() != count) {
        return invalid("the asset has ", count, " pieces, but its graph has ", data.graph.pieces.size());
    }
    for (const std::vector<std::uint32_t>& level : data.clusters) {
        if (level.size() != count) {
            return invalid("each level of clusters needs an entry for each of the ", count, " pieces");
        }
        if (count > 0 && std::ranges::max(level) >= count) return invalid("it has more clusters than pieces");
    }
    for (const std::uint32_t anchor : data.anchors) {
        if (anchor >= count) return invalid("piece ", anchor, " is an anchor, but there are only ", count, " pieces");
    }
    if (!std::ranges::is_sorted(data.unbreakable) || (!data.unbreakable.empty() && data.unbreakable.back() >= count)) {
        return invalid("the unbreakable pieces must be in rising order, and among the ", count, " that there are");
    }
    for (const AssetPane& pane : data.panes) {
        SUNDER_TRY(validate(pane.surface));
        SUNDER_TRY(require_not_negative("the thickness of a pane", pane.glazing.thickness));
        if (pane.piece >= count) return invalid("a pane is set in piece ", pane.piece, ", but there are only ", count);
    }
    return require_not_negative("the gap that bonds bridge", data.gap);
}

template <class List>
void add_list(Hasher& hasher, const List& list) {
    hasher.add_bytes(std::as_bytes(std::span(list)));
}

/// The pieces and the settings follow.
Hasher begin_fingerprint(const AssetData& data, const BondGraphDef& graph) {
    Hasher hasher;
    add_list(hasher, std::string_view("destructible asset"));
    add_list(hasher, graph.pieces);
    add_list(hasher, graph.bonds);
    add_list(hasher, graph.roles);
    add_list(hasher, data.anchors);
    for (const Material& m : graph.materials) {
        hasher.add(m.density, m.tension, m.compression, m.shear, m.friction, m.restitution, m.solidity);
        if (m.stiffness > 0) hasher.add(m.stiffness);
    }
    // What version 1 did not have is added only where it is used, so that its assets keep their fingerprints.
    if (!data.unbreakable.empty()) add_list(hasher, data.unbreakable);
    if (data.cut.jagged > 0) hasher.add(data.cut.jagged, data.cut.seed);
    for (const AssetPane& pane : data.panes) {
        add_list(hasher, pane.surface.positions);
        hasher.add(pane.piece, pane.glazing.kind, pane.glazing.thickness);
    }
    return hasher;
}

}  // namespace

Result<AssetPtr> Asset::from_data(AssetData given) {
    Asset asset;
    asset.data_ = std::make_shared<const AssetData>(std::move(given));
    const AssetData& data = *asset.data_;
    SUNDER_TRY(check(data));
    auto graph = BondGraph::share({asset.data_, &data.graph});
    SUNDER_TRY(graph);

    Hasher hasher = begin_fingerprint(data, graph->def());
    asset.piece_bounds_.reserve(data.pieces.size());
    // One pass, as a large asset does not stay in the cache for a second.
    for (std::size_t i = 0; i < data.pieces.size(); ++i) {
        const Piece& piece = data.pieces[i];
        if (i + 1 < data.pieces.size())
            prefetch_lists(data.pieces[i + 1].mesh.positions, data.pieces[i + 1].mesh.triangles);
        if (const Status sound = check(piece); !sound) return within(text("piece ", i), sound.error());
        asset.bounds_.include(asset.piece_bounds_.emplace_back(bounds_in_source(piece)));
        asset.volume_ += piece.volume;
        add_list(hasher, piece.mesh.positions);
        for (const Hull& hull : piece.hulls) add_list(hasher, hull.points);
    }
    hasher.add(data.cut.roughness, data.colliders.max_points, data.colliders.max_hulls, data.colliders.tolerance);
    for (std::size_t i = 0; i < data.pieces.size() && data.pieces.size() <= most_prepared; ++i) {
        auto solid = Solid::prepare(data.pieces[i]);
        if (!solid) break;
        asset.solids_.push_back(*std::move(solid));
    }
    asset.piece_size_ = size_of_volume(asset.volume_ / static_cast<double>(data.pieces.size()));
    asset.fingerprint_ = hasher.value();
    asset.graph_ = std::make_shared<const BondGraph>(*std::move(graph));
    return std::make_shared<const Asset>(std::move(asset));
}

MergedMesh Asset::merged() const {
    PieceMerger merger;
    for (std::uint32_t i = 0; i < piece_count(); ++i) merger.add(i, data_->pieces[i], true);
    return merger.finish();
}

}  // namespace sunder
