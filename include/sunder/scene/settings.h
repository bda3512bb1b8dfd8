// The values of a scene, one by one, for an editor that knows nothing of their meaning.
#pragma once

#include "sunder/core/result.h"
#include "sunder/scene/player.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sunder {

struct Setting {
    enum class Type : std::uint8_t { flag, whole, number, text };

    std::string path;   ///< In the file: "objects[2].shape.box".
    std::string group;  ///< For people: "shape", "material stone", "ragdoll at 2 s". Empty for an object's own keys.
    std::string name;   ///< The last key of the path.
    Type type = Type::number;
    bool given = false;  ///< If not, the value is the default; or zero or empty where that is worked out later.

    std::vector<double> numbers;  ///< One to four. A flag is 0 or 1.
    double low = -infinity;
    double high = infinity;
    std::string text;
    std::vector<std::string> choices;  ///< If there are any, the text must be one of them.
};

/// Every value that the object takes, given or not, then those of its material and of the events that name it.
/// An empty name means the scene's own values and its other events.
Result<std::vector<Setting>> settings_of(const Player& player, std::string_view object);

/// Writes the value, or removes it if it is not `given`. Then restarts. A failure changes nothing.
Status apply(Player& player, const Setting& setting);

}  // namespace sunder
