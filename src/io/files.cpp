#include "sunder/io/files.h"

#include "core/errors.h"
#include "io/paths.h"
#include "io/relative_paths.h"
#include "io/text_lines.h"
#include "sunder/core/limits.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <random>

namespace sunder {
namespace {

namespace fs = std::filesystem;

std::string last_system_error() {
    return errno != 0 ? std::generic_category().message(errno) : "the system gave no reason";
}

Error too_large(const std::string& path) {
    return fail(ErrorCode::limit_exceeded, path, ": the file is over the limit of ", limits::file_bytes >> 20, " MiB");
}

/// `shown` is the name that the user knows.
Status write_bytes(const fs::path& path, const std::string& shown, std::span<const std::byte> bytes) {
    errno = 0;
    std::ofstream file(path, std::ios::binary);
    file.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
    if (file) file.close();
    if (!file) return fail(ErrorCode::system, shown, ": cannot write the file: ", last_system_error());
    return {};
}

}  // namespace

Result<std::vector<std::byte>> read_file(const std::string& path) {
    const fs::path native = native_path(path);
    std::error_code problem;
    const fs::file_status status = fs::status(native, problem);
    if (status.type() == fs::file_type::not_found) return fail(ErrorCode::not_found, path, ": there is no such file");
    if (fs::is_directory(status)) return invalid(path, ": this is a folder, not a file");
    const std::uintmax_t size = fs::is_regular_file(status) ? fs::file_size(native, problem) : 0;
    if (size > limits::file_bytes) return too_large(path);

    errno = 0;
    std::ifstream file(native, std::ios::binary);
    if (!file) return fail(ErrorCode::not_found, path, ": cannot open the file: ", last_system_error());
    // A pipe has no size, so read until the end shows itself.
    std::vector<std::byte> bytes;
    for (std::size_t wanted = size + 1; file; wanted = std::size_t{1} << 20) {
        const std::size_t held = bytes.size();
        if (held > limits::file_bytes) return too_large(path);
        bytes.resize(held + wanted);
        file.read(reinterpret_cast<char*>(bytes.data() + held), static_cast<std::streamsize>(wanted));
        bytes.resize(held + static_cast<std::size_t>(file.gcount()));
    }
    if (file.bad()) return fail(ErrorCode::system, path, ": cannot read the file: ", last_system_error());
    return bytes;
}

Result<std::string> read_text_file(const std::string& path) {
    const Result<std::vector<std::byte>> bytes = read_file(path);
    SUNDER_TRY(bytes);
    Result<std::string> plain = plain_text(as_text(*bytes));
    if (!plain) return within(path, plain.error());
    return plain;
}

Status write_file(const std::string& path, std::span<const std::byte> bytes) {
    FileBatch batch;
    SUNDER_TRY(batch.add(path, bytes));
    return batch.commit();
}

Status write_file(const std::string& path, std::string_view text) {
    return write_file(path, std::as_bytes(std::span(text)));
}

Status check_output_path(const std::string& path) {
    const fs::path native = native_path(path);
    std::error_code ignored;
    if (path.empty()) return invalid("the name of an output file is empty");
    if (fs::is_directory(native, ignored)) return invalid(path, ": this is a folder; name a file in it");
    if (native.has_parent_path() && !fs::is_directory(native.parent_path(), ignored)) {
        return fail(ErrorCode::not_found, path, ": there is no folder ", path_text(native.parent_path()),
                    "; make it first");
    }
    return {};
}

// NOLINTNEXTLINE(bugprone-exception-escape): each name came from a path, so it converts back.
FileBatch::~FileBatch() {
    std::error_code ignored;
    for (const Pending& file : pending_) fs::remove(native_path(file.temporary), ignored);
}

Status FileBatch::add(const std::string& path, std::span<const std::byte> bytes) {
    SUNDER_TRY(check_output_path(path));
    std::error_code problem;
    fs::path target = native_path(path);
    const fs::file_status old = fs::status(target, problem);
    if (fs::exists(old) && !fs::is_regular_file(old)) return write_bytes(target, path, bytes);
    // A link stays a link: what it leads to is replaced.
    if (fs::path linked = fs::canonical(target, problem); !problem) target = std::move(linked);

    const fs::path temporary = target.parent_path() / text(".sunder-", std::random_device()(), ".part");
    if (Status written = write_bytes(temporary, path, bytes); !written) {
        fs::remove(temporary, problem);
        return written;
    }
    if (fs::exists(old)) fs::permissions(temporary, old.permissions(), problem);
    pending_.push_back({path_text(temporary), path_text(target)});
    return {};
}

Status FileBatch::add(const std::string& path, std::string_view text) {
    return add(path, std::as_bytes(std::span(text)));
}

Status FileBatch::commit() {
    for (const Pending& file : pending_) {
        std::error_code problem;
        fs::rename(native_path(file.temporary), native_path(file.path), problem);
        if (problem) return fail(ErrorCode::system, file.path, ": cannot replace the file: ", problem.message());
    }
    pending_.clear();
    return {};
}

std::string extension_of(const std::string& path) {
    return lower_case(path_text(native_path(path).extension()));
}

std::string path_beside(const std::string& owner, std::string path) {
    std::ranges::replace(path, '\\', '/');
    return path_text(native_path(owner).parent_path() / native_path(path));
}

std::string path_from(const std::string& owner, const std::string& path) {
    std::error_code ignored;
    const fs::path whole = fs::absolute(native_path(path), ignored);
    const fs::path relative = fs::relative(whole, fs::absolute(native_path(owner), ignored).parent_path(), ignored);
    return path_text(relative.empty() ? whole : relative);
}

}  // namespace sunder
