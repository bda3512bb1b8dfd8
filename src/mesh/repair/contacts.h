#pragma once

#include "mesh/repair/perturbed_surface.h"
#include "mesh/repair/work_budget.h"

namespace sunder {

/// What a shell passes through.
enum class ShellContact : std::uint8_t { none, itself, another };

/// For each shell, as far as the budget goes. One that is near another but could not be checked is taken to cross it.
std::vector<ShellContact> find_contacts(const Components& shells, const PerturbedSurface& perturbed,
                                        WorkBudget& budget);

/// Marks the shells that cross only themselves, as far as the budget goes.
void find_self_contacts(const Components& shells, const PerturbedSurface& perturbed,
                        std::vector<ShellContact>& contacts, WorkBudget budget);

}  // namespace sunder
