#include "child_process.h"

#include <fcntl.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

#ifdef _WIN32
#include <io.h>
#include <process.h>
#else
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char** environ;
#endif

namespace sunder {
namespace {

Error system_reason(int code) {
    return {ErrorCode::system, std::generic_category().message(code)};
}

std::vector<char*> argument_list(std::vector<std::string>& arguments) {
    std::vector<char*> list(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) list[i] = arguments[i].data();
    return list;
}

}  // namespace

#ifdef _WIN32

Status ChildProcess::start(std::vector<std::string> arguments) {
    std::array<int, 2> ends{};
    if (_pipe(ends.data(), 1U << 16, _O_BINARY | _O_NOINHERIT) != 0) return system_reason(errno);
    const std::string program = arguments.front();
    // Windows joins the arguments with spaces. No path there has a quote in it.
    for (std::string& argument : arguments) argument = '"' + argument + '"';
    const int own_input = _dup(0);
    _dup2(ends[0], 0);
    process_ = _spawnvp(_P_NOWAIT, program.c_str(), argument_list(arguments).data());
    const int problem = process_ == -1 ? errno : 0;
    _dup2(own_input, 0);
    _close(own_input);
    _close(ends[0]);
    if (problem != 0) {
        _close(ends[1]);
        return system_reason(problem);
    }
    input_ = _fdopen(ends[1], "wb");
    return {};
}

bool ChildProcess::finish() {
    if (input_ == nullptr) return false;
    const bool flushed = std::fclose(std::exchange(input_, nullptr)) == 0;
    int status = 0;
    return _cwait(&status, process_, 0) != -1 && status == 0 && flushed;
}

#else

Status ChildProcess::start(std::vector<std::string> arguments) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) return system_reason(errno);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    // A child that gives up must make write() fail, and not end this program.
    std::signal(SIGPIPE, SIG_IGN);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    pid_t process = 0;
    const int problem =
        posix_spawnp(&process, arguments.front().c_str(), &actions, nullptr, argument_list(arguments).data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    if (problem != 0) {
        close(ends[1]);
        return system_reason(problem);
    }
    process_ = process;
    input_ = fdopen(ends[1], "wb");
    return {};
}

bool ChildProcess::finish() {
    if (input_ == nullptr) return false;
    const bool flushed = std::fclose(std::exchange(input_, nullptr)) == 0;
    int status = 0;
    return waitpid(static_cast<pid_t>(process_), &status, 0) != -1 && status == 0 && flushed;
}

#endif

bool ChildProcess::write(std::span<const std::uint8_t> bytes) {
    return input_ != nullptr && std::fwrite(bytes.data(), 1, bytes.size(), input_) == bytes.size();
}

}  // namespace sunder
