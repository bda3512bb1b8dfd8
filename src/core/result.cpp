#include "sunder/core/result.h"

#include <cstdio>
#include <cstdlib>

namespace sunder {

void stop_for(const Error& error) {
    const std::string line = "Sunder: a value was taken from a call that failed: " + error.message + "\n";
    (void)std::fputs(line.c_str(), stderr);
    std::abort();
}

}  // namespace sunder
