// Include this before Highway. It keeps one target for each vector width, as every target is one more compilation.
//
// Many Intel processors lower their clock for milliseconds after a 512-bit instruction, which slows all the code round
// a short vector loop. So those are used only by a file that defines SUNDER_LONG_VECTOR_LOOPS first.
#pragma once

// Highway's inline GetIndex() picks among the targets of the file that it is compiled in. An unoptimised build keeps
// one copy of it for the whole program, so each set of targets gives it another name.
#ifdef SUNDER_LONG_VECTOR_LOOPS
#define SUNDER_TOO_WIDE 0
#define GetIndex GetIndexForLongLoops
#else
#define SUNDER_TOO_WIDE HWY_AVX3
#define GetIndex GetIndexForShortLoops
#endif

#define HWY_DISABLED_TARGETS                                                                                           \
    (SUNDER_TOO_WIDE | HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2 | HWY_ALL_SVE | \
     HWY_NEON | HWY_NEON_BF16 | HWY_RVV)
