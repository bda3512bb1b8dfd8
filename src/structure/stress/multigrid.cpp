#include "structure/stress/multigrid.h"

#include "structure/stress/kernels.h"

namespace sunder::stress {
namespace {

std::uint64_t sweep_cost(const Level& level, Rows rows) {
    return 2 * (rows.end - rows.begin) + level.starts[rows.end] - level.starts[rows.begin];
}

}  // namespace

void Multigrid::reset(const Hierarchy& hierarchy) {
    vectors_.resize(hierarchy.levels.size());
    for (Vectors& own : vectors_) {
        for (auto* vector : {&own.load, &own.motion, &own.rest}) vector->clear();
    }
    pass_ = Pass::down;
    depth_ = cursor_ = 0;
}

bool Multigrid::make_room(const Hierarchy& hierarchy, Budget& budget) {
    for (std::size_t depth = 0; depth < vectors_.size(); ++depth) {
        Vectors& own = vectors_[depth];
        for (auto* vector : {&own.load, &own.motion, &own.rest}) {
            if (!budget.grow(*vector, hierarchy.levels[depth].size() + 1)) return false;
        }
    }
    return true;
}

bool Multigrid::advance(const Hierarchy& hierarchy, Budget& budget) {
    for (;;) {
        if (pass_ == Pass::down && depth_ + 1 == vectors_.size()) pass_ = Pass::direct;
        if (!run_pass(hierarchy, budget)) return false;
        switch (pass_) {
            case Pass::down:
                std::ranges::fill(vectors_[depth_ + 1].load, Six{});
                pass_ = Pass::gather;
                break;
            case Pass::gather:
                ++depth_;
                pass_ = Pass::down;
                break;
            case Pass::spread:
                pass_ = Pass::up;
                break;
            case Pass::direct:
            case Pass::up:
                pass_ = depth_ == 0 ? Pass::down : Pass::spread;
                if (depth_ == 0) return true;
                --depth_;
        }
    }
}

bool Multigrid::run_pass(const Hierarchy& hierarchy, Budget& budget) {
    const Level& level = hierarchy.levels[depth_];
    Six* load = vectors_[depth_].load.data();
    Six* motion = vectors_[depth_].motion.data();
    Six* rest = vectors_[depth_].rest.data();
    if (pass_ == Pass::direct) {
        if (budget.used_up()) return false;
        budget.charge(hierarchy.last_level.solve(load, motion, scratch_));
        return true;
    }
    Vectors& coarse = vectors_[depth_ + 1];
    return budget.run(cursor_, level.size(), [&](std::uint32_t begin, std::uint32_t end) -> std::uint64_t {
        const Rows rows = pass_ == Pass::down ? Rows{level.size() - end, level.size() - begin} : Rows{begin, end};
        switch (pass_) {
            case Pass::down:
                sweep_down(level, rows, load, motion, rest);
                return sweep_cost(level, rows);
            case Pass::up:
                sweep_up(level, rows, motion, rest);
                return sweep_cost(level, rows);
            case Pass::gather:
                gather_loads(level, rows, rest, coarse.load.data());
                break;
            default:
                spread_motions(level, rows, coarse.motion.data(), motion, load, rest);
        }
        return (end - begin) / 2;
    });
}

}  // namespace sunder::stress
