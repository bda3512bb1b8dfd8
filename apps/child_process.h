// Another program, which reads what this one writes to it. No shell is involved.
#pragma once

#include "sunder/core/result.h"

#include <cstdint>
#include <cstdio>
#include <span>
#include <string>
#include <vector>

namespace sunder {

class ChildProcess {
public:
    ChildProcess() = default;
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess() { finish(); }

    /// The first argument is the program, which is looked for on the PATH. The error is the system's reason alone.
    Status start(std::vector<std::string> arguments);

    /// False if it has stopped reading.
    bool write(std::span<const std::uint8_t> bytes);

    /// Ends its input and waits for it. Says whether it succeeded.
    bool finish();

private:
    std::FILE* input_ = nullptr;
    std::intptr_t process_ = 0;
};

}  // namespace sunder
