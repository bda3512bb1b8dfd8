#include "io/assimp/file_checks.h"

#include "core/errors.h"
#include "io/text_lines.h"
#include "sunder/core/limits.h"

#include <algorithm>
#include <cstring>
#include <vector>

namespace sunder {
namespace {

/// Little-endian.
std::uint64_t word_at(std::string_view file, std::size_t offset) {
    std::uint32_t word = 0;
    std::memcpy(&word, file.data() + offset, sizeof word);
    return word;
}

Error cut_off(std::uint64_t needed, std::size_t held) {
    return fail(ErrorCode::bad_data, "the file is cut off: it should have ", needed, " bytes, but has ", held);
}

struct PlyProperty {
    std::size_t count_size = 0;  ///< Zero unless it is a list.
    std::size_t value_size = 0;
};

struct PlyElement {
    std::string_view name;
    std::uint64_t count = 0;
    std::vector<PlyProperty> properties;
};

struct PlyHeader {
    std::string_view format;
    std::vector<PlyElement> elements;
};

std::size_t ply_size(std::string_view type) {
    if (type.ends_with("char") || type.ends_with("int8")) return 1;
    if (type.ends_with("short") || type.ends_with("16")) return 2;
    return type == "double" || type.ends_with("64") ? 8 : 4;
}

/// Takes the header off the front of `file`.
Result<PlyHeader> take_ply_header(std::string_view& file) {
    constexpr std::string_view gaps = " \t\r";
    PlyHeader header;
    while (!file.empty()) {
        std::string_view line = take_until(file, '\n');
        const std::string_view keyword = take_word(line, gaps);
        if (keyword == "end_header") return header;
        const std::string_view first = take_word(line, gaps);
        const std::string_view second = take_word(line, gaps);
        if (keyword == "format") {
            header.format = first;
        } else if (keyword == "element") {
            const Result<double> count = parse_number(second);
            SUNDER_TRY(count);
            SUNDER_TRY(require_between(text("the count of ", quoted_text(first)), *count, 0, 3.0 * limits::triangles));
            header.elements.push_back({first, static_cast<std::uint64_t>(*count)});
        } else if (keyword == "property" && !header.elements.empty()) {
            header.elements.back().properties.push_back(
                first == "list" ? PlyProperty{ply_size(second), ply_size(take_word(line, gaps))}
                                : PlyProperty{0, ply_size(first)});
        }
    }
    return fail(ErrorCode::bad_data, "the file is cut off, or is not a PLY model: it has no end_header line");
}

/// Takes one value off the front of `body`. Of a binary value it gives the bits, which is right for a count.
Result<double> take_ply_value(std::string_view& body, std::string_view format, std::size_t size) {
    const auto ended = [] { return fail(ErrorCode::bad_data, "the file is cut off"); };
    if (format == "ascii") {
        const std::string_view word = take_word(body, " \t\r\n");
        return word.empty() ? ended() : parse_number(word);
    }
    if (body.size() < size) return ended();
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < size; ++i) {
        bits = bits << 8 | static_cast<unsigned char>(body[format == "binary_big_endian" ? i : size - 1 - i]);
    }
    body.remove_prefix(size);
    return static_cast<double>(bits);
}

Status take_ply_entry(std::string_view& body, std::string_view format, const PlyElement& element) {
    for (const PlyProperty& property : element.properties) {
        const Result<double> count = property.count_size > 0 ? take_ply_value(body, format, property.count_size) : 1.0;
        SUNDER_TRY(count);
        if (*count < 0 || *count > static_cast<double>(body.size()) + 1) {
            return fail(ErrorCode::bad_data, "the file is cut off, or has a list of the wrong length");
        }
        for (auto left = static_cast<std::size_t>(*count); left > 0; --left) {
            SUNDER_TRY(take_ply_value(body, format, property.value_size));
        }
    }
    return {};
}

}  // namespace

Status check_stl(std::string_view file) {
    constexpr std::size_t header_size = 84;
    constexpr std::size_t facet_size = 50;
    const std::uint64_t needed = header_size + (file.size() < header_size ? 0 : facet_size * word_at(file, 80));
    if (needed == file.size()) return {};
    // Binary files may start with "solid" too.
    std::string_view rest = file;
    if (take_word(rest, " \t\r\n") == "solid" && file.find('\0') == std::string_view::npos) {
        if (file.rfind("endsolid") != std::string_view::npos) return {};
        return fail(ErrorCode::bad_data, "the file is cut off: it has no endsolid line");
    }
    if (needed > file.size()) return cut_off(needed, file.size());
    return fail(ErrorCode::bad_data, "it is not an STL model: it has ", file.size(), " bytes, not ", needed);
}

Status check_ply(std::string_view file) {
    const Result<PlyHeader> header = take_ply_header(file);
    SUNDER_TRY(header);
    for (const PlyElement& element : header->elements) {
        if (element.count > 0 && element.properties.empty()) {
            return fail(ErrorCode::bad_data, "the element ", quoted_text(element.name), " has no properties");
        }
        for (std::uint64_t i = 0; i < element.count; ++i) {
            if (const Status taken = take_ply_entry(file, header->format, element); !taken) {
                return within(text(element.name, ' ', i, " of ", element.count), taken.error());
            }
        }
    }
    return {};
}

}  // namespace sunder
