#include "core/float_mode.h"

#include <limits>

namespace sunder {
namespace {

/// It shows both ways to flush: of results, and of operands.
bool flushes_subnormals() {
    const volatile float smallest = std::numeric_limits<float>::denorm_min();
    const volatile float twice = smallest + smallest;
    return twice == 0;
}

}  // namespace

KeepSubnormals::KeepSubnormals() : was_flushing_(flushes_subnormals()) {
    if (!was_flushing_) return;
    std::fegetenv(&outer_);
    std::fesetenv(FE_DFL_ENV);
}

KeepSubnormals::~KeepSubnormals() {
    if (was_flushing_) std::fesetenv(&outer_);
}

}  // namespace sunder
