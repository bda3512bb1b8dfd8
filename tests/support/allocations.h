// Counts the program's allocations. Include it in one file of a test program.
#pragma once

#include "physics/jolt_start.h"
#include "sunder/core/memory.h"

#include <atomic>
#include <cstdlib>
#include <new>

namespace sunder::test {

inline std::atomic<long> allocations = 0;

inline constexpr Allocator counting_allocator{
    [](void* /*context*/, std::uint64_t size, std::uint64_t /*alignment*/) {
        ++allocations;
        return std::malloc(size);
    },
    [](void* /*context*/, void* block, std::uint64_t /*size*/, std::uint64_t /*alignment*/) { std::free(block); }};

/// Sunder's own lists do not pass through operator new. Jolt starts first, so that its blocks are left out.
inline const AllocatorScope counted_lists((start_jolt(), &counting_allocator));

}  // namespace sunder::test

// NOLINTBEGIN(misc-definitions-in-headers): these may not be inline.
void* operator new(std::size_t size) {
    ++sunder::test::allocations;
    return std::malloc(size);
}

// A sanitizer brings its own, whose memory may not go to free().
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return operator new(size);
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
// NOLINTEND(misc-definitions-in-headers)
