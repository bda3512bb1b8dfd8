// Between UTF-8 strings and the platform's paths.
#pragma once

#include <filesystem>
#include <string>

namespace sunder {

inline std::filesystem::path native_path(const std::string& utf8) {
    return {std::u8string(utf8.begin(), utf8.end())};
}

inline std::string path_text(const std::filesystem::path& path) {
    const std::u8string utf8 = path.generic_u8string();
    return {utf8.begin(), utf8.end()};
}

}  // namespace sunder
