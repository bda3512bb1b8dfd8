// Whether a loose lump survives the forces on it. It is cut by planes across each axis, and each cut is checked as
// the section of a beam, with the lump's own inertia as the load (d'Alembert's principle). That takes one pass over
// its bonds, where the stress solver would take many steps, by which time the lump has moved on.
#include "core/errors.h"
#include "core/portable_math.h"
#include "core/saturate.h"
#include "mesh/point_inertia.h"
#include "structure/cluster_graph.h"
#include "structure/structure_state.h"

#include <glm/matrix.hpp>

#include <algorithm>

namespace sunder {
namespace {

constexpr int most_layers = 128;
/// Bonds that all lie along the axis still carry this share of what they would carry across it.
constexpr double least_facing = 0.3;
/// A cut that takes off less than this share of the mass counts for less, or the tips would always go first.
constexpr double tip_share = 0.04;

struct Wrench {
    DVec3 force{0};
    DVec3 moment{0};  ///< About the centre of mass.
    double mass = 0;

    void add(const Wrench& other) {
        force += other.force;
        moment += other.moment;
        mass += other.mass;
    }
};

struct SectionUsage {
    double usage = 0;
    bool crushed = false;
};

/// `load` is all that acts on the lower side of a section that lies at `height` along `axis` from `center`.
SectionUsage judge(const PlaneSection& section, const Wrench& load, const DVec3& center, int axis, double height) {
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    const double area = section.area;
    const DVec2 middle = section.first / area;
    const glm::dmat2 spread = section.second / area - glm::outerProduct(middle, middle) + glm::dmat2(1e-4 * area);
    DVec3 centroid;
    centroid[axis] = height;
    centroid[u] = middle.x - center[u];
    centroid[v] = middle.y - center[v];
    const DVec3 moment = load.moment - glm::cross(centroid, load.force);

    // The outer fibre is taken to lie where a rectangle's does, at root three times the radius of gyration.
    const DVec2 slope(-moment[v], moment[u]);
    const double bending = std::sqrt(3 * std::max(glm::dot(slope, glm::inverse(spread) * slope), 0.0)) / area;
    const double pressure = load.force[axis] / area;
    const double twisting = std::abs(moment[axis]) / std::sqrt(spread[0][0] + spread[1][1]);
    const double shear = (glm::length(DVec2(load.force[u], load.force[v])) + twisting) / area;

    // Members that stand far apart, as columns do, each bend under their share of the shear. One solid has a scatter
    // of one, and none of this racking.
    const double scatter = std::sqrt(12 * std::sqrt(std::max(glm::determinant(spread), 0.0)) / area);
    const double racking = 2 * std::max(scatter - 1.25, 0.0) * shear;
    const DVec3 stress(bending + racking - pressure, bending + racking + pressure, shear);
    const DVec3 usage = stress * area / (section.strength * std::max(least_facing * section.true_area / area, 1.0));
    return {std::max({usage.x, usage.y, usage.z}), pressure > 0 && (usage.y > 1 || racking > bending)};
}

/// Slices of equal thickness across one axis.
struct Layers {
    int axis = 0;
    double low = 0;
    double thickness = 1;
    int count = 0;

    int of(const DVec3& point) const { return saturate_to_int<int>((point[axis] - low) / thickness, 0, count - 1); }
};

struct WeakestCut {
    Layers layers;
    int above = 0;  ///< The first layer above it.
    SectionUsage verdict;
    double rank = 0;
};

/// A lump as its pieces and their bonds.
struct PieceView {
    const Structure& structure;
    std::span<const std::uint32_t> pieces;
    const BondGraph& graph = structure.graph();

    DVec3 place_of(std::uint32_t piece) const { return graph.piece(piece).center; }

    /// Calls `visit(center, mass, volume)`.
    template <class Visit>
    void for_nodes(Visit visit) const {
        for (const std::uint32_t piece : pieces)
            visit(place_of(piece), graph.piece(piece).mass, graph.piece(piece).volume);
    }

    /// Calls `visit(center, center, section)` once for each bond that holds. `section` is a function.
    template <class Visit>
    void for_links(int axis, Visit visit) const {
        for (const std::uint32_t piece : pieces) {
            for (const Neighbour& next : graph.neighbours(piece)) {
                if (next.piece < piece || !structure.holds(next.bond)) continue;
                visit(place_of(piece), place_of(next.piece), [&] { return section_across(graph, next.bond, axis); });
            }
        }
    }
};

/// The same as its clusters, so that it is cut only between them.
struct ClusterView {
    const Structure& structure;
    const ClusterGraph& graph;
    std::vector<const ClusterGraph::Cluster*> clusters;

