#include "structure/stress/direct_solver.h"

#include <array>
#include <numeric>

namespace sunder::stress {
namespace {

constexpr std::uint64_t products_per_unit = 20;

/// The earliest row that each row is linked to.
std::vector<std::uint32_t> skyline(const Level& level) {
    std::vector<std::uint32_t> first(level.size() + 1);
    std::iota(first.begin(), first.end(), 0U);
    for (std::uint32_t row = level.size(); row-- > 0;) {
        for (std::uint32_t i = level.starts[row]; i < level.starts[row + 1]; ++i) first[level.others[i]] = row;
    }
    first.pop_back();
    return first;
}

/// Four running sums, which a compiler may keep in vectors without changing the result.
double inner_product(const double* a, const double* b, std::size_t count) {
    std::array<double, 4> sums{};
    std::size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        for (std::size_t lane = 0; lane < 4; ++lane) sums[lane] += a[i + lane] * b[i + lane];
    }
    double sum = (sums[0] + sums[2]) + (sums[1] + sums[3]);
    for (; i < count; ++i) sum += a[i] * b[i];
    return sum;
}

/// The stretch of a spring at `arm` when its body moves by one in the given freedom.
PreciseSix unit_stretch(int freedom, const Vec3& arm) {
    DVec3 axis(0);
    axis[freedom % 3] = 1;
    return freedom < 3 ? PreciseSix{axis, DVec3(0)} : PreciseSix{glm::cross(axis, DVec3(arm)), axis};
}

}  // namespace

bool DirectSolver::costs_at_most(const Level& level, std::uint64_t limit) {
    std::uint64_t cost = 60 * level.links.size();
    if (cost > limit) return false;
    const std::vector<std::uint32_t> first = skyline(level);
    for (std::uint32_t row = 0; row < level.size(); ++row) {
        const std::uint64_t width = 6 * std::uint64_t{row - first[row]} + 3;
        cost += 6 * (width + width * width / (2 * products_per_unit));
    }
    return cost <= limit;
}

bool DirectSolver::factor(const Level& level, Budget& budget) {
    if (!assembled_) {
        if (starts_.empty()) lay_out(level);
        const auto add = [&](std::uint32_t row) { return assemble(level, row); };
        assembled_ = budget.grow(entries_, starts_.back()) && budget.run_each(cursor_, level.size(), add, 16);
    }
    const auto factor = [&](std::uint32_t line) { return factor_line(line); };
    return assembled_ && budget.run_each(cursor_, starts_.size() - 1, factor, 6);
}

void DirectSolver::lay_out(const Level& level) {
    const std::vector<std::uint32_t> first = skyline(level);
    starts_.push_back(0);
    for (std::size_t line = 0; line < 6 * first.size(); ++line)
        starts_.push_back(starts_.back() + line + 1 - 6 * first[line / 6]);
}

std::uint64_t DirectSolver::assemble(const Level& level, std::uint32_t row) {
    for (std::uint32_t i = level.starts[row]; i < level.starts[row + 1]; ++i) {
        const Link& link = level.links[i];
        const int freedoms = level.others[i] == level.size() ? 6 : 12;
        const auto line_of = [&](int freedom) { return 6 * (freedom < 6 ? row : level.others[i]) + freedom % 6; };
        std::array<PreciseSix, 12> stretches;
        for (int a = 0; a < freedoms; ++a) {
            stretches[a] = unit_stretch(a % 6, a < 6 ? link.arm : link.other_arm);
            const PreciseSix load = link.load(stretches[a]);
            for (int b = 0; b <= a; ++b) {
                const double work =
                    glm::dot(load.linear, stretches[b].linear) + glm::dot(load.angular, stretches[b].angular);
                at(line_of(a), line_of(b)) += (a < 6) == (b < 6) ? work : -work;
            }
        }
    }
    return 60 * std::uint64_t{level.starts[row + 1] - level.starts[row]};
}

std::uint64_t DirectSolver::factor_line(std::uint32_t line) {
    const std::size_t first = first_column(line);
    std::uint64_t products = 0;
    for (std::size_t column = first; column <= line; ++column) {
        const std::size_t from = std::max(first, first_column(column));
        double& entry = at(line, column);
        const double rest = entry - inner_product(&at(line, from), &at(column, from), column - from);
        // A pivot that rounding has eaten is propped up; the iteration round this solver makes up for it.
        entry = column < line ? rest * at(column, column) : 1 / std::sqrt(std::max(rest, 1e-14 * entry));
        products += column - from;
    }
    return line - first + products / products_per_unit;
}

std::uint64_t DirectSolver::solve(const Six* load, Six* motion, std::vector<double>& scratch) const {
    const std::size_t lines = starts_.size() - 1;
    scratch.resize(lines);
    for (std::size_t line = 0; line < lines; ++line) {
        const Six& six = load[line / 6];
        const std::size_t first = first_column(line);
        const double* entries = &entries_[starts_[line]];
        const double given = (line % 6 < 3 ? six.linear : six.angular)[static_cast<int>(line % 3)];
        scratch[line] = (given - inner_product(entries, &scratch[first], line - first)) * entries[line - first];
    }
    for (std::size_t line = lines; line-- > 0;) {
        Six& six = motion[line / 6];
        const std::size_t first = first_column(line);
        const double* entries = &entries_[starts_[line]];
        const double value = scratch[line] * entries[line - first];
        for (std::size_t column = first; column < line; ++column) scratch[column] -= value * entries[column - first];
        (line % 6 < 3 ? six.linear : six.angular)[static_cast<int>(line % 3)] = static_cast<float>(value);
    }
    return 2 * lines + 3 * entries_.size() / products_per_unit;
}

}  // namespace sunder::stress
