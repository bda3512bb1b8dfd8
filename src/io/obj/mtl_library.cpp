#include "io/obj/mtl_library.h"

#include "io/classic_material.h"
#include "io/obj/statements.h"
#include "io/paths.h"
#include "sunder/io/files.h"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <array>
#include <sstream>

namespace sunder {
namespace {

/// tinyobjloader takes three words after these options, though only the first number is needed.
std::string with_full_options(std::string_view rest) {
    std::string full;
    for (std::string_view ahead = rest, word; !(word = take_word(ahead)).empty() && !trimmed(ahead).empty();
         rest = ahead) {
        full += rest.substr(0, rest.size() - ahead.size());
        for (int i = 0; i < 3 && (word == "-s" || word == "-o" || word == "-t"); ++i) {
            std::string_view next = ahead;
            full += text(' ', parse_number(take_word(next)) ? take_word(ahead) : word == "-s" ? "1" : "0");
        }
    }
    return full += rest;
}

/// In the one spelling that tinyobjloader knows.
std::string respelled(std::string keyword, std::string_view rest) {
    if (keyword == "map_kn") keyword = "norm";
    const bool is_map = keyword.starts_with("map_") || keyword == "bump" || keyword == "norm";
    const std::size_t start = keyword.starts_with("map_") ? 4 : 0;
    if (keyword.find_first_of("knpt", start) == start && keyword != "norm") keyword[start] += 'A' - 'a';
    if (is_map) return text(keyword, ' ', with_full_options(name_in(rest)), '\n');

    std::vector<double> numbers;
    if (!parse_numbers(rest.substr(0, rest.find('#')), numbers)) return text(keyword, rest, '\n');
    if (numbers.size() == 1) numbers.assign(3, double{numbers[0]});  // A grey.
    for (const double number : numbers) keyword += text(' ', number);
    return keyword + '\n';
}

tinyobj::material_t parse_material(const std::string& statements) {
    // A roughness below zero stands for none.
    std::istringstream stream("newmtl one\nKd 0.6 0.6 0.6\nNs 0\nPr -1\n" + statements);
    std::map<std::string, int> numbers;
    std::vector<tinyobj::material_t> materials;
    tinyobj::LoadMtl(&numbers, &materials, &stream, nullptr, nullptr);
    return materials.at(0);
}

void note_dropped(const tinyobj::material_t& source, Import& import) {
    const std::array<std::pair<const char*, bool>, 9> lost{
        {{"map_Ka", !source.ambient_texname.empty() && source.ambient_texname != source.diffuse_texname},
         {"map_Ks", !source.specular_texname.empty()},
         {"map_Ns", !source.specular_highlight_texname.empty()},
         {"disp", !source.displacement_texname.empty()},
         {"refl", !source.reflection_texname.empty()},
         {"bump beside norm", !source.normal_texname.empty() && !source.bump_texname.empty() &&
                                  source.normal_texname != source.bump_texname},
         {"Ps (sheen)", source.sheen > 0 || !source.sheen_texname.empty()},
         {"Pc (clearcoat)", source.clearcoat_thickness > 0},
         {"aniso", source.anisotropy > 0}}};
    for (const auto& [what, is_there] : lost) {
        if (is_there) import.drop(what);
    }
    for (const auto& unknown : source.unknown_parameter) import.drop(quoted_text(unknown.first));
}

}  // namespace

void MtlLibrary::add_files(const std::string& names) {
    constexpr std::size_t longest = 4096;
    if (!seen_.insert(names).second) return;
    std::vector<std::string> files;
    std::string_view rest = std::string_view(names).substr(0, longest);
    for (std::string_view start = rest; !rest.empty();) {
        take_word(rest);
        std::string name(trimmed(start.substr(0, start.size() - rest.size())));
        std::erase(name, '"');
        const bool is_whole = rest.empty() || lower_case(name).ends_with(".mtl") || import_.folder().find(name);
        if (!is_whole) continue;
        files.push_back(name);
        start = rest;
    }
    for (const std::string& name : files) {
        if (const Status added = add_file(name); !added) {
            import_.warn(text("the material file ", quoted_path(name),
                              " is left out, so its materials are plain: ", added.error().message));
        }
    }
}

Status MtlLibrary::add_file(const std::string& name) {
    const Result<std::string> path = import_.folder().find(name);
    SUNDER_TRY(path);
    const Result<std::string> lines = read_text_file(*path);
    SUNDER_TRY(lines);
    Entry* entry = nullptr;
    return for_each_statement(*lines, [&](const std::string& keyword, std::string_view rest) {
        if (keyword == "newmtl") {
            // The first definition of a name is the one that counts.
            const auto [place, is_new] = entries_.try_emplace(name_in(rest), "", native_path(*path).parent_path());
            entry = is_new ? &place->second : nullptr;
            last_name_ = place->first;
        } else if (entry != nullptr && !keyword.empty()) {
            entry->statements += respelled(keyword, rest);
        }
        return Status();
    });
}

RenderMaterial MtlLibrary::material(const std::string& name) const {
    const auto found = entries_.find(name);
    const Entry entry = found != entries_.end() ? found->second : Entry();
    const tinyobj::material_t source = parse_material(entry.statements);
    note_dropped(source, import_);

    const auto texture = [&](const std::string& file, const tinyobj::texture_option_t& options) -> Texture {
        if (file.empty()) return {};
        const Wrap wrap = options.clamp ? Wrap::clamp : Wrap::repeat;
        const Vec2 scale(options.scale[0], options.scale[1]);
        const auto read = [&] { return import_.read_named(file, entry.folder); };
        // V runs up in OBJ.
        return {.image = import_.image(path_text(entry.folder) + '/' + file, file, read),
                .wrap_u = wrap,
                .wrap_v = wrap,
                .offset = {options.origin_offset[0], 1 - scale.y - options.origin_offset[1]},
                .scale = scale};
    };
    const bool has_normals = !source.normal_texname.empty();
    const tinyobj::texture_option_t& bump_options = has_normals ? source.normal_texopt : source.bump_texopt;
    return to_render_material(
        {.name = name,
         .diffuse = {source.diffuse[0], source.diffuse[1], source.diffuse[2]},
         .emissive = {source.emission[0], source.emission[1], source.emission[2]},
         .opacity = source.dissolve,
         .shininess = source.shininess,
         .roughness = source.roughness >= 0 ? std::optional(source.roughness) : std::nullopt,
         .metallic = source.metallic,
         .bump_strength = bump_options.bump_multiplier,
         .diffuse_map = texture(source.diffuse_texname, source.diffuse_texopt),
         .emissive_map = texture(source.emissive_texname, source.emissive_texopt),
         .bump_map = texture(has_normals ? source.normal_texname : source.bump_texname, bump_options),
         .opacity_map = texture(source.alpha_texname, source.alpha_texopt),
         .roughness_map = texture(source.roughness_texname, source.roughness_texopt),
         .metallic_map = texture(source.metallic_texname, source.metallic_texopt)},
        import_);
}

}  // namespace sunder
