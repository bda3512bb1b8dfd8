// The viewer's one command. `sunder view` passes its arguments on as they are.
#include "command.h"

#include "viewer.h"

namespace sunder {
namespace {

class ViewCommand final : public Command {
    void declare(Options& options) override { options_.declare(options); }
    Status run() override { return viewer::run(options_); }

    ViewOptions options_;
};

}  // namespace

std::vector<CommandEntry> list_commands() {
    return {{"view", "Try and tune a scene or a model in a window",
             []() -> std::unique_ptr<Command> { return std::make_unique<ViewCommand>(); }}};
}

}  // namespace sunder
