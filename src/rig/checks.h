// Checks of input that rigs, characters and chains share.
#pragma once

#include "core/errors.h"
#include "core/in_range.h"
#include "sunder/core/math.h"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sunder {

inline bool is_sound(const Vec3& v) {
    return in_range(v);
}

inline bool is_sound(const Quat& rotation) {
    return std::abs(glm::dot(rotation, rotation) - 1) < 0.01F;
}

inline bool is_sound(const Pose& pose) {
    return is_sound(pose.position) && is_sound(pose.rotation);
}

inline bool is_sound(const Transform& transform) {
    return is_sound(transform.pose()) && is_sound(transform.scale);
}

inline Error unsound(std::string_view what) {
    return invalid(what, " must be finite and within range, and any rotation in it of unit length");
}

/// Gives `work` what was found, or passes on the error.
template <class T, class Work>
auto with_found(const Result<T*>& found, Work work) -> decltype(work(**found)) {
    SUNDER_TRY(found);
    return work(**found);
}

/// The index of the item whose `name` that is.
template <class T>
Result<std::uint32_t> find_named(std::string_view kind, std::span<const T> items, std::string_view name) {
    for (std::uint32_t i = 0; i < items.size(); ++i) {
        if (items[i].name == name) return i;
    }
    std::vector<std::string> known;
    known.reserve(items.size());
    for (const T& item : items) known.push_back(item.name);
    return unknown_name(kind, name, known);
}

}  // namespace sunder
