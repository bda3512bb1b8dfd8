#pragma once

#include "mesh/repair/effort.h"
#include "mesh/repair/swollen.h"

namespace sunder {

/// What a shell passes through.
enum class ShellContact : std::uint8_t { none, itself, another };

/// For each shell, as far as the effort goes. One that is near another but could not be checked is taken to cross it.
std::vector<ShellContact> find_contacts(const Components& shells, const SwollenSurface& swollen, Effort& effort);

/// Marks the shells that cross only themselves, as far as the effort goes.
void find_self_contacts(const Components& shells, const SwollenSurface& swollen, std::vector<ShellContact>& contacts,
                        Effort effort);

}  // namespace sunder
