#pragma once

#include "structure/stress/analysis.h"
#include "structure/stress/blocks.h"

namespace sunder {
namespace stress {

/// How much of the last solve a change makes useless. Each takes in those before it.
enum class Change : std::uint8_t { none, loads, supports };

/// The solves at one level of detail, one after another. That which is under way is not kept in detail: it follows
/// from `taken`, the solution before it and `work`, and a snapshot runs it again.
struct Track {
    Conditions taken;  ///< As they were when the latest solve began.
    Change waiting = Change::none;
    Change solving = Change::none;
    std::uint64_t work = 0;

    bool busy() const { return waiting != Change::none || solving != Change::none; }
};

/// What all copies of a solver share.
struct Model {
    Network network;
    std::vector<std::uint32_t> blocks;  ///< From choose_blocks().
};

}  // namespace stress

struct StressSolver::State {
    /// As create() leaves it.
    explicit State(std::shared_ptr<const stress::Model> of);

    const stress::Network& network() const { return model->network; }
    void note(stress::Change change);
    void weaken(std::uint32_t bond, stress::BondState to);
    /// Takes note that any node may come to carry a load.
    void wake_all();
    /// Whether a point load is on a node that was known to carry nothing.
    bool loads_idle_node(const stress::Conditions& conditions) const;

    /// Each is true if it has reached a new verdict.
    bool step(Executor* executor);
    bool advance_fine(stress::Budget& budget, Executor* executor);
    bool advance_coarse(stress::Budget& budget, Executor* executor);
    void publish(stress::Overloads found);

    std::shared_ptr<const stress::Model> model;
    stress::Conditions wanted;  ///< With every change so far.
    stress::Track fine;
    stress::Track coarse;
    bool untouched = true;  ///< Nothing has changed since create().
    std::uint8_t turn = 0;  ///< Counts the steps in which both tracks had work.
    std::uint64_t total_work = 0;

    std::shared_ptr<const stress::Solution> solution;  ///< Never null, but empty where nothing is loaded.
    std::vector<std::uint8_t> may_carry;               ///< For each node. Zero for anchors, and for what has fallen.
    stress::Overloads verdict;

    // What follows from the rest.
    std::shared_ptr<const stress::Hierarchy> hierarchy;  ///< Of `fine.taken`, if it is for any loads.
    std::optional<stress::Analysis> fine_analysis;
    std::optional<stress::Analysis> coarse_analysis;
    stress::BlockModel block_model;
};

}  // namespace sunder
