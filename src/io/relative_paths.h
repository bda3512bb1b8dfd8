// Paths that one file gives to another: a scene's to its models, a model's to its textures.
#pragma once

#include <string>

namespace sunder {

/// Where `path` leads when it is written inside the file `owner`. Backslashes count as slashes.
std::string path_beside(const std::string& owner, std::string path);

/// The reverse: how to write `path` inside the file `owner`.
std::string path_from(const std::string& owner, const std::string& path);

}  // namespace sunder
