#include "io/obj_text.h"

#include "core/errors.h"
#include "io/far_origin.h"
#include "io/text_lines.h"
#include "sunder/core/limits.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace sunder {
namespace {

/// What the three indices of a face's corner count.
enum List : std::uint8_t { positions, uvs, normals };
constexpr std::array<const char*, 3> list_names = {"vertex", "texture coordinate", "normal"};

/// Calls `visit(keyword, rest)` for each line that has words.
template <class Visit>
Status for_each_statement(std::string_view lines, Visit visit) {
    std::string joined;
    for (std::size_t number = 1; !lines.empty(); ++number) {
        std::string_view line = trimmed(take_until(lines, '\n'));
        if (line.starts_with('#')) continue;
        if (line.ends_with('\\') && !lines.empty()) {
            (joined += line.substr(0, line.size() - 1)) += ' ';
            continue;
        }
        if (!joined.empty()) line = joined += line;
        const std::string keyword = lower_case(take_word(line, " \t,;"));
        if (const Status done = visit(keyword, line); !done) return within(text("line ", number), done.error());
        joined.clear();
    }
    return {};
}

std::string_view without_comment(std::string_view line) {
    return line.substr(0, line.find('#'));
}

class ObjTidier {
public:
    Status survey(const std::string& keyword, std::string_view rest) {
        totals_[uvs] += keyword == "vt" ? 1 : 0;
        totals_[normals] += keyword == "vn" ? 1 : 0;
        if (keyword != "v") return {};
        SUNDER_TRY(read_numbers(rest, 3, "a vertex"));
        for (int axis = 0; axis < 3; ++axis) {
            SUNDER_TRY(require_between("a coordinate", numbers_[axis], -limits::coordinate, limits::coordinate));
        }
        has_colors_ = has_colors_ || numbers_.size() >= 6;
        ++totals_[positions];
        points_.include({numbers_[0], numbers_[1], numbers_[2]});
        return {};
    }

    void start_writing() { out_.origin = points_.origin(); }

    Status write(const std::string& keyword, std::string_view rest) {
        if (keyword == "v") return write_vertex(rest);
        if (keyword == "f") return write_face(without_comment(rest));
        if (keyword == "vt") {
            SUNDER_TRY(read_numbers(rest, 1, "a texture coordinate"));
            write_numbers("vt", uvs, 2);
        } else if (keyword == "vn") {
            // Exporters write NaN for the normal of a face with no area. It is made again later.
            if (!read_numbers(rest, 3, "a normal")) numbers_.clear();
            write_numbers("vn", normals, 3);
        } else if (keyword == "o" || keyword == "g" || keyword == "usemtl" || keyword == "mtllib") {
            std::string name(trimmed(rest.substr(0, rest.find(" # "))));
            if (keyword == "o") std::ranges::replace(name, ' ', obj_name_space);
            if (!name.empty()) out_.text += text(keyword, ' ', name, '\n');
            if (!name.empty() && keyword == "mtllib") out_.libraries.emplace_back(name);
        }
        return {};
    }

    Result<TidyObj> finish() {
        if (triangles_ == 0) return fail(ErrorCode::bad_mesh, "it has no faces: it is cut off, or is not an OBJ model");
        return std::move(out_);
    }

private:
    Status read_numbers(std::string_view line, std::size_t needed, const char* what) {
        SUNDER_TRY(parse_numbers(without_comment(line), numbers_));
        if (numbers_.size() >= needed) return {};
        return fail(ErrorCode::bad_data, what, " needs ", needed, " numbers, but has ", numbers_.size(),
                    "; is the file cut off?");
    }

    void write_numbers(const char* keyword, List list, std::size_t count) {
        numbers_.resize(count, 0);
        out_.text += keyword;
        for (const double number : numbers_) {
            std::array<char, 32> digits{' '};
            const auto narrow = static_cast<float>(std::clamp(number, -1e30, 1e30));
            out_.text.append(digits.data(), std::to_chars(&digits[1], &digits.back(), narrow).ptr);
        }
        out_.text += '\n';
        ++seen_[list];
    }

    Status write_vertex(std::string_view line) {
        SUNDER_TRY(read_numbers(line, 3, "a vertex"));
        for (int axis = 0; axis < 3; ++axis) numbers_[axis] -= out_.origin[axis];
        if (numbers_.size() < 6) numbers_.resize(3);
        numbers_.resize(6, 1);
        write_numbers("v", positions, has_colors_ ? 6 : 3);
        return {};
    }

    Status check_corner(std::string_view corner) const {
        std::string_view rest = corner;
        for (const List list : {positions, uvs, normals}) {
            const std::string_view digits = take_until(rest, '/');
            if (digits.empty() && list != positions) continue;
            std::int64_t index = 0;
            const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), index);
            if (problem != std::errc() || end != digits.data() + digits.size()) {
                return fail(ErrorCode::bad_data, quoted_text(corner), " is not the corner of a face");
            }
            const bool list_was_left_out = list != positions && totals_[list] == 0;
            if (!list_was_left_out && (index == 0 || index > totals_[list] || index < -seen_[list])) {
                return fail(ErrorCode::bad_data, "a face uses ", list_names[list], ' ', index, ", but there are ",
                            totals_[list], ", numbered from 1");
            }
        }
        return {};
    }

    /// Leaves out the indices of a list that the file does not have.
    void write_corner(std::string_view corner) {
        (out_.text += ' ') += take_until(corner, '/');
        const std::string_view uv = take_until(corner, '/').substr(0, totals_[uvs] > 0 ? std::string_view::npos : 0);
        const std::string_view normal = totals_[normals] > 0 ? take_until(corner, '/') : "";
        if (!uv.empty() || !normal.empty()) (out_.text += '/') += uv;
        if (!normal.empty()) (out_.text += '/') += normal;
    }

    Status write_face(std::string_view line) {
        out_.text += 'f';
        std::size_t corners = 0;
        for (std::string_view corner; !(corner = take_word(line, " \t,;")).empty(); ++corners) {
            SUNDER_TRY(check_corner(corner));
            write_corner(corner);
        }
        out_.text += '\n';
        if (corners < 3) {
            return fail(ErrorCode::bad_data, "a face needs 3 corners, but has ", corners, "; is the file cut off?");
        }
        triangles_ += corners - 2;
        if (triangles_ <= limits::triangles) return {};
        return fail(ErrorCode::limit_exceeded, "there are more triangles than the limit, ", limits::triangles);
    }

    TidyObj out_;
    FarOrigin points_;
    bool has_colors_ = false;
    std::array<std::int64_t, 3> totals_{};
    std::array<std::int64_t, 3> seen_{};
    std::size_t triangles_ = 0;
    std::vector<double> numbers_;
};

}  // namespace

Result<TidyObj> tidy_obj(std::string_view source) {
    const Result<std::string> lines = plain_text(source);
    SUNDER_TRY(lines);
    ObjTidier tidier;
    SUNDER_TRY(
        for_each_statement(*lines, [&](const auto& keyword, auto rest) { return tidier.survey(keyword, rest); }));
    tidier.start_writing();
    SUNDER_TRY(for_each_statement(*lines, [&](const auto& keyword, auto rest) { return tidier.write(keyword, rest); }));
    return tidier.finish();
}

}  // namespace sunder
