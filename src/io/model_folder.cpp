#include "io/model_folder.h"

#include "core/errors.h"
#include "io/paths.h"
#include "io/text_lines.h"

#include <algorithm>

namespace sunder {
namespace {

namespace fs = std::filesystem;

std::string percent_decoded(std::string_view uri) {
    const auto digit = [](char c) { return std::string_view("0123456789abcdef").find(lower_case({&c, 1})); };
    std::string decoded;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        const bool is_escape = uri[i] == '%' && i + 2 < uri.size() && digit(uri[i + 1]) < 16 && digit(uri[i + 2]) < 16;
        decoded += is_escape ? static_cast<char>(16 * digit(uri[i + 1]) + digit(uri[i + 2])) : uri[i];
        if (is_escape) i += 2;
    }
    return decoded;
}

/// Empty if there is nothing there.
fs::path resolved_path(const fs::path& path) {
    std::error_code missing;
    return fs::canonical(path.empty() ? "." : path, missing);
}

/// What Windows would take `name` to mean: itself, or else the first that differs from it only in case.
fs::path entry_like(const fs::path& folder, const std::string& name) {
    std::error_code problem;
    if (fs::exists(folder / native_path(name), problem)) return folder / native_path(name);
    fs::path first;
    for (fs::directory_iterator entry(folder, problem), end; entry != end; entry.increment(problem)) {
        const bool is_like = lower_case(path_text(entry->path().filename())) == lower_case(name);
        if (is_like && (first.empty() || entry->path() < first)) first = entry->path();
    }
    return first.empty() ? folder / native_path(name) : first;
}

}  // namespace

ModelFolder::ModelFolder(const std::string& model_path, std::string root)
    : folder_(resolved_path(native_path(model_path).parent_path())), root_(std::move(root)) {
    // Not resolved: if it is itself a link, it may lead anywhere.
    allowed_ = {folder_, entry_like(folder_.parent_path(), "textures")};
    if (!root_.empty()) allowed_.push_back(resolved_path(native_path(root_)));
}

Status ModelFolder::check_root() const {
    if (std::error_code ignored; root_.empty() || fs::is_directory(allowed_.back(), ignored)) return {};
    return fail(ErrorCode::not_found, root_, ": the root must be a folder, and there is none of this name");
}

bool ModelFolder::allows(const fs::path& resolved) const {
    return std::ranges::any_of(allowed_, [&](const fs::path& top) {
        return top.is_absolute() && std::ranges::mismatch(top, resolved).in1 == top.end();
    });
}

Result<std::string> ModelFolder::find(const std::string& name, const fs::path& base) const {
    bool is_outside = false;
    std::string found;
    const auto leads_to_file = [&](const fs::path& path) {
        const fs::path resolved = resolved_path(path);
        if (std::error_code ignored; !fs::is_regular_file(resolved, ignored)) return false;
        is_outside = !allows(resolved);
        if (!is_outside) found = path_text(resolved);
        return !is_outside;
    };

    std::vector<std::string> spellings{name, percent_decoded(name.substr(name.starts_with("file://") ? 7 : 0))};
    for (std::string& spelling : spellings) {
        std::ranges::replace(spelling, '\\', '/');
        if (!base.empty() && leads_to_file(base / native_path(spelling))) return found;
        if (leads_to_file(folder_ / native_path(spelling))) return found;
    }
    std::vector<fs::path> folders{folder_, entry_like(folder_, "textures")};
    folders.insert(folders.end(), allowed_.begin() + 1, allowed_.end());
    for (const fs::path& folder : folders) {
        for (const std::string& spelling : spellings) {
            if (leads_to_file(entry_like(folder, spelling.substr(spelling.rfind('/') + 1)))) return found;
        }
    }
    if (!is_outside) return fail(ErrorCode::not_found, "it is missing; put it beside the model");
    return invalid("it lies outside the model's folder; to allow that, name a folder that holds it with --root (",
                   "\"root\" in a scene or a def)");
}

}  // namespace sunder
