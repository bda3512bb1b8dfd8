// Include this before Highway. A step of cables is mostly vector code, and so gains from the widest there is.
#pragma once

#define SUNDER_LONG_VECTOR_LOOPS
#include "core/simd.h"
