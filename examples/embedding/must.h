// The examples stop at the first error. A game would log it and go on.
#pragma once

#include <sunder/core/result.h>

#include <cstdio>
#include <cstdlib>
#include <utility>

inline void must(const sunder::Status& status) {
    if (status) return;
    std::fprintf(stderr, "%s\n", status.error().message.c_str());
    std::exit(1);
}

template <class T>
T must(sunder::Result<T> result) {
    if (!result) must(sunder::Status(result.error()));
    return *std::move(result);
}
