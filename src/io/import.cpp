#include "io/import.h"

#include "core/errors.h"
#include "io/image_format.h"
#include "io/paths.h"
#include "io/relative_paths.h"
#include "io/text_lines.h"
#include "sunder/io/files.h"
#include "sunder/io/images.h"

namespace sunder {

Result<std::vector<std::byte>> Import::read_named(const std::string& name, const std::filesystem::path& base) const {
    const Result<std::string> found = folder_.find(name, base);
    SUNDER_TRY(found);
    return read_file(*found);
}

std::shared_ptr<const Image> Import::image(const std::string& key, const std::string& name,
                                           const std::function<Result<std::vector<std::byte>>()>& read) {
    const auto [entry, is_new] = images_.try_emplace(key);
    if (!is_new) return entry->second;
    Result<std::vector<std::byte>> file = read();
    Result<Image> opened = file ? open_image(*std::move(file)) : file.error();
    if (opened && decode_textures_ && format_of(opened->encoded) != ImageFormat::ktx2) {
        if (const Status decoded = decode(*opened); !decoded) opened = decoded.error();
    }
    if (!opened) {
        warn(text("the texture ", quoted_path(name.empty() ? key : name), " is left out: ", opened.error().message));
        return nullptr;
    }
    opened->name = path_text(native_path(path_beside("", name)).stem());
    return entry->second = std::make_shared<const Image>(*std::move(opened));
}

void Import::warn(const std::string& message) {
    warnings_.push_back(text(path_, ": ", message));
}

void Import::drop(const std::string& what) {
    dropped_.insert(what);
}

std::vector<std::string> Import::warnings() const {
    std::vector<std::string> all = warnings_;
    std::string list;
    for (const std::string& what : dropped_) list += (list.empty() ? "" : ", ") + what;
    if (!list.empty()) all.push_back(text(path_, ": these are dropped: ", list));
    return all;
}

std::string quoted_path(std::string_view path) {
    constexpr std::size_t longest = 57;
    return path.size() <= longest ? quoted_text(path) : quoted_text(text("...", path.substr(path.size() - longest)));
}

}  // namespace sunder
