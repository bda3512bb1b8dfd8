#pragma once

#include "structure/stress/kernels.h"
#include "structure/stress/multigrid.h"

#include <array>

namespace sunder::stress {

/// Finds the motions at which every body is in balance, a little at a time.
class Equilibrium {
public:
    void reset(const Hierarchy& hierarchy);

    /// `loads` has an entry for each row, and `guess` one for each node or none. True when advance() may be called.
    bool start(const Hierarchy& hierarchy, std::span<const PreciseSix> loads, std::span<const PreciseSix> guess,
               Budget& budget);

    /// True when it is done, or pauses because that is taking long. Another call goes on from a pause.
    bool advance(const Hierarchy& hierarchy, std::span<const PreciseSix> loads, float tolerance, Budget& budget);

    /// Whether it has converged, or has come as near as it can.
    bool done() const { return stage_ == Stage::done; }
    /// For each row of the first level.
    std::span<const PreciseSix> motions() const { return motions_; }

private:
    enum class Stage : std::uint8_t { recall, imbalance, residual, precondition, conjugate, direct, react, move, done };

    std::uint64_t work_on(const Level& level, std::span<const PreciseSix> loads, Rows rows);
    std::uint64_t take_residual(std::span<const PreciseSix> loads, Rows rows);
    std::uint64_t subtract_reactions(const Level& level, std::span<const PreciseSix> loads, Rows rows);
    void finish_stage(float tolerance);
    void begin_round();
    void begin_iterating();
    Stage judge(float tolerance);

    Stage stage_ = Stage::done;
    std::uint32_t cursor_ = 0;
    std::uint32_t iterations_ = 0;
    bool from_rest_ = false;  ///< The motions so far are worse than none.

    std::vector<PreciseSix> motions_;
    std::vector<PreciseSix> imbalance_;
    Multigrid multigrid_;  ///< Its load is the residual, in units of `scale_`.
    std::vector<Six> direction_;
    std::vector<Six> reaction_;

    double scale_ = 1;
    double energy_ = 0;  ///< Twice the strain energy of the solution, approached from below.
    double overlap_ = 0;
    double slope_ = 0;
    double curvature_ = 0;
    std::array<double, 3> gains_{};  ///< What the last few iterations added to `energy_`.
};

}  // namespace sunder::stress
