#pragma once

#include "structure/stress/equilibrium.h"
#include "structure/stress/loading.h"
#include "structure/stress/overloads.h"

namespace sunder::stress {

struct Solution {
    Balance balance;
    std::vector<float> usages;  ///< For each bond.
};

/// One solve of one network, a little at a time: from its conditions to what gives way.
class Analysis {
public:
    /// `hierarchy` is null, or was built for the same bonds and anchors and is_for_any_loads().
    Analysis(std::shared_ptr<const Hierarchy> hierarchy, float tolerance, Detail detail)
        : tolerance_(tolerance), detail_(detail), hierarchy_(std::move(hierarchy)), search_(detail) {}

    /// True when it is done. Every call must be given the same. `guess` has an entry for each node, or none.
    bool advance(const Network& network, const Conditions& conditions, std::span<const PreciseSix> guess,
                 Budget& budget, Executor* executor);

    /// These may be called once, when it is done.
    Overloads take_overloads() { return search_.take_overloads(); }
    Solution take_solution() { return {std::move(balance_), search_.take_usages()}; }
    std::shared_ptr<const Hierarchy> take_hierarchy() { return std::move(hierarchy_); }

private:
    enum class Stage : std::uint8_t { build, load, start, balance, collect, check_contacts, search };

    bool work_on(const Network& network, const Conditions& conditions, std::span<const PreciseSix> guess,
                 Budget& budget);
    void finish_stage();

    float tolerance_;
    Detail detail_;
    Stage stage_ = Stage::build;
    std::uint32_t cursor_ = 0;
    std::uint32_t passes_ = 0;

    HierarchyBuilder builder_;
    std::shared_ptr<const Hierarchy> hierarchy_;
    Loading loading_;
    Equilibrium equilibrium_;
    Balance balance_;
    ContactError contact_error_;
    OverloadSearch search_;
};

}  // namespace sunder::stress
