#pragma once

#include "io/model_folder.h"
#include "sunder/core/result.h"
#include "sunder/mesh/render_material.h"

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace sunder {

/// The reading of one model, whatever its format: the files and images that it names, and what to tell the user.
class Import {
public:
    Import(const std::string& path, const std::string& root, bool decode_textures)
        : path_(path), folder_(path, root), decode_textures_(decode_textures) {}

    const std::string& path() const { return path_; }
    const ModelFolder& folder() const { return folder_; }

    bool decodes_textures() const { return decode_textures_; }

    /// As ModelFolder::find() finds it.
    Result<std::vector<std::byte>> read_named(const std::string& name, const std::filesystem::path& base = {}) const;

    /// Calls `read` once for each `key`. Null, with a warning, if that gives no image. `name` is a file's or its own.
    std::shared_ptr<const Image> image(const std::string& key, const std::string& name,
                                       const std::function<Result<std::vector<std::byte>>()>& read);

    void warn(const std::string& message);

    /// Notes that the file has something which the result will not: "cameras". One warning names them all.
    void drop(const std::string& what);

    std::vector<std::string> warnings() const;

private:
    std::string path_;
    ModelFolder folder_;
    bool decode_textures_;
    std::map<std::string, std::shared_ptr<const Image>> images_;
    std::vector<std::string> warnings_;
    std::set<std::string> dropped_;
};

/// A path in quotes, fit for a message. Of a long one it keeps the end.
std::string quoted_path(std::string_view path);

}  // namespace sunder