    ClusterView(const Structure& whole, const ClusterGraph& all, std::uint32_t island) : structure(whole), graph(all) {
        for (const ClusterGraph::Cluster& cluster : graph.clusters) {
            if (structure.island_of(cluster.piece) == island) clusters.push_back(&cluster);
        }
    }

    DVec3 place_of(std::uint32_t piece) const {
        return piece < graph.labels.size() ? graph.clusters[graph.labels[piece]].center
                                           : DVec3(structure.graph().piece(piece).center);
    }

    template <class Visit>
    void for_nodes(Visit visit) const {
        for (const ClusterGraph::Cluster* cluster : clusters) visit(cluster->center, cluster->mass, cluster->volume);
    }

    template <class Visit>
    void for_links(int axis, Visit visit) const {
        for (const ClusterGraph::Cluster* cluster : clusters) {
            for (const ClusterGraph::Link& link :
                 std::span(graph.links).subspan(cluster->first_link, cluster->link_count)) {
                if (!structure.holds(link.bond)) continue;
                visit(cluster->center, graph.clusters[link.cluster].center, [&] { return link.sections[axis]; });
            }
        }
    }
};

template <class View>
class LooseLump {
public:
    LooseLump(const View& view, std::span<const PointLoad> loads) : view_(view), loads_(loads) {
        double volume = 0;
        double count = 0;
        view.for_nodes([&](const DVec3& center, double mass, double own_volume) {
            mass_ += mass;
            volume += own_volume;
            center_ += center * mass;
            centers_.include(Vec3(center));
            ++count;
        });
        center_ /= mass_;
        node_size_ = portable::cbrt(volume / count);

        DMat3 inertia(mass_ * own_inertia());
        view.for_nodes([&](const DVec3& center, double mass, double /*volume*/) {
            inertia += point_inertia(center - center_) * mass;
        });
        Wrench all;
        for (const PointLoad& load : loads) all.add(wrench_of(load));
        acceleration_ = all.force / mass_;
        angular_acceleration_ = glm::inverse(inertia) * all.moment;
    }

    DVec3 arm_of(std::uint32_t piece) const { return view_.place_of(piece) - center_; }

    void find_weakest(int axis, WeakestCut& weakest) const {
        const double length = centers_.size()[axis];
        const int count = saturate_to_int<int>(length / node_size_ + 1.5, 0, most_layers);
        if (count < 2) return;
        const double thickness = length / (count - 1);
        const Layers layers{axis, centers_.min[axis] - center_[axis] - thickness / 2, thickness, count};

        std::array<Wrench, most_layers> wrenches;
        std::array<PlaneSection, most_layers> changes;
        view_.for_nodes([&](const DVec3& center, double mass, double /*volume*/) {
            wrenches[layers.of(center - center_)].add(inertia_of(center - center_, mass));
        });
        for (const PointLoad& load : loads_) wrenches[layers.of(arm_of(load.node))].add(wrench_of(load));
        const std::array<bool, most_layers + 2> in_jaws = find_jaws(layers);
        view_.for_links(axis, [&](const DVec3& from, const DVec3& to, auto section_of) {
            const auto [low, high] = std::minmax({layers.of(from - center_), layers.of(to - center_)});
            if (low == high) return;
            const PlaneSection section = section_of();
            changes[low].add(section, 1);
            changes[high].add(section, -1);
        });

        Wrench below;
        PlaneSection section;
        for (int above = 1; above < count; ++above) {
            below.add(wrenches[above - 1]);
            section.add(changes[above - 1], 1);
            if (section.bonds == 0 || !(section.area > 0) || (in_jaws[above] && section.bonds > 1)) continue;
            const SectionUsage verdict = judge(section, below, center_, axis, layers.low + above * thickness);
            const double rank = verdict.usage * std::min({below.mass, mass_ - below.mass, tip_share * mass_});
            if (verdict.usage > 1 && rank > weakest.rank) weakest = {layers, above, verdict, rank};
        }
    }

private:
    /// The cuts next to loads that squeeze the lump along the axis. Those stand for a pressure on a whole face, so it
    /// is by chance that a few small pieces seem to carry them.
    std::array<bool, most_layers + 2> find_jaws(const Layers& layers) const {
        std::array<bool, most_layers + 2> jaws{};
        double gross = 0;
        for (const PointLoad& load : loads_) gross += std::abs(load.force[layers.axis]);
        if (2 * mass_ * std::abs(acceleration_[layers.axis]) >= gross) return jaws;
        for (const PointLoad& load : loads_) {
            if (2 * load.force[layers.axis] * load.force[layers.axis] <= length_squared(load.force)) continue;
            const auto [low, high] =
                std::minmax({layers.of(arm_of(load.node)), layers.of(DVec3(load.point) - center_)});
            std::fill(jaws.begin() + low, jaws.begin() + high + 2, true);
        }
        return jaws;
    }

