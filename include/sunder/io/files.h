// Whole files in and out. Paths are UTF-8, and every error names its file.
#pragma once

#include "sunder/core/result.h"

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sunder {

/// Refuses a file over limits::file_bytes.
Result<std::vector<std::byte>> read_file(const std::string& path);

/// UTF-8 text, with no byte-order mark and with every line ending as "\n".
Result<std::string> read_text_file(const std::string& path);

/// Replaces the file in one move: whatever goes wrong, `path` holds its old bytes or all of the new ones.
Status write_file(const std::string& path, std::span<const std::byte> bytes);
Status write_file(const std::string& path, std::string_view text);

/// Refuses a path that is a folder, or lies in none. Call it before long work.
Status check_output_path(const std::string& path);

/// Several files that replace the old ones only once all of them are safely on the disk.
class FileBatch {
public:
    FileBatch() = default;
    FileBatch(const FileBatch&) = delete;
    FileBatch& operator=(const FileBatch&) = delete;
    ~FileBatch();  ///< Deletes what was not committed.

    /// Writes beside `path`, under another name. A device or pipe is written at once.
    Status add(const std::string& path, std::span<const std::byte> bytes);
    Status add(const std::string& path, std::string_view text);
    Status commit();

private:
    struct Pending {
        std::string temporary;
        std::string path;
    };
    std::vector<Pending> pending_;
};

/// In lower case and with its dot, as ".glb"; or empty.
std::string extension_of(const std::string& path);

}  // namespace sunder
