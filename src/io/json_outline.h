// What a JSON format takes, found from the code that reads it, so that no second list of its keys is kept.
#pragma once

#include "io/json_reader.h"

#include <functional>

namespace sunder {

/// One way in which a plain value may be written.
struct ValueForm {
    AskedValue::Type type = AskedValue::Type::number;
    std::size_t count = 1;  ///< Above one, it is a list of just so many.
    double low = -infinity;
    double high = infinity;
    std::vector<std::string> choices;
    bool operator==(const ValueForm&) const = default;
};

/// A key, or the items of a list. It may be any of its `forms`, an object if it has `keys`, or a list if it has an
/// `item`.
struct KeyOutline {
    std::string name;
    std::string help;
    std::string unit;
    bool required = false;
    Json usual;               ///< Its default, or null.
    std::string otherwise;    ///< In words, where the default is no one value.
    bool open_ended = false;  ///< It takes other choices too, or other keys that are as the first.

    std::vector<ValueForm> forms;
    std::vector<KeyOutline> keys;
    std::vector<KeyOutline> item;  ///< One or none.
    bool operator==(const KeyOutline&) const = default;
};

using ReadFormat = std::function<void(const Json& document, JsonNotes& notes)>;

/// Outlines the object at `path` of `document`. It runs `read` with a value of each type, and with each choice, under
/// each key that is asked for, so it also finds the keys that those lead to. The keys in `left_out` are never changed.
KeyOutline outline_of(const ReadFormat& read, const Json& document, const std::string& path,
                      std::span<const std::string_view> left_out);

}  // namespace sunder
