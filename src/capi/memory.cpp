// Meshes, pieces and messages are standard containers, which no AllocatorScope reaches. A shared library with a C++
// runtime of its own can bring them under the scopes too, as none of them ever leaves it.
#ifdef SUNDER_OWN_OPERATOR_NEW
#include "core/block_allocator.h"

#include <new>

// These are not exported, so the host's own are untouched. The runtime's array and nothrow forms call them.
void* operator new(std::size_t size) {
    return sunder::allocate_block(size, __STDCPP_DEFAULT_NEW_ALIGNMENT__);
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    return sunder::allocate_block(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* block) noexcept {
    sunder::free_block(block);
}
void operator delete(void* block, std::size_t) noexcept {
    sunder::free_block(block);
}
void operator delete(void* block, std::align_val_t) noexcept {
    sunder::free_block(block);
}
void operator delete(void* block, std::size_t, std::align_val_t) noexcept {
    sunder::free_block(block);
}
#endif
