#include "command.h"

namespace sunder {

std::unique_ptr<Command> make_shatter_command();
std::unique_ptr<Command> make_slice_command();
std::unique_ptr<Command> make_cook_command();
std::unique_ptr<Command> make_glass_command();
std::unique_ptr<Command> make_inspect_command();
std::unique_ptr<Command> make_rig_command();
std::unique_ptr<Command> make_run_command();
std::unique_ptr<Command> make_schema_command();
std::unique_ptr<Command> make_view_command();

std::vector<CommandEntry> list_commands() {
    return {
        {"shatter", "Break a model into closed pieces", make_shatter_command},
        {"slice", "Cut a model along a plane", make_slice_command},
        {"cook", "Break a model ahead of time, into an asset that a game loads as it is", make_cook_command},
        {"run", "Play a scene, and bake it, report on it or draw it", make_run_command},
        {"glass", "Crack a pane of glass", make_glass_command},
        {"inspect", "Say what a model has, what is wrong with it and what would be repaired", make_inspect_command},
        {"rig", "Fit a ragdoll or a chain to a skinned model", make_rig_command},
        {"schema", "Print the JSON Schema of scenes, for an editor", make_schema_command},
        {"view", "Try and tune a scene or a model in a window", make_view_command},
    };
}

}  // namespace sunder
