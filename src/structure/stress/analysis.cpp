#include "structure/stress/analysis.h"

namespace sunder::stress {
namespace {

/// How often the balance is found, each time with the contacts that the last one called for.
constexpr std::uint32_t most_passes = 4;
/// What hangs by a thread is nearly a mechanism, and converges slowly if at all. A usage as great as this settles
/// the matter long before.
constexpr float beyond_doubt = 20;

}  // namespace

bool Analysis::advance(const Network& network, const Conditions& conditions, std::span<const PreciseSix> guess,
                       Budget& budget, Executor* executor) {
    for (;;) {
        while (stage_ != Stage::search) {
            if (!work_on(network, conditions, passes_ == 0 ? guess : balance_.motions, budget)) return false;
            finish_stage();
        }
        if (!search_.advance({network, conditions, balance_}, budget, executor)) return false;
        if (equilibrium_.done() || search_.peak_usage() > beyond_doubt) return true;
        search_ = OverloadSearch(detail_);
        stage_ = Stage::balance;
    }
}

bool Analysis::work_on(const Network& network, const Conditions& conditions, std::span<const PreciseSix> guess,
                       Budget& budget) {
    switch (stage_) {
        case Stage::build:
            return hierarchy_ != nullptr || builder_.advance(network, conditions, guess, budget);
        case Stage::load:
            return loading_.advance(network, conditions, *hierarchy_, budget);
        case Stage::start:
            return equilibrium_.start(*hierarchy_, loading_.loads(), guess, budget);
        case Stage::balance:
            return equilibrium_.advance(*hierarchy_, loading_.loads(), tolerance_, budget);
        case Stage::collect:
            return budget.grow(balance_.motions, network.nodes.size()) &&
                   budget.run_each(cursor_, hierarchy_->nodes.size(), [&](std::uint32_t row) {
                       balance_.motions[hierarchy_->nodes[row]] = equilibrium_.motions()[row];
                       return 2;
                   });
        default:
            return budget.run_each(cursor_, balance_.contacts.size(), [&](std::uint32_t i) {
                contact_error_.add(network, conditions, balance_, balance_.contacts[i]);
                return 30;
            });
    }
}

void Analysis::finish_stage() {
    if (stage_ == Stage::build) {
        if (hierarchy_ == nullptr) hierarchy_ = std::make_shared<Hierarchy>(std::exchange(builder_, {}).take());
        equilibrium_.reset(*hierarchy_);
    } else if (stage_ == Stage::collect) {
        balance_.contacts = hierarchy_->contacts;
    } else if (stage_ == Stage::check_contacts && std::exchange(contact_error_, {}).matters(loading_.whole_load()) &&
               equilibrium_.done() && ++passes_ < most_passes) {
        hierarchy_ = nullptr;
        stage_ = Stage::build;
        return;
    }
    stage_ = Stage(static_cast<int>(stage_) + 1);
}

}  // namespace sunder::stress
