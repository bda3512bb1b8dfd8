// Counts the program's allocations. Include it in one file of a test program.
#pragma once

#include <atomic>
#include <cstdlib>

namespace sunder::test {

inline std::atomic<long> allocations = 0;

}  // namespace sunder::test

// NOLINTBEGIN(misc-definitions-in-headers): these may not be inline.
void* operator new(std::size_t size) {
    ++sunder::test::allocations;
    return std::malloc(size);
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
// NOLINTEND(misc-definitions-in-headers)