    /// Of one kilogram of a node, about its own centre.
    double own_inertia() const { return node_size_ * node_size_ / 6; }

    Wrench wrench_of(const PointLoad& load) const {
        return {load.force, glm::cross(DVec3(load.point) - center_, DVec3(load.force))};
    }

    Wrench inertia_of(const DVec3& arm, double mass) const {
        const DVec3 force = -mass * (acceleration_ + glm::cross(angular_acceleration_, arm));
        return {force, glm::cross(arm, force) - mass * own_inertia() * angular_acceleration_, mass};
    }

    const View& view_;
    std::span<const PointLoad> loads_;
    double mass_ = 0;
    DVec3 center_{0};
    Aabb centers_;
    double node_size_ = 0;
    DVec3 acceleration_{0};
    DVec3 angular_acceleration_{0};
};

/// Lists the bonds that cross the weakest section, if that fails.
template <class View>
Snap find_snap(const View& view, std::span<const std::uint32_t> pieces, std::span<const PointLoad> loads,
               std::vector<std::uint32_t>& bonds) {
    const LooseLump lump(view, loads);
    WeakestCut cut;
    for (int axis = 0; axis < 3; ++axis) lump.find_weakest(axis, cut);
    if (cut.rank == 0) return {};
    const auto is_above = [&](std::uint32_t piece) { return cut.layers.of(lump.arm_of(piece)) >= cut.above; };
    const bool side = 2 * cut.above > cut.layers.count;  // The smaller is searched.
    for (const std::uint32_t piece : pieces) {
        if (is_above(piece) != side) continue;
        for (const Neighbour& next : view.structure.graph().neighbours(piece)) {
            if (view.structure.holds(next.bond) && is_above(next.piece) != side) bonds.push_back(next.bond);
        }
    }
    return {static_cast<float>(cut.verdict.usage), cut.verdict.crushed, Mat3(1)[cut.layers.axis]};
}

}  // namespace

const ClusterGraph& Structure::State::clusters_at(std::uint8_t grain) {
    if (cluster_graphs.size() < grain) cluster_graphs.resize(grain);
    std::shared_ptr<const ClusterGraph>& known = cluster_graphs[grain - 1];
    if (!known) known = std::make_shared<const ClusterGraph>(*shared_graph, grain);
    return *known;
}

void Structure::prepare_shocks(std::uint8_t grain) {
    grain = std::min(grain, state_->shared_graph->highest_seam());
    if (grain > 0) state_->clusters_at(grain);
}

Result<Snap> Structure::shock(std::uint32_t island, std::span<const PointLoad> loads, std::uint8_t grain) {
    for (const PointLoad& load : loads) {
        if (load.node >= graph().piece_count()) return state_->check_piece(load.node).error();
        if (!is_finite(load.point) || !is_finite(load.force)) return invalid("a load on a lump is not finite");
    }
    const std::span<const std::uint32_t> pieces = pieces_of(island);
    if (pieces.size() < 2 || is_held(island)) return Snap{};
    State& state = *state_;
    grain = std::min(grain, state.shared_graph->highest_seam());
    std::vector<std::uint32_t> bonds;
    Snap snap;
    if (grain == 0) {
        snap = find_snap(PieceView{*this, pieces}, pieces, loads, bonds);
    } else if (const ClusterView view(*this, state.clusters_at(grain), island); view.clusters.size() > 1) {
        snap = find_snap(view, pieces, loads, bonds);
    }

    state.marked.resize(graph().piece_count());
    for (const std::uint32_t bond : bonds) {
        if (!state.can_break(bond)) continue;
        state.break_bond(bond);
        for (const std::uint32_t end : {graph().bond(bond).a, graph().bond(bond).b}) {
            if (snap.crushed && state.marked[end] == 0) state.gather_unit(end, grain);
        }
    }
    state.cut_round(state.unit, grain);
    state.forget_units();
    return snap;
}

}  // namespace sunder
