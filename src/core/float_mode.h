#pragma once

#include <cfenv>

namespace sunder {

/// While it lives, this thread keeps numbers that are too small to be normal. A program that is linked with
/// -ffast-math flushes them to zero, as many engines do, and whatever dies away would then end on other bits.
class KeepSubnormals {
public:
    KeepSubnormals();
    KeepSubnormals(const KeepSubnormals&) = delete;
    KeepSubnormals& operator=(const KeepSubnormals&) = delete;
    ~KeepSubnormals();

private:
    bool was_flushing_;
    std::fenv_t outer_{};
};

}  // namespace sunder
