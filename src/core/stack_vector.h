// A list that allocates nothing while it is short, for work that is done in every step.
#pragma once

#include <array>
#include <cstddef>
#include <memory_resource>
#include <vector>

namespace sunder {

template <std::size_t Bytes>
struct StackBuffer {
    std::array<std::byte, Bytes> bytes;
    std::pmr::monotonic_buffer_resource pool{bytes.data(), Bytes};
};

/// Goes to the heap once it has grown past `Count` elements.
template <class T, std::size_t Count>
class StackVector : StackBuffer<Count * sizeof(T) + alignof(T)>, public std::pmr::vector<T> {
public:
    StackVector() : std::pmr::vector<T>(&this->pool) { this->reserve(Count); }
};

}  // namespace sunder
