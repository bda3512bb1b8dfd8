// Seeded tests are short, unless the environment asks for a long sweep: see docs/testing.md.
#pragma once

#include <cstdint>
#include <cstdlib>

namespace sunder::test {

inline std::uint64_t setting(const char* variable, std::uint64_t otherwise) {
    const char* value = std::getenv(variable);
    return value != nullptr ? std::strtoull(value, nullptr, 10) : otherwise;
}

}  // namespace sunder::test
