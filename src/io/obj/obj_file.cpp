// OBJ geometry. The libraries for it read a faulty number as zero, name no line, and blur a model that is far out.
#include "io/far_origin.h"
#include "io/file_mesh.h"
#include "io/model_file.h"
#include "io/obj/mtl_library.h"
#include "io/obj/statements.h"
#include "io/paths.h"
#include "sunder/core/limits.h"

#include <assimp/fast_atof.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace sunder {
namespace {

/// Rounds as Assimp does, which is not always to the nearest. Saved games know an asset by these bits.
float narrowed(double number) {
    std::array<char, 32> digits{};
    std::to_chars(digits.data(), &digits.back(), static_cast<float>(std::clamp(number, -1e30, 1e30)));
    return Assimp::fast_atof(digits.data());
}

Vec3 narrowed(const DVec3& v) {
    return {narrowed(v.x), narrowed(v.y), narrowed(v.z)};
}

class ObjFile final : public ModelFile {
public:
    explicit ObjFile(Import& import) : import_(import), library_(import) {}

    Status read(std::string_view lines) {
        nodes.push_back({path_text(native_path(import_.path()).stem()) + ".obj"});
        // A face may come before its vertices.
        SUNDER_TRY(
            for_each_statement(lines, [&](const auto& keyword, auto rest) { return add_to_list(keyword, rest); }));
        const DVec3 origin = spread_.origin();
        nodes[0].transform[3] = glm::dvec4(origin, 1);
        for (const DVec3& position : std::exchange(exact_positions_, {}))
            lists_[positions].push_back(narrowed(position - origin));
        SUNDER_TRY(for_each_statement(lines, [&](const auto& keyword, auto rest) { return follow(keyword, rest); }));
        if (triangles_ == 0) return fail(ErrorCode::bad_mesh, "it has no faces: it is cut off, or is not an OBJ model");
        // Scanners write one material, and never name it.
        if (material_names_.size() == 1) material_names_[0] = library_.last_name();
        return {};
    }

    Result<std::vector<Submesh>> submeshes(std::uint32_t node) override {
        std::vector<Submesh> own = submeshes_[node];
        for (Submesh& submesh : own) {
            tidy_attributes(submesh.mesh);
            linearize_colors(submesh.mesh);
        }
        return own;
    }

    RenderMaterial material(std::uint32_t index) override {
        return material_names_[index].empty() ? RenderMaterial{.name = "default"}
                                              : library_.material(material_names_[index]);
    }

private:
    /// What the three indices of a face's corner count.
    enum List : std::uint8_t { positions, uvs, normals };

    Status read_numbers(std::string_view line, std::size_t needed, const char* what) {
        SUNDER_TRY(parse_numbers(line.substr(0, line.find('#')), numbers_));
        if (numbers_.size() >= needed) return {};
        return fail(ErrorCode::bad_data, what, " needs ", needed, " numbers, but has ", numbers_.size(),
                    "; is the file cut off?");
    }

    DVec3 numbers_from(std::size_t first) const { return {numbers_[first], numbers_[first + 1], numbers_[first + 2]}; }

    Status add_to_list(const std::string& keyword, std::string_view rest) {
        if (keyword == "v") {
            SUNDER_TRY(read_numbers(rest, 3, "a vertex"));
            for (int axis = 0; axis < 3; ++axis) {
                SUNDER_TRY(require_between("a coordinate", numbers_[axis], -limits::coordinate, limits::coordinate));
            }
            spread_.include(exact_positions_.emplace_back(numbers_from(0)));
            if (numbers_.size() >= 6) colors_.resize(exact_positions_.size(), Vec3(1));
            if (numbers_.size() >= 6) colors_.back() = narrowed(numbers_from(3));
        } else if (keyword == "vt") {
            SUNDER_TRY(read_numbers(rest, 1, "a texture coordinate"));
            lists_[uvs].emplace_back(narrowed(numbers_[0]), 1 - (numbers_.size() > 1 ? narrowed(numbers_[1]) : 0), 0);
        } else if (keyword == "vn") {
            // Exporters write NaN for the normal of a face with no area. It is made again later.
            lists_[normals].push_back(read_numbers(rest, 3, "a normal") ? narrowed(numbers_from(0)) : Vec3(0));
        }
        return {};
    }

    Status follow(const std::string& keyword, std::string_view rest) {
        if (keyword == "f") return add_face(rest.substr(0, rest.find('#')));
        if (keyword == "v" || keyword == "vt" || keyword == "vn") {
            ++passed_[keyword == "v" ? positions : keyword == "vt" ? uvs : normals];
            return {};
        }
        if (keyword == "l" || keyword == "p") import_.drop("points and lines");
        if (keyword == "curv" || keyword == "surf") import_.drop("free-form curves and surfaces");
        const std::string name = name_in(rest);
        if (name.empty()) return {};
        if (keyword == "mtllib") library_.add_files(name);
        if (keyword == "g" && std::exchange(group_, name) != name) start_node(name);
        if (keyword == "o") {
            const auto known = nodes_by_name_.find(name);
            known == nodes_by_name_.end() ? start_node(name) : void(node_ = known->second);
        }
        if (keyword == "usemtl") {
            const auto [entry, is_new] = materials_by_name_.try_emplace(name, material_names_.size());
            if (is_new) material_names_.push_back(name);
            material_ = entry->second;
        }
        return {};
    }

