// Finds the segments of cables that have met in a step.
#pragma once

#include "cable/convex.h"
#include "cable/state.h"
#include "mesh/box_tree.h"

namespace sunder {

struct CableCrossing {
    std::array<CableId, 2> cables;
    std::array<std::uint32_t, 2> segments{};
    std::array<double, 2> alongs{};
    DVec3 normal{0};   ///< Towards the first.
    DVec3 tangent{0};  ///< Square to that, and as nearly along the first as can be.
    double room = 0;   ///< How much nearer they may come. Below zero where they must part.
    DVec3 slip{0};     ///< Of the first against the second, in the step.
    double friction = 0;
};

/// Whether a cable turns back so far that it could touch itself.
bool is_curled(const Cable& cable);

class CrossingFinder {
public:
    /// In an order that depends only on the cables' slots. See CableCrossings::resolve() for `last`.
    std::span<const CableCrossing> find(CableSolver::Data& data, double seconds, bool last);
    /// The cables that were near another, or themselves, or were pressed on.
    std::span<const CableId> involved() const { return involved_; }

private:
    struct Boxed {
        Aabb box;
        std::uint32_t slot = 0;
    };

    void pair_awake();
    void pair_with_sleepers(CableSolver::Data& data);
    std::uint32_t box_segments(const Cable& cable);
    /// Says whether they may meet in the next step.
    bool cross(const CableSolver::Data& data, CableId a, CableId b, double seconds);

    double furthest_move_ = 0;
    std::vector<Boxed> awake_;
    std::vector<std::uint32_t> strip_starts_;
    std::vector<std::pair<float, std::uint32_t>> in_strips_;  ///< Where a box starts in its strip, and which it is.
    BoxTree sleepers_;                                        ///< It may still hold some that are gone or awake.
    std::vector<std::uint32_t> sleeper_slots_;
    std::vector<std::uint32_t> found_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs_;
    std::vector<CableId> involved_;
    std::vector<std::uint32_t> first_boxes_;  ///< For each of those.
    std::vector<Aabb> boxes_;  ///< For each, of its segments through the step, then of runs, then of stretches.
    std::vector<CableCrossing> crossings_;
};

}  // namespace sunder
