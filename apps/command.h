// A command is a file in commands/, with a line in commands.cpp.
#pragma once

#include "options.h"
#include "sunder/core/result.h"

#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace sunder {

class Command {
public:
    virtual ~Command() = default;

    /// Binds each argument to a member.
    virtual void declare(Options& options) = 0;

    /// Runs once the members hold what was typed. ErrorCode::system gives exit status 1, and any other error 2.
    virtual Status run() = 0;

    std::span<char*> typed;  ///< The whole command line.
};

struct CommandEntry {
    std::string_view name;
    std::string_view summary;
    std::unique_ptr<Command> (*make)();
};

std::vector<CommandEntry> list_commands();

/// The command to run, with its options filled in. It is null if help or the version was printed.
Result<std::unique_ptr<Command>> parse_arguments(int count, char** arguments);

}  // namespace sunder
