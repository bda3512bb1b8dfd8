#include "io/glb_writer.h"

#include "core/errors.h"
#include "core/hasher.h"
#include "io/glb_document.h"
#include "io/glb_materials.h"
#include "sunder/mesh/attributes.h"

#include <algorithm>
#include <array>
#include <map>

namespace sunder {
namespace {

/// `tidy` makes each value one that glTF allows.
template <class T, class Tidy>
std::uint32_t add_attribute(GlbDocument& document, const std::vector<T>& values, Tidy tidy) {
    std::vector<T> tidied(values.size());
    std::ranges::transform(values, tidied.begin(),
                           [&](const T& value) { return tidy(is_finite(value) ? value : T(0)); });
    return document.add_accessor<T>(tidied, Component::float32, BufferUse::vertices);
}

Json add_attributes(GlbDocument& document, const Mesh& mesh, std::size_t uv_sets) {
    const Aabb box = bounds(mesh);
    Json attributes;
    attributes["POSITION"] =
        document.add_accessor<Vec3>(mesh.positions, Component::float32, BufferUse::vertices,
                                    Json::object({{"min", DVec3(box.min)}, {"max", DVec3(box.max)}}));
    if (!mesh.normals.empty()) {
        attributes["NORMAL"] =
            add_attribute(document, mesh.normals, [](Vec3 n) { return normalize_or(n, Vec3(0, 1, 0)); });
    }
    if (!mesh.normals.empty() && !mesh.tangents.empty()) {
        const auto unit = [](Vec4 t) { return Vec4(normalize_or(Vec3(t), Vec3(1, 0, 0)), t.w < 0 ? -1 : 1); };
        attributes["TANGENT"] = add_attribute(document, mesh.tangents, unit);
    }
    if (!mesh.colors.empty()) {
        attributes["COLOR_0"] = add_attribute(document, mesh.colors, [](Vec4 c) { return glm::clamp(c, 0.0F, 1.0F); });
    }
    for (std::size_t set = 0; set < std::max(uv_sets, mesh.uv_sets.size()); ++set) {
        const std::vector<Vec2> zeros(set < mesh.uv_sets.size() ? 0 : mesh.positions.size(), Vec2(0));
        attributes[text("TEXCOORD_", set)] =
            add_attribute(document, zeros.empty() ? mesh.uv_sets[set] : zeros, [](Vec2 uv) { return uv; });
    }
    return attributes;
}

/// glTF wants each bone once, bone zero for a weight of zero, and weights that add up to one.
BoneWeights tidy_weights(BoneWeights vertex) {
    for (int i = 0; i < 4; ++i) {
        for (int earlier = 0; earlier < i; ++earlier) {
            if (vertex.bones[earlier] != vertex.bones[i] || vertex.weights[earlier] == 0) continue;
            vertex.weights[earlier] += std::exchange(vertex.weights[i], 0.0F);
        }
        if (!(vertex.weights[i] > 0)) vertex.weights[i] = 0;
    }
    const float total = vertex.weights.x + vertex.weights.y + vertex.weights.z + vertex.weights.w;
    vertex.weights = total > 0 ? vertex.weights / total : Vec4(1, 0, 0, 0);
    for (int i = 0; i < 4; ++i) {
        if (vertex.weights[i] == 0) vertex.bones[i] = 0;
    }
    return vertex;
}

void add_weights(GlbDocument& document, std::span<const BoneWeights> vertices, Json& attributes) {
    using Bones = std::array<std::uint16_t, 4>;
    std::vector<Bones> bones;
    std::vector<Vec4> weights;
    for (const BoneWeights& vertex : vertices) {
        const BoneWeights tidied = tidy_weights(vertex);
        bones.push_back(tidied.bones);
        weights.push_back(tidied.weights);
    }
    attributes["JOINTS_0"] = document.add_accessor<Bones>(bones, Component::uint16, BufferUse::vertices);
    attributes["WEIGHTS_0"] = document.add_accessor<Vec4>(weights, Component::float32, BufferUse::vertices);
}

/// The weights of a mesh, for a copy of it whose vertices were split.
std::vector<BoneWeights> follow_split(std::span<const BoneWeights> weights, const Mesh& before, const Mesh& after) {
    std::vector<BoneWeights> split(weights.empty() ? 0 : after.positions.size());
    for (std::size_t t = 0; t < after.triangles.size() && !weights.empty(); ++t) {
        for (int k = 0; k < 3; ++k) split[after.triangles[t][k]] = weights[before.triangles[t][k]];
    }
    return split;
}

std::uint32_t add_indices(GlbDocument& document, const std::vector<std::uint32_t>& indices, std::size_t vertex_count) {
    if (vertex_count > 0xFFFF)
        return document.add_accessor<std::uint32_t>(indices, Component::uint32, BufferUse::indices);
    const std::vector<std::uint16_t> narrow(indices.begin(), indices.end());
    return document.add_accessor<std::uint16_t>(narrow, Component::uint16, BufferUse::indices);
}

Vec4 unit_rotation(const Quat& rotation) {
    return normalize_or(Vec4(rotation.x, rotation.y, rotation.z, rotation.w), Vec4(0, 0, 0, 1));
}

}  // namespace

struct GlbWriter::State {
    struct Node {
        std::string json;  ///< All but its children.
        std::vector<std::uint32_t> children;
    };

