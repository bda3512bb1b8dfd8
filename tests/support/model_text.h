// Small models, as the text of their files.
#pragma once

#include <string>
#include <string_view>

namespace sunder::test {

/// The box from the origin to (1, 2, 3), whose volume is 6.
inline const std::string box_vertices = "v 0 0 0\nv 1 0 0\nv 1 2 0\nv 0 2 0\nv 0 0 3\nv 1 0 3\nv 1 2 3\nv 0 2 3\n";
inline const std::string open_box_obj = box_vertices + "f 1 4 3 2\nf 5 6 7 8\nf 1 2 6 5\nf 4 8 7 3\nf 1 5 8 4\n";
inline const std::string box_obj = open_box_obj + "f 2 3 7 6\n";
inline const std::string sheet_obj = box_vertices + "f 1 2 3 4\n";

inline std::string replaced(std::string source, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = source.find(from, at)) != std::string::npos; at += to.size()) {
        source.replace(at, from.size(), to);
    }
    return source;
}

}  // namespace sunder::test
