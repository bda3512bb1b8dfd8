#include "options.h"

#include "core/errors.h"
#include "io/paths.h"
#include "io/text_lines.h"
#include "sunder/core/limits.h"
#include "sunder/io/files.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace sunder {
namespace {

/// A name such as wall.bytes says nothing of what is inside, and passes. A picture's is always taken to.
bool is_another_format(const std::string& path, const std::string& wanted) {
    constexpr std::string_view formats =
        ".glb .gltf .obj .stl .ply .fbx .dae .3ds .abc .blend .usd .usda .usdc .usdz .sunder .json .csv .xml .yaml "
        ".html .pdf .dxf .svg .png .jpg .jpeg .gif .bmp .tga .tif .tiff .webp .exr .mp4 .mov .avi .mkv .webm .zip ";
    const std::string extension = extension_of(path);
    if (extension.empty() || wanted.find(extension) != std::string::npos) return false;
    return wanted == ".png" || formats.find(extension + ' ') != std::string_view::npos;
}

bool is_same_file(const std::string& a, const std::string& b) {
    namespace fs = std::filesystem;
    std::error_code problem;
    const auto resolved = [&](const std::string& path) {
        return fs::weakly_canonical(fs::absolute(native_path(path), problem), problem);
    };
    if (a.empty() || b.empty() || fs::is_other(native_path(a), problem)) return false;
    return resolved(a) == resolved(b) && !problem;
}

}  // namespace

Option& Option::required() {
    is_required = true;
    return *this;
}

Option& Option::repeatable() {
    is_repeatable = true;
    return *this;
}

Result<std::uint64_t> parse_whole(const std::string& value, std::uint64_t low, std::uint64_t high) {
    std::uint64_t number = 0;
    const auto [end, problem] = std::from_chars(value.data(), value.data() + value.size(), number);
    if (problem == std::errc() && end == value.data() + value.size() && number >= low && number <= high) return number;
    return invalid("expected a whole number from ", low, " to the limit of ", high, ", not ", quoted_text(value));
}

Status parse_vector(const std::string& value, std::span<double> numbers) {
    std::vector<double> parsed;
    SUNDER_TRY(parse_numbers(value, parsed));
    if (parsed.size() != numbers.size()) {
        return invalid("expected ", numbers.size(), " numbers with commas between them, not ", quoted_text(value));
    }
    for (const double number : parsed) {
        SUNDER_TRY(require_between("each number", number, -limits::coordinate, limits::coordinate));
    }
    std::ranges::copy(parsed, numbers.begin());
    return {};
}

Option& Options::add(std::string names, std::string value_name, std::string help,
                     std::function<Status(const std::string&)> take) {
    return options_.emplace_back(
        Option{std::move(names), std::move(value_name), std::move(help), std::move(take), false, false, group_});
}

Option& Options::flag(std::string names, bool& out, std::string help) {
    return add(std::move(names), "", std::move(help), [&out](const std::string& /*value*/) {
        out = true;
        return Status();
    });
}

Option& Options::text(std::string names, std::string value_name, std::string& out, std::string help) {
    return add(std::move(names), std::move(value_name), std::move(help), [&out](const std::string& value) {
        out = value;
        return value.empty() ? invalid("it is empty") : Status();
    });
}

Option& Options::input(std::string name, std::string& path, std::string help) {
    inputs_.push_back(&path);
    return text(std::move(name), "FILE", path, std::move(help)).required();
}

Option& Options::optional_input(std::string names, std::string& path, std::string help) {
    inputs_.push_back(&path);
    return text(std::move(names), "FILE", path, std::move(help));
}

Option& Options::output(std::string names, std::string_view extensions, std::string& path, std::string help) {
    outputs_.push_back(&path);
    const auto take = [&path, wanted = std::string(extensions)](const std::string& value) -> Status {
        path = value;
        if (is_another_format(value, wanted)) return invalid(value, ": this output is ", wanted, "; name it so");
        return check_output_path(value);
    };
    return add(std::move(names), sunder::text("OUT", extensions), std::move(help), take);
}

Option& Options::add_number(std::string names, std::string value_name, std::string help, double low, double high,
                            bool is_whole, std::function<void(double)> store) {
    const auto take = [=, store = std::move(store)](const std::string& value) -> Status {
        if (is_whole) {
            const auto whole = parse_whole(value, static_cast<std::uint64_t>(low), static_cast<std::uint64_t>(high));
            SUNDER_TRY(whole);
            store(static_cast<double>(*whole));
            return {};
        }
        const Result<double> number = parse_number(value);
        SUNDER_TRY(number);
        SUNDER_TRY(require_between("it", *number, low, high));
        store(*number);
        return {};
    };
    return add(std::move(names), std::move(value_name), std::move(help), take);
}

Option& Options::add_choice(std::string names, std::vector<std::string> choices, std::string help,
                            std::function<void(std::size_t)> store) {
    for (std::size_t i = 0; i < choices.size(); ++i) help += (i == 0 ? ": " : ", ") + choices[i];
    const auto take = [choices = std::move(choices), store = std::move(store)](const std::string& value) -> Status {
        const auto found = std::ranges::find(choices, value);
        if (found == choices.end()) return unknown_name("name", value, choices);
        store(static_cast<std::size_t>(found - choices.begin()));
        return {};
    };
    return add(std::move(names), "NAME", std::move(help), take);
}

Status Options::check_files() const {
    std::vector<const std::string*> earlier = inputs_;
    for (const std::string* output : outputs_) {
        if (std::ranges::any_of(earlier, [&](const std::string* path) { return is_same_file(*path, *output); })) {
            return invalid(*output,
                           ": this file is named twice, and would be overwritten; give the output another name");
        }
        earlier.push_back(output);
    }
    return {};
}

}  // namespace sunder
