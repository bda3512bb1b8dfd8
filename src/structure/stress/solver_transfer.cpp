#include "core/archive.h"
#include "structure/stress/solver_state.h"

namespace sunder {

template <>
inline constexpr bool is_plain<stress::PreciseSix> = true;

namespace {

using stress::Change;

void transfer_conditions(Archive& archive, stress::Conditions& conditions, const stress::Network& network) {
    archive(conditions.intact, conditions.anchored, conditions.gravity);
    conditions.loads.resize(archive.count(conditions.loads.size(), sizeof(PointLoad)));
    for (PointLoad& load : conditions.loads) archive(load.node, load.point, load.force);

    archive.require(
        conditions.intact.size() == network.links.size() && conditions.anchored.size() == network.nodes.size() &&
        stress::validate_gravity(conditions.gravity) && stress::validate_loads(conditions.loads, network.nodes.size()));
    for (std::size_t bond = 0; archive.ok() && bond < network.links.size(); ++bond) {
        archive.require(conditions.intact[bond] == 0 || network.links[bond].stiffness > 0);
    }
}

void transfer_record(Archive& archive, stress::Record& record) {
    const stress::Network& network = *record.network;
    transfer_conditions(archive, record.wanted, network);
    transfer_conditions(archive, record.taken, network);
    archive(record.waiting, record.solving, record.untouched, record.solve_work, record.total_work, record.solution,
            record.overloaded, record.peak_usage);
    archive.require(record.waiting <= Change::supports && record.solving <= Change::supports &&
                    (record.solution.empty() || record.solution.size() == network.nodes.size()));
    for (const std::uint32_t bond : record.overloaded) archive.require(bond < network.links.size());
    for (const stress::PreciseSix& motion : record.solution)
        archive.require(is_finite(motion.linear) && is_finite(motion.angular));
}

}  // namespace

void transfer(Archive& archive, StressSolver& solver) {
    // An unharmed instance is one byte, and goes on sharing its solution.
    const bool was_unharmed = solver.state_->untouched && solver.settled();
    bool unharmed = was_unharmed;
    bool has_hierarchy = solver.state_->hierarchy != nullptr && solver.state_->solving != Change::supports;
    archive(unharmed);
    if (!unharmed) archive(has_hierarchy);
    if (!archive.reading()) {
        if (!unharmed) transfer_record(archive, *solver.state_);
        return;
    }
    if (unharmed && was_unharmed) return;

    auto state = std::make_shared<StressSolver::State>(solver.state_->network);
    if (!unharmed) transfer_record(archive, *state);
    if (!archive.ok()) return;
    solver.state_ = std::move(state);
    if (unharmed) return solver.settle();

    StressSolver::State& read = *solver.state_;
    if (has_hierarchy) {
        stress::HierarchyBuilder builder;
        stress::Budget unlimited;
        builder.advance(*read.network, read.taken, unlimited);
        read.hierarchy = std::make_shared<stress::Hierarchy>(builder.take());
    }
    stress::Budget done_before(read.solve_work);
    if (read.solving != Change::none) read.advance(done_before, nullptr);
}

}  // namespace sunder
