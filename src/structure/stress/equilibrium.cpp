// Flexible conjugate gradients (Notay, 2000), preconditioned by multigrid. The iteration is in single precision and
// its steps are summed in double. The error is judged by the energy that the last steps gained, which measures the
// error in the bonds' forces where a residual would not (Hestenes and Stiefel, 1952; Strakoš and Tichý, 2002).
#include "structure/stress/equilibrium.h"

namespace sunder::stress {
namespace {

/// After this many iterations the residual is computed afresh, in double precision.
constexpr std::uint32_t round_length = 150;
constexpr std::uint32_t pause_length = 50;
constexpr std::uint32_t most_iterations = 4 * round_length;

void add_force(PreciseSix& sum, const DVec3& force, const DVec3& moment, const Vec3& arm) {
    sum.linear += force;
    sum.angular += moment + glm::cross(DVec3(arm), force);
}

double work_of(const PreciseSix& load, const PreciseSix& motion) {
    return glm::dot(load.linear, motion.linear) + glm::dot(load.angular, motion.angular);
}

double size_squared(const PreciseSix& load) {
    return length_squared(load.linear) + length_squared(load.angular);
}

}  // namespace

void Equilibrium::reset(const Hierarchy& hierarchy) {
    for (auto* list : {&motions_, &imbalance_}) list->clear();
    for (auto* list : {&direction_, &reaction_}) list->clear();
    multigrid_.reset(hierarchy);
    iterations_ = cursor_ = 0;
    scale_ = 0;
}

bool Equilibrium::start(const Hierarchy& hierarchy, std::span<const PreciseSix> loads,
                        std::span<const PreciseSix> guess, Budget& budget) {
    const std::size_t size = hierarchy.nodes.size();
    const auto grow = [&](auto&... lists) { return (budget.grow(lists, size + 1) && ...); };
    if (!grow(motions_, imbalance_, direction_, reaction_) || !multigrid_.make_room(hierarchy, budget)) return false;

    const auto take_row = [&](std::uint32_t row) {
        if (!guess.empty()) motions_[row] = guess[hierarchy.nodes[row]];
        scale_ = std::max(scale_, size_squared(loads[row]));
        return 2;
    };
    if (!budget.run_each(cursor_, size, take_row)) return false;
    scale_ = std::sqrt(scale_);

    begin_round();
    if (scale_ == 0) {
        std::ranges::fill(motions_, PreciseSix{});
        stage_ = Stage::done;
    }
    return true;
}

bool Equilibrium::advance(const Hierarchy& hierarchy, std::span<const PreciseSix> loads, float tolerance,
                          Budget& budget) {
    const Level& level = hierarchy.levels.front();
    const auto work = [&](std::uint32_t begin, std::uint32_t end) { return work_on(level, loads, {begin, end}); };
    while (stage_ != Stage::done) {
        const bool finished = stage_ == Stage::precondition ? multigrid_.advance(hierarchy, budget)
                                                            : budget.run(cursor_, level.size(), work);
        if (!finished) return false;
        const bool moved = stage_ == Stage::move;
        finish_stage(tolerance);
        if (moved && iterations_ % pause_length == 0) return true;
    }
    return true;
}

std::uint64_t Equilibrium::work_on(const Level& level, std::span<const PreciseSix> loads, Rows rows) {
    const std::uint32_t count = rows.end - rows.begin;
    Six* residual = multigrid_.load();
    switch (stage_) {
        case Stage::recall:
            std::copy_n(&loads[rows.begin], count, &imbalance_[rows.begin]);
            return count;
        case Stage::imbalance:
            return subtract_reactions(level, loads, rows);
        case Stage::residual:
            return take_residual(loads, rows);
        case Stage::conjugate:
            overlap_ += dot(rows, multigrid_.motion(), reaction_.data());
            return count / 4;
        case Stage::direct:
            add_scaled(rows, multigrid_.motion(), static_cast<float>(overlap_), direction_.data(), direction_.data());
            slope_ += dot(rows, direction_.data(), residual);
            std::fill_n(&reaction_[rows.begin], count, Six{});
            return count / 2;
        case Stage::react:
            curvature_ += add_reactions(level, rows, direction_.data(), reaction_.data());
            return count + level.starts[rows.end] - level.starts[rows.begin];
        default:
            break;
    }
    const auto step = static_cast<float>(slope_ / curvature_);
    add_scaled(rows, residual, -step, reaction_.data(), residual);
    for (std::uint32_t row = rows.begin; row < rows.end; ++row) {
        motions_[row].linear += scale_ * step * DVec3(direction_[row].linear);
        motions_[row].angular += scale_ * step * DVec3(direction_[row].angular);
    }
    return count;
}

std::uint64_t Equilibrium::subtract_reactions(const Level& level, std::span<const PreciseSix> loads, Rows rows) {
    for (std::uint32_t row = rows.begin; row < rows.end; ++row) {
        for (std::uint32_t i = level.starts[row]; i < level.starts[row + 1]; ++i) {
            const Link& link = level.links[i];
            const PreciseSix stretch = link.stretch(motions_[row], motions_[level.others[i]]);
            const PreciseSix load = link.load(stretch);
            add_force(imbalance_[row], load.linear, load.angular, link.arm);
            add_force(imbalance_[level.others[i]], -load.linear, -load.angular, link.other_arm);
            energy_ -= work_of(load, stretch);
        }
        energy_ += 2 * work_of(loads[row], motions_[row]);
    }
    return 4 * (rows.end - rows.begin) + 3 * (level.starts[rows.end] - level.starts[rows.begin]);
}

void Equilibrium::finish_stage(float tolerance) {
    switch (stage_) {
        case Stage::imbalance:
            begin_iterating();
            break;
        case Stage::conjugate:
            overlap_ = -overlap_ / curvature_;
            slope_ = curvature_ = 0;
            break;
        case Stage::react:
            if (curvature_ > 0 && std::isfinite(curvature_) && std::isfinite(slope_)) break;
            stage_ = Stage::done;
            return;
        case Stage::move:
            overlap_ = 0;
            stage_ = judge(tolerance);
            if (stage_ == Stage::recall) begin_round();
            return;
        default:
            break;
    }
    stage_ = Stage(static_cast<int>(stage_) + 1);
}

void Equilibrium::begin_round() {
    energy_ = 0;
    stage_ = Stage::recall;
}

void Equilibrium::begin_iterating() {
    from_rest_ = !(energy_ >= 0);
    if (from_rest_) energy_ = 0;
    direction_.back() = reaction_.back() = {};
    gains_.fill(infinity);
    overlap_ = 0;
    curvature_ = 1;
}

std::uint64_t Equilibrium::take_residual(std::span<const PreciseSix> loads, Rows rows) {
    const double unit = 1 / scale_;
    for (std::uint32_t row = rows.begin; row < rows.end; ++row) {
        if (from_rest_) motions_[row] = {};
        const PreciseSix& load = from_rest_ ? loads[row] : imbalance_[row];
        multigrid_.load()[row] = {Vec4(unit * load.linear, 0), Vec4(unit * load.angular, 0)};
        direction_[row] = reaction_[row] = {};
    }
    return 2 * std::uint64_t{rows.end - rows.begin};
}

Equilibrium::Stage Equilibrium::judge(float tolerance) {
    const double gain = scale_ * scale_ * slope_ * slope_ / curvature_;
    gains_[iterations_++ % gains_.size()] = gain;
    energy_ += gain;
    const double allowed = double{tolerance} * tolerance * energy_;
    if (gains_[0] + gains_[1] + gains_[2] <= allowed) return Stage::done;
    if (iterations_ == most_iterations) return Stage::done;
    return iterations_ % round_length == 0 ? Stage::recall : Stage::precondition;
}

}  // namespace sunder::stress
