// Whether a loose lump survives the forces on it. It is cut by planes across each axis, and each cut is checked as
// the section of a beam, with the lump's own inertia as the load (d'Alembert's principle). That takes one pass over
// its bonds, where the stress solver would take many steps, by which time the lump has moved on.
#include "core/errors.h"
#include "core/portable_math.h"
#include "core/saturate.h"
#include "mesh/point_inertia.h"
#include "structure/structure_state.h"

#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace sunder {
namespace {

constexpr int most_layers = 128;
/// Bonds that all lie along the axis still carry this share of what they would carry across it.
constexpr double least_facing = 0.3;
constexpr double unbreakable_strength = 1e15;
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

/// Sums over the bonds that cross a plane, in the plane's own two coordinates.
struct Section {
    double area = 0;  ///< As seen along the axis.
    double true_area = 0;
    DVec2 first{0};
    glm::dmat2 second{0};
    DVec3 strength{0};  ///< Tension, compression and shear, each times the area.
    int bonds = 0;

    void add(const Section& other, int sign) {
        const double factor = sign;
        area += factor * other.area;
        true_area += factor * other.true_area;
        first += factor * other.first;
        second += factor * other.second;
        strength += factor * other.strength;
        bonds += sign * other.bonds;
    }
};

struct SectionUsage {
    double usage = 0;
    bool crushed = false;
};

/// `load` is all that acts on the lower side of a section that lies at `height` along `axis`.
SectionUsage judge(const Section& section, const Wrench& load, int axis, double height) {
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    const double area = section.area;
    const DVec2 middle = section.first / area;
    const glm::dmat2 spread = section.second / area - glm::outerProduct(middle, middle) + glm::dmat2(1e-4 * area);
    DVec3 centroid;
    centroid[axis] = height;
    centroid[u] = middle.x;
    centroid[v] = middle.y;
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

class LooseLump {
public:
    LooseLump(const Structure& structure, std::span<const std::uint32_t> pieces, std::span<const PointLoad> loads)
        : structure_(structure), graph_(structure.graph()), pieces_(pieces), loads_(loads) {
        double volume = 0;
        for (const std::uint32_t number : pieces) {
            const GraphPiece& piece = graph_.piece(number);
            mass_ += piece.mass;
            volume += piece.volume;
            center_ += DVec3(piece.center) * double{piece.mass};
            centers_.include(piece.center);
        }
        center_ /= mass_;
        piece_size_ = portable::cbrt(volume / static_cast<double>(pieces.size()));

        DMat3 inertia(mass_ * own_inertia());
        for (const std::uint32_t number : pieces) {
            const DVec3 arm = arm_of(number);
            inertia += point_inertia(arm) * double{graph_.piece(number).mass};
        }
        Wrench all;
        for (const PointLoad& load : loads) all.add(wrench_of(load));
        acceleration_ = all.force / mass_;
        angular_acceleration_ = glm::inverse(inertia) * all.moment;
    }

    DVec3 arm_of(std::uint32_t piece) const { return DVec3(graph_.piece(piece).center) - center_; }

    /// Calls `visit(number, bond)` once for each bond that holds.
    template <class Visit>
    void for_bonds(Visit visit) const {
        for (const std::uint32_t piece : pieces_) {
            for (const Neighbour& next : graph_.neighbours(piece)) {
                if (next.piece > piece && structure_.holds(next.bond)) visit(next.bond, graph_.bond(next.bond));
            }
        }
    }

    void find_weakest(int axis, WeakestCut& weakest) const {
        const double length = centers_.size()[axis];
        const int count = saturate_to_int<int>(length / piece_size_ + 1.5, 0, most_layers);
        if (count < 2) return;
        const double thickness = length / (count - 1);
        const Layers layers{axis, centers_.min[axis] - center_[axis] - thickness / 2, thickness, count};

        std::array<Wrench, most_layers> wrenches;
        std::array<Section, most_layers> changes;
        for (const std::uint32_t piece : pieces_) wrenches[layers.of(arm_of(piece))].add(inertia_of(piece));
        for (const PointLoad& load : loads_) wrenches[layers.of(arm_of(load.node))].add(wrench_of(load));
        const std::array<bool, most_layers + 2> in_jaws = find_jaws(layers);
        for_bonds([&](std::uint32_t number, const Bond& bond) {
            const auto [low, high] = std::minmax({layers.of(arm_of(bond.a)), layers.of(arm_of(bond.b))});
            if (low == high) return;
            const Section section = section_of(number, axis);
            changes[low].add(section, 1);
            changes[high].add(section, -1);
        });

        Wrench below;
        Section section;
        for (int above = 1; above < count; ++above) {
            below.add(wrenches[above - 1]);
            section.add(changes[above - 1], 1);
            if (section.bonds == 0 || !(section.area > 0) || (in_jaws[above] && section.bonds > 1)) continue;
            const SectionUsage verdict = judge(section, below, axis, layers.low + above * thickness);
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

    /// Of one kilogram of a piece, about its own centre.
    double own_inertia() const { return piece_size_ * piece_size_ / 6; }

    Wrench wrench_of(const PointLoad& load) const {
        return {load.force, glm::cross(DVec3(load.point) - center_, DVec3(load.force))};
    }

    Wrench inertia_of(std::uint32_t piece) const {
        const double mass = graph_.piece(piece).mass;
        const DVec3 arm = arm_of(piece);
        const DVec3 force = -mass * (acceleration_ + glm::cross(angular_acceleration_, arm));
        return {force, glm::cross(arm, force) - mass * own_inertia() * angular_acceleration_, mass};
    }

    Section section_of(std::uint32_t number, int axis) const {
        const Bond& bond = graph_.bond(number);
        const int u = (axis + 1) % 3;
        const int v = (axis + 2) % 3;
        const double facing = std::max<double>(std::abs(bond.normal[axis]), 0.01);
        const double area = facing * bond.area;
        const DVec2 place(bond.center[u] - center_[u], bond.center[v] - center_[v]);
        const glm::dmat2 own = bond.section == Mat3(0) ? glm::dmat2(bond.area * bond.area / 12)
                                                       : glm::dmat2(bond.section[u][u], bond.section[u][v],
                                                                    bond.section[v][u], bond.section[v][v]);
        const BondStrength strength = strength_of(graph_, number);
        const DVec3 bounded =
            glm::min(DVec3(strength.tension, strength.compression, strength.shear), unbreakable_strength);
        return {area,           bond.area, area * place, facing * own + area * glm::outerProduct(place, place),
                area * bounded, 1};
    }

    const Structure& structure_;
    const BondGraph& graph_;
    std::span<const std::uint32_t> pieces_;
    std::span<const PointLoad> loads_;
    double mass_ = 0;
    DVec3 center_{0};
    Aabb centers_;
    double piece_size_ = 0;
    DVec3 acceleration_{0};
    DVec3 angular_acceleration_{0};
};

}  // namespace

Result<Snap> Structure::shock(std::uint32_t island, std::span<const PointLoad> loads, std::uint8_t grain) {
    for (const PointLoad& load : loads) {
        if (load.node >= graph().piece_count()) return state_->check_piece(load.node).error();
        if (!is_finite(load.point) || !is_finite(load.force)) return invalid("a load on a lump is not finite");
    }
    if (pieces_of(island).size() < 2 || is_held(island)) return Snap{};
    const LooseLump lump(*this, pieces_of(island), loads);
    WeakestCut cut;
    for (int axis = 0; axis < 3; ++axis) lump.find_weakest(axis, cut);
    if (cut.rank == 0) return Snap{};

    Snap snap{static_cast<float>(cut.verdict.usage), cut.verdict.crushed, Mat3(1)[cut.layers.axis]};
    grain = std::min(grain, graph().highest_seam());
    State& state = *state_;
    state.marked.resize(graph().piece_count());
    lump.for_bonds([&](std::uint32_t number, const Bond& bond) {
        const auto is_above = [&](std::uint32_t piece) { return cut.layers.of(lump.arm_of(piece)) >= cut.above; };
        if (is_above(bond.a) == is_above(bond.b) || !state.can_break(number)) return;
        state.break_bond(number);
        for (const std::uint32_t end : {bond.a, bond.b}) {
            if (snap.crushed && state.marked[end] == 0) state.gather_unit(end, grain);
        }
    });
    state.cut_round(state.unit, grain);
    state.forget_units();
    return snap;
}

}  // namespace sunder
