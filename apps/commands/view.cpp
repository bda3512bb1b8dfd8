// Hands the command line to the viewer, which lies beside this program.
#include "command.h"
#include "core/errors.h"
#include "view_options.h"

#include <cerrno>
#include <cstring>
#include <filesystem>

#ifdef _WIN32
#include <process.h>
#else
#include <unistd.h>
#endif

namespace sunder {
namespace {

class ViewCommand final : public Command {
    void declare(Options& options) override { options_.declare(options); }

    Status run() override {
        std::error_code unknown;
        std::filesystem::path self = std::filesystem::read_symlink("/proc/self/exe", unknown);
        if (unknown) self = typed.front();
        std::string viewer = self.replace_filename("sunder-view").string();
        std::vector<char*> arguments(typed.begin(), typed.end());
        arguments.front() = viewer.data();
        arguments.push_back(nullptr);
        execvp(viewer.c_str(), arguments.data());
        return fail(ErrorCode::system, "cannot start ", viewer, ": ", std::strerror(errno),
                    "; build Sunder with SUNDER_WITH_VIEWER, or draw a scene with `sunder run --picture`");
    }

    ViewOptions options_;
};

}  // namespace

std::unique_ptr<Command> make_view_command() {
    return std::make_unique<ViewCommand>();
}

}  // namespace sunder
