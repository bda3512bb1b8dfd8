#include "command.h"
#include "console.h"

#include <csignal>
#include <exception>
#include <new>

namespace {

sunder::Status run(int count, char** arguments) {
    using namespace sunder;
    try {
        const Result<std::unique_ptr<Command>> command = parse_arguments(count, arguments);
        if (!command) return command.error();
        if (!*command) return {};
        (*command)->typed = std::span(arguments, count);
        return (*command)->run();
    } catch (const std::bad_alloc&) {
        return Error{ErrorCode::system, "there is not enough memory; use a smaller model or fewer pieces"};
    } catch (const std::exception& problem) {
        return Error{ErrorCode::system, problem.what()};
    }
}

}  // namespace

int main(int count, char** arguments) {
#ifdef SIGXFSZ
    // Past a limit on file size, let the write fail, so that the unfinished file is cleared away.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    const sunder::Status status = run(count, arguments);
    if (status) return 0;
    sunder::print_note("sunder: " + status.error().message);
    return status.error().code == sunder::ErrorCode::system ? 1 : 2;
}
