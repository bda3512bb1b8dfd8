#pragma once

#include "sunder/core/math.h"

#include <string>
#include <string_view>

namespace sunder::viewer {

/// Writes a JSON object, for an event or a scene: `Keys().text("do", "pull").vector("to", goal).json()`.
class Keys {
public:
    Keys& text(std::string_view key, std::string_view value);
    Keys& number(std::string_view key, float value);
    Keys& vector(std::string_view key, const Vec3& value);
    /// `value` is JSON already.
    Keys& raw(std::string_view key, std::string_view value);

    std::string json() const { return '{' + members_ + '}'; }

private:
    std::string members_;
};

std::string json_of(const Vec3& value);

}  // namespace sunder::viewer
