#pragma once

#include "sunder/core/result.h"

#include <filesystem>
#include <string>
#include <vector>

namespace sunder {

/// Finds the files that a model names. Their bytes end up in what Sunder writes, and a model may be anybody's, so
/// each must lie under the model's folder, a `textures` folder beside that, or `root`, once links are resolved.
class ModelFolder {
public:
    /// `root` may be empty.
    ModelFolder(const std::string& model_path, std::string root);

    Status check_root() const;

    /// `name` is as the model has it: a path or a URI, often from the artist's own machine, so its last part is
    /// looked for too, in any case of letters. `base` is tried before the model's folder.
    Result<std::string> find(const std::string& name, const std::filesystem::path& base = {}) const;

private:
    bool allows(const std::filesystem::path& resolved) const;

    std::filesystem::path folder_;
    std::string root_;
    std::vector<std::filesystem::path> allowed_;
};

}  // namespace sunder