    void start_node(const std::string& name) {
        node_ = static_cast<std::uint32_t>(nodes.size());
        nodes.push_back({name, 0, DMat4(1), {DMat4(1)}});
        nodes_by_name_.try_emplace(name, node_);
        submeshes_.resize(nodes.size());
    }

    Status add_face(std::string_view line) {
        if (node_ == 0) start_node("defaultobject");
        std::vector<Submesh>& own = submeshes_[node_];
        if (own.empty() || own.back().material != material_) own.push_back({.material = material_});
        Mesh& mesh = own.back().mesh;
        ring_.clear();
        for (std::string_view corner; !(corner = take_word(line, " \t,;")).empty();) {
            ring_.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
            SUNDER_TRY(add_corner(corner, mesh));
        }
        if (ring_.size() < 3) {
            return fail(ErrorCode::bad_data, "a face needs 3 corners, but has ", ring_.size(),
                        "; is the file cut off?");
        }
        triangles_ += ring_.size() - 2;
        if (triangles_ > limits::triangles) {
            return fail(ErrorCode::limit_exceeded, "there are more triangles than the limit, ", limits::triangles);
        }
        add_polygon(ring_, mesh);
        return {};
    }

    /// `no_index` where the corner, or the whole file, leaves the list out.
    Result<std::uint32_t> index_in(List list, std::string_view digits, std::string_view corner) const {
        constexpr std::array<const char*, 3> names = {"vertex", "texture coordinate", "normal"};
        if (digits.empty() && list != positions) return no_index;
        std::int64_t index = 0;
        const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), index);
        if (problem != std::errc() || end != digits.data() + digits.size()) {
            return fail(ErrorCode::bad_data, quoted_text(corner), " is not the corner of a face");
        }
        const std::int64_t total = std::ssize(lists_[list]);
        if (total == 0 && list != positions) return no_index;
        if (index == 0 || index > total || index < -passed_[list]) {
            return fail(ErrorCode::bad_data, "a face uses ", names[list], ' ', index, ", but there are ", total,
                        ", numbered from 1");
        }
        return static_cast<std::uint32_t>(index > 0 ? index - 1 : passed_[list] + index);
    }

    Status add_corner(std::string_view corner, Mesh& mesh) const {
        std::array<std::uint32_t, 3> at{};
        std::string_view rest = corner;
        for (const List list : {positions, uvs, normals}) {
            const Result<std::uint32_t> index = index_in(list, take_until(rest, '/'), corner);
            SUNDER_TRY(index);
            at[list] = *index;
        }
        mesh.positions.push_back(lists_[positions][at[positions]]);
        if (!colors_.empty())
            mesh.colors.emplace_back(at[positions] < colors_.size() ? colors_[at[positions]] : Vec3(1), 1);
        if (!lists_[normals].empty())
            mesh.normals.push_back(at[normals] != no_index ? lists_[normals][at[normals]] : Vec3(0));
        if (at[uvs] != no_index) mesh.uv_sets.resize(1);
        if (!mesh.uv_sets.empty()) mesh.uv_sets[0].resize(mesh.positions.size(), Vec2(0, 1));
        if (at[uvs] != no_index) mesh.uv_sets[0].back() = lists_[uvs][at[uvs]];
        return {};
    }

    Import& import_;
    MtlLibrary library_;
    std::vector<DVec3> exact_positions_;
    FarOrigin spread_;
    std::array<std::vector<Vec3>, 3> lists_;
    std::array<std::int64_t, 3> passed_{};  ///< How many of each list lie before the present line.
    std::vector<Vec3> colors_;              ///< Up to the last vertex that has one.

    std::vector<std::vector<Submesh>> submeshes_;  ///< For each node.
    std::map<std::string, std::uint32_t> nodes_by_name_;
    std::map<std::string, std::uint32_t> materials_by_name_;
    std::vector<std::string> material_names_{""};
    std::string group_;
    std::uint32_t node_ = 0;
    std::uint32_t material_ = 0;
    std::size_t triangles_ = 0;

    std::vector<double> numbers_;
    std::vector<std::uint32_t> ring_;
};

}  // namespace

Result<std::unique_ptr<ModelFile>> open_obj(Import& import, std::string_view contents) {
    const Result<std::string> lines = plain_text(contents);
    SUNDER_TRY(lines);
    auto file = std::make_unique<ObjFile>(import);
    SUNDER_TRY(file->read(*lines));
    return {std::move(file)};
}

}  // namespace sunder
