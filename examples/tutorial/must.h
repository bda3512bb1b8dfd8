// Turns Sunder's errors into exceptions.
#pragma once

#include <sunder/core/result.h>

#include <stdexcept>
#include <utility>

inline void must(const sunder::Status& status) {
    if (!status) throw std::runtime_error(status.error().message);
}

template <class T>
T must(sunder::Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    return *std::move(result);
}