    GlbDocument document;
    GlbMaterials materials{document};
    RenderMaterial plain{.name = "default"};
    std::vector<Node> nodes;
    std::vector<std::uint32_t> roots;
    JsonList channels;
    JsonList samplers;
    std::map<std::uint64_t, std::uint32_t> times_by_content;

    /// Pieces that fly together are keyed at the same times, and share one list of them.
    std::uint32_t add_times(std::span<const float> times) {
        Hasher content;
        content.add_bytes(std::as_bytes(times));
        const auto [entry, is_new] = times_by_content.try_emplace(content.value());
        if (is_new) {
            const Json range = Json::object(
                {{"min", Json::array({double{times.front()}})}, {"max", Json::array({double{times.back()}})}});
            entry->second = document.add_accessor(times, Component::float32, BufferUse::other, range);
        }
        return entry->second;
    }

    template <class T>
    void add_track(std::uint32_t node, const char* path, std::span<const float> times, std::span<const T> values,
                   Interpolation interpolation) {
        if (times.empty()) return;
        const std::uint32_t input = add_times(times);
        const std::uint32_t output = document.add_accessor(values, Component::float32, BufferUse::other);
        Json sampler = Json::object({{"input", input}, {"output", output}});
        if (interpolation == Interpolation::step) sampler["interpolation"] = "STEP";
        channels.add(Json::object(
            {{"sampler", samplers.add(sampler)}, {"target", Json::object({{"node", node}, {"path", path}})}}));
    }

