#include "world/destructibles/rubble.h"

#include "core/errors.h"
#include "core/parallel.h"
#include "physics/owned_bodies.h"
#include "physics/shared_hulls.h"
#include "world/debris/debris_system.h"
#include "world/debris/settings.h"

#include <algorithm>

namespace sunder {
namespace {

/// The hulls of whole clusters, and of the pieces that are left over.
std::vector<SetupShape> shapes_by_clusters(const Destructible& object, std::span<const std::uint32_t> pieces) {
    std::vector<std::uint32_t> sorted(pieces.begin(), pieces.end());
    std::ranges::sort(sorted);
    std::vector<SetupShape> shapes;
    for (const std::uint32_t piece : object.shapes->clusters().cover(std::move(sorted), shapes)) {
        const Pose pose{object.structure().graph().piece(piece).center};
        for (const CookedShape& shape : object.shapes->hulls_of(piece, object.subpiece_shapes)) {
            shapes.push_back({shape, pose, piece});
        }
    }
    return shapes;
}

SetupShape one_hull(std::span<const SetupShape> shapes, float most_volume) {
    if (shapes.size() < 2) return shapes.empty() ? SetupShape() : shapes.front();
    const Vec3 origin = shapes.front().pose.position;
    std::vector<Vec3> points;
    for (const SetupShape& shape : shapes) {
        for (const Vec3& point : hull_of(shape.shape).points) points.push_back(point + (shape.pose.position - origin));
    }
    return hull_round(points, origin, most_volume);
}

Result<BodySetup> make_wrapping(BodySetupDef def) {
    def.simple.front().material = wrapping_mark;
    return make_setup(std::move(def));
}

}  // namespace

bool breaks_coarsely(const WorldCore& core, const Destructible& object, std::size_t pieces) {
    DebrisSystem& debris = DebrisSystem::of(core);
    const std::size_t crowd = debris.crowd();
    return debris.crowding() > debris_tuning.coarse_crowding || object.lumps.size() > 2 * crowd ||
           pieces > debris_tuning.pieces_of_a_great_lump * crowd;
}

std::uint8_t grain_of_a_collapse(const WorldCore& core, const Destructible& object) {
    DebrisSystem& debris = DebrisSystem::of(core);
    const float most = debris_tuning.crowds_after_a_blast;
    const auto pieces = static_cast<float>(object.wreck->piece_count());
    const bool great = pieces > most * static_cast<float>(debris.crowd()) || debris.crowding() > most;
    return great ? object.shapes->clusters().rubble_grain() : 0;
}

std::size_t most_pieces_in_rubble(std::uint8_t grain) {
    return std::size_t{20} << (3 * (std::clamp<int>(grain, 1, 7) - 1));
}

bool wraps_clusters(const WorldCore& core, const Destructible& object, std::size_t pieces, std::size_t born) {
    DebrisSystem& debris = DebrisSystem::of(core);
    const std::size_t crowd = debris.crowd();
    if (object.wreck->asset()->piece_count() <= debris_tuning.pieces_of_a_great_lump * crowd) return false;
    return debris.crowding() > debris_tuning.coarse_crowding || born > crowd || object.lumps.size() > 2 * crowd ||
           pieces > debris_tuning.pieces_of_a_vast_lump * crowd;
}

std::vector<BodySetup> wrap_rubble(const Destructible& object, std::span<const Mover> lumps, bool by_clusters,
                                   Executor* executor) {
    const std::uint8_t grain = object.shapes->clusters().rubble_grain();
    const auto is_small = [&](const Mover& lump) { return lump.pieces.size() <= most_pieces_in_rubble(grain + 1); };
    std::vector<std::pair<std::size_t, BodySetupDef>> covered;
    for (std::size_t i = 0; i < lumps.size(); ++i) {
        if (lumps[i].pieces.size() < 2 || !(by_clusters || is_small(lumps[i]))) continue;
        covered.emplace_back(i, BodySetupDef{.simple = shapes_by_clusters(object, lumps[i].pieces)});
    }
    std::vector<BodySetup> setups(lumps.size());
    parallel_for(executor, static_cast<std::uint32_t>(covered.size()), [&](std::uint32_t task, std::uint32_t) {
        auto& [i, def] = covered[task];
        const bool few = lumps[i].pieces.size() <= most_pieces_in_rubble(grain);
        const float swelling = few ? debris_tuning.most_swelling : debris_tuning.most_swelling_of_many;
        const SetupShape hull =
            is_small(lumps[i]) ? one_hull(def.simple, swelling * lumps[i].mass.volume) : SetupShape();
        if (hull.shape) def.simple = {hull};
        if (def.simple.empty() || !(hull.shape || by_clusters)) return;
        if (const Result<BodySetup> setup = make_wrapping(std::move(def))) setups[i] = *setup;
    });
    return setups;
}

std::size_t wrapped_shapes(const Physics& physics, BodyId body) {
    const BodySetup setup = physics.def(body)->setup;
    const std::vector<SetupShape>& shapes = setup.def().simple;
    return shapes.front().material == wrapping_mark || shapes.front().part == no_index ? shapes.size() : 0;
}

std::vector<SavedHull> save_wrapping(const Physics& physics, BodyId body) {
    std::vector<SavedHull> hulls;
    if (wrapped_shapes(physics, body) == 0) return hulls;
    const BodySetup setup = physics.def(body)->setup;
    for (const SetupShape& each : setup.def().simple) hulls.push_back({{each.shape.geometry(), each.pose}, each.part});
    return hulls;
}

Result<BodySetup> load_wrapping(std::span<const SavedHull> hulls) {
    BodySetupDef def;
    for (const SavedHull& hull : hulls) {
        Result<CookedShape> cooked = cook_shape(hull.shape.geometry);
        SUNDER_TRY(cooked);
        def.simple.push_back({*std::move(cooked), hull.shape.pose, hull.piece});
    }
    return make_wrapping(std::move(def));
}

}  // namespace sunder
