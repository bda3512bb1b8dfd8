#include "scene/kinds/cables/cable_object.h"

#include "core/errors.h"

#include <algorithm>

namespace sunder {
namespace {

/// The low half of a key is a point, or with this bit the version of a tube. The high half is the strand.
constexpr std::uint32_t tube_bit = 1U << 31;

NodeKey key_of(std::uint32_t strand, std::uint32_t node) {
    return NodeKey{strand} << 32 | node;
}

}  // namespace

void CableObject::follow_cuts(const Cables& cables) {
    const std::uint32_t count = cables.strand_count(cable_);
    if (count == strands_.size()) return;
    float first = infinity;
    float last = -infinity;
    for (std::uint32_t s = 0; s < count; ++s) {
        first = std::min(first, cables.distances({cable_, s}).front());
        last = std::max(last, cables.distances({cable_, s}).back());
    }
    const auto width_at = [&](float distance) {
        return tube_.width * glm::mix(1.0F, tube_.taper, (distance - first) / (last - first));
    };

    strands_.resize(count);
    for (std::uint32_t s = 0; s < count; ++s) {
        const std::span<const float> distances = cables.distances({cable_, s});
        Shown& shown = strands_[s];
        const float length = distances.back() - distances.front();
        if (shown.tube && shown.length == length && shown.frames.size() == distances.size()) continue;
        TubeDef def = tube_;
        def.width = std::max(width_at(distances.front()), 1e-6F);
        def.taper = std::clamp(width_at(distances.back()) / def.width, 0.0F, 1000.0F);
        Result<CableTube> tube = CableTube::create(def, static_cast<std::uint32_t>(distances.size()));
        if (!tube) continue;
        shown.version += shown.tube ? 1 : 0;
        shown.tube = *std::move(tube);
        shown.length = length;
        shown.frames.resize(distances.size(), no_rotation);
        shown.drawn_points.clear();
        shown.framed_points.clear();
    }
}

std::string CableObject::name_of(std::uint32_t strand) const {
    return strand == 0 ? name_ : text(name_, "_cut", strand);
}

void CableObject::list_nodes(Stage& stage, std::vector<PlacedNode>& nodes) {
    const Cables& cables = stage.world().cables();
    follow_cuts(cables);
    for (std::uint32_t s = 0; s < strands_.size(); ++s) {
        Shown& shown = strands_[s];
        const std::span<const Vec3> points = cables.points({cable_, s});
        if (shown.frames.size() != points.size()) continue;
        // Frames that were carried again at rest would drift by rounding, and be keyed for ever.
        if (!std::ranges::equal(points, shown.framed_points)) {
            carry_frames(points, shown.frames);
            shown.framed_points.assign(points.begin(), points.end());
        }
        for (std::uint32_t i = 0; i < points.size(); ++i) nodes.push_back({key_of(s, i), {points[i], shown.frames[i]}});
        nodes.push_back({key_of(s, tube_bit | shown.version)});
    }
}

NodeInfo CableObject::describe_node(Stage& stage, NodeKey key) {
    const auto strand = static_cast<std::uint32_t>(key >> 32);
    const auto node = static_cast<std::uint32_t>(key);
    if (node < tube_bit) return {.name = text(name_of(strand), "_point_", node)};

    // The tube is bound straight, so that no bend of this moment stays in it.
    const Shown& shown = strands_[strand];
    CableTube tube = *CableTube::create(shown.tube->def(), shown.tube->point_count());
    const std::span<const float> distances = stage.world().cables().distances({cable_, strand});
    NodeSkin skin{.weights = tube.skin()};
    points_.clear();
    for (std::uint32_t i = 0; i < distances.size(); ++i) {
        points_.emplace_back(0, distances[i] - distances.front(), 0);
        skin.joints.push_back(key_of(strand, i));
        skin.inverse_binds.push_back(to_matrix(Pose{-points_.back()}));
    }
    return {.name = shown.version == 0 ? name_of(strand) : text(name_of(strand), "_tube", shown.version),
            .mesh = std::make_shared<const Mesh>(*tube.mesh(points_, distances)),
            .palette = palette_,
            .skin = std::make_shared<const NodeSkin>(std::move(skin))};
}

bool CableObject::draw(Stage& stage, std::vector<Drawable>& drawables) {
    const Cables& cables = stage.world().cables();
    follow_cuts(cables);
    for (std::uint32_t s = 0; s < strands_.size(); ++s) {
        Shown& shown = strands_[s];
        if (!shown.tube || !cables.interpolated_points({cable_, s}, points_)) continue;
        if (points_ != shown.drawn_points) {
            Result<Mesh> mesh = shown.tube->mesh(points_, cables.distances({cable_, s}));
            if (!mesh) continue;
            shown.drawn = std::make_shared<const Mesh>(*std::move(mesh));
            shown.drawn_points = points_;
        }
        drawables.push_back({shown.drawn, palette_});
    }
    return true;
}

}  // namespace sunder
