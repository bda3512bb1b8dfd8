#pragma once

#include "structure/stress/equilibrium.h"
#include "structure/stress/overloads.h"

namespace sunder {
namespace stress {

/// How much of the last solve a change makes useless. Each takes in those before it.
enum class Change : std::uint8_t { none, loads, supports };

/// What a solver knows. A solve that is under way is not kept in detail: it follows from `taken`, `solution` and
/// `solve_work`, and a snapshot runs it again.
struct Record {
    std::shared_ptr<const Network> network;
    std::shared_ptr<const Hierarchy> hierarchy;  ///< Of `taken`. Null until it is built.

    Conditions wanted;  ///< With every change so far.
    Conditions taken;   ///< As they were when the latest solve began.
    Change waiting = Change::none;
    Change solving = Change::none;
    bool untouched = true;  ///< Nothing has changed since create().
    std::uint64_t solve_work = 0;
    std::uint64_t total_work = 0;

    std::vector<PreciseSix> solution;  ///< For each node. Empty before the first.
    std::vector<std::uint32_t> overloaded;
    float peak_usage = 0;
};

/// The workings of one solve. Its memory is used again by the next.
struct Workspace {
    enum class Stage : std::uint8_t { build, start, balance, collect, search };

    Stage stage = Stage::build;
    std::uint32_t cursor = 0;
    HierarchyBuilder builder;
    Equilibrium equilibrium;
    OverloadSearch search;
    std::vector<PreciseSix> solution;
};

}  // namespace stress

struct StressSolver::State : stress::Record {
    explicit State(stress::Record record) : Record(std::move(record)) {}
    /// As create() leaves it.
    explicit State(std::shared_ptr<const stress::Network> of);

    void note(stress::Change change);
    void begin_solve();
    /// True if it has reached a new solution.
    bool advance(stress::Budget& budget, Executor* executor);
    void publish();

    stress::Workspace work;
};

}  // namespace sunder
