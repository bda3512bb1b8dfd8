// Each declares one of the add-on's classes to Godot.
#pragma once

namespace sunder::godot {

void declare_destructible();
void declare_pane();
void declare_cable();
void declare_ragdoll();
void declare_tongue();
/// SunderWorld, and the class of the singleton.
void declare_world();

}  // namespace sunder::godot
