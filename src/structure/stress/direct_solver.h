#pragma once

#include "structure/stress/budget.h"
#include "structure/stress/level.h"

namespace sunder::stress {

/// Solves the last level exactly, by a skyline Cholesky factorisation. Rows are in order of distance from the ground,
/// so the skyline of a beam or a tower is low however long it is.
class DirectSolver {
public:
    /// Whether factoring `level` would cost no more than about `limit`.
    static bool costs_at_most(const Level& level, std::uint64_t limit);

    /// True when it is done.
    bool factor(const Level& level, Budget& budget);

    /// Returns its cost.
    std::uint64_t solve(const Six* load, Six* motion, std::vector<double>& scratch) const;

private:
    void lay_out(const Level& level);
    std::uint64_t assemble(const Level& level, std::uint32_t row);
    std::uint64_t factor_line(std::uint32_t line);
    std::size_t first_column(std::size_t line) const { return line + 1 - (starts_[line + 1] - starts_[line]); }
    double& at(std::size_t line, std::size_t column) { return entries_[starts_[line + 1] - 1 - (line - column)]; }

    // The lower triangle, six lines to a row. Each ends with its diagonal, which the factor holds inverted.
    std::vector<std::size_t> starts_;
    std::vector<double> entries_;
    std::uint32_t cursor_ = 0;
    bool assembled_ = false;
};

}  // namespace sunder::stress