    std::string nodes_json() {
        std::string list;
        for (Node& node : std::exchange(nodes, {})) {
            if (!node.children.empty()) {
                node.json.insert(node.json.size() - 1, ",\"children\":" + compact_json(node.children));
            }
            (list += list.empty() ? '[' : ',') += node.json;
        }
        list += ']';
        return list;
    }
};

GlbWriter::GlbWriter() : state_(std::make_unique<State>()) {}
GlbWriter::~GlbWriter() = default;

std::uint32_t GlbWriter::add_mesh(std::string_view name, const Mesh& mesh, const Palette* palette,
                                  std::span<const BoneWeights> weights) {
    if (mesh.empty()) return no_index;
    const auto material_at = [&](std::size_t index) -> const RenderMaterial& {
        return palette != nullptr && index < palette->size() ? (*palette)[index] : state_->plain;
    };
    std::map<std::uint16_t, std::vector<std::uint32_t>> indices_by_material;
    for (std::size_t t = 0; t < mesh.triangles.size(); ++t) {
        std::vector<std::uint32_t>& indices = indices_by_material[mesh.material_of(t)];
        indices.insert(indices.end(), mesh.triangles[t].begin(), mesh.triangles[t].end());
    }
    // Programs make tangents each in its own way, so glTF wants a normal map to come with them.
    for (const auto& entry : indices_by_material) {
        const std::optional<std::uint32_t> uv_set = uv_set_for_tangents(material_at(entry.first));
        if (!uv_set || (!mesh.tangents.empty() && !mesh.normals.empty())) continue;
        Mesh with_tangents = mesh;
        recompute_tangents(with_tangents, static_cast<std::uint8_t>(*uv_set));
        return add_mesh(name, with_tangents, palette, follow_split(weights, mesh, with_tangents));
    }
    std::size_t uv_sets = 0;
    for (const auto& entry : indices_by_material) uv_sets = std::max(uv_sets, uv_sets_needed(material_at(entry.first)));

    Json attributes = add_attributes(state_->document, mesh, uv_sets);
    if (!weights.empty()) add_weights(state_->document, weights, attributes);
    Json json = Json::object({{"name", name}});
    for (const auto& [material, indices] : indices_by_material) {
        json["primitives"].push_back(
            Json::object({{"attributes", attributes},
                          {"indices", add_indices(state_->document, indices, mesh.positions.size())},
                          {"material", state_->materials.index_of(material_at(material))}}));
    }
    return state_->document.add("meshes", json);
}

std::uint32_t GlbWriter::add_node(const GlbNode& node) {
    Json json = Json::object({{"name", node.name}});
    if (node.translation != DVec3(0)) json["translation"] = node.translation;
    if (node.rotation != no_rotation) json["rotation"] = unit_rotation(node.rotation);
    if (node.scale != Vec3(1)) json["scale"] = node.scale;
    if (node.mesh != no_index) json["mesh"] = node.mesh;
    if (node.skin != no_index) json["skin"] = node.skin;
    if (!node.extras.is_null()) json["extras"] = node.extras;
    if (!node.extensions.is_null()) json["extensions"] = node.extensions;

    const auto index = static_cast<std::uint32_t>(state_->nodes.size());
    (node.parent == no_index ? state_->roots : state_->nodes[node.parent].children).push_back(index);
    state_->nodes.push_back({compact_json(json)});
    return index;
}

std::uint32_t GlbWriter::add_skin(std::span<const std::uint32_t> joints, std::span<const Mat4> inverse_binds) {
    // An inverse that was computed may be a hair away from affine, which glTF forbids.
    std::vector<Mat4> affine(inverse_binds.begin(), inverse_binds.end());
    for (Mat4& matrix : affine) {
        for (int column = 0; column < 4; ++column) matrix[column][3] = column == 3 ? 1 : 0;
    }
    const std::uint32_t matrices = state_->document.add_accessor<Mat4>(affine, Component::float32, BufferUse::binds);
    return state_->document.add("skins", Json::object({{"joints", std::vector(joints.begin(), joints.end())},
                                                       {"inverseBindMatrices", matrices}}));
}

void GlbWriter::add_translations(std::uint32_t node, std::span<const float> times, std::span<const Vec3> values,
                                 Interpolation interpolation) {
    state_->add_track(node, "translation", times, values, interpolation);
}

void GlbWriter::add_rotations(std::uint32_t node, std::span<const float> times, std::span<const Quat> values,
                              Interpolation interpolation) {
    // Each key takes the sign that is nearer to the last, so that a plain blend turns the short way too.
    std::vector<Vec4> keys;
    keys.reserve(values.size());
    for (const Quat& q : values) {
        const Vec4 key = unit_rotation(q);
        keys.push_back(!keys.empty() && glm::dot(keys.back(), key) < 0 ? -key : key);
    }
    state_->add_track<Vec4>(node, "rotation", times, keys, interpolation);
}

void GlbWriter::add_scales(std::uint32_t node, std::span<const float> times, std::span<const Vec3> values,
                           Interpolation interpolation) {
    state_->add_track(node, "scale", times, values, interpolation);
}

void GlbWriter::use_extension(std::string_view name, Json content) {
    state_->document.use_extension(name, std::move(content));
}

Result<std::vector<std::byte>> GlbWriter::finish() {
    GlbDocument& document = state_->document;
    Json scene = Json::object();
    if (!state_->roots.empty()) {
        scene["nodes"] = state_->roots;
        document.set("nodes", state_->nodes_json());
    }
    document.set("scene", compact_json(document.add("scenes", scene)));
    if (state_->channels.count > 0) {
        document.set("animations", text(R"([{"name":"scene","channels":[)", std::exchange(state_->channels.items, {}),
                                        R"(],"samplers":[)", std::exchange(state_->samplers.items, {}), "]}]"));
    }
    return document.finish();
}

}  // namespace sunder
