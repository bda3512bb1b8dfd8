// A simulation for each of Godot's worlds that needs one. They run from the scene tree's signals, so the add-on needs
// no node of its own in the tree.
#pragma once

#include "bridge/simulation.h"

namespace sunder::godot {

/// That of a World3D, which is made if there is none. Null in the editor, or with no scene tree.
Simulation* simulation_of(const Var& host);
/// Moves its nodes to a new simulation of that role. A replica starts with all of them whole.
void change_role(const Var& host, NetworkRole role);
void end_simulations();

}  // namespace sunder::godot
