// Meshes, shapes and materials on their way in and out.
#include "capi/mesh.h"

#include <algorithm>

namespace sunder::capi {
namespace {

constexpr std::uint32_t most_uv_sets = 256;

/// Reads an array whose items have the same bytes on both sides.
template <class C, class V>
void copy_in(Frame& frame, const char* name, const C* items, std::size_t count, std::vector<V>& values) {
    const char* outer = std::exchange(frame.field, name);
    if (frame.check_items(items, count, sizeof(V))) {
        values.resize(count);
        std::memcpy(static_cast<void*>(values.data()), items, count * sizeof(V));
    }
    frame.field = outer;
}

template <class V, class C>
void copy_out(const std::vector<V>& values, C* items) {
    if (items != nullptr && !values.empty()) std::memcpy(items, values.data(), values.size() * sizeof(V));
}

template <class... Pointers>
bool any(Pointers... pointers) {
    return ((pointers != nullptr) || ...);
}

}  // namespace

void take(Frame&, const ShortName& c, std::string& name) {
    name.assign(std::begin(c), std::ranges::find(c, '\0'));
}

void give(Giver, const std::string& name, ShortName& c) {
    name.copy(c, sizeof(c) - 1);
}

Conversion take_conversion(Frame& frame, const SunderConventions* host, Way way) {
    Conventions settings;
    take(frame, host, settings);
    const auto conversion = way == Way::to_host ? Conversion::to_host(settings) : Conversion::from_host(settings);
    if (!conversion) frame.fail(conversion.error());
    return conversion ? *conversion : Conversion{};
}

void take(Frame& frame, const SunderMesh* c, Mesh& mesh) {
    if (c == nullptr) return;
    SunderMesh in{};
    frame.overlay(c, &in, sizeof(in));
    if (in.uv_set_count > most_uv_sets) return frame.fail(invalid("a mesh has at most ", most_uv_sets, " UV sets"));

    const auto attribute = [&](const char* name, const auto* items, std::size_t count, auto& values) {
        if (items != nullptr) copy_in(frame, name, items, count, values);
    };
    copy_in(frame, "positions", in.positions, in.vertex_count, mesh.positions);
    copy_in(frame, "indices", in.indices, in.triangle_count, mesh.triangles);
    attribute("normals", in.normals, in.vertex_count, mesh.normals);
    attribute("tangents", in.tangents, in.vertex_count, mesh.tangents);
    attribute("colors", in.colors, in.vertex_count, mesh.colors);
    attribute("materials", in.materials, in.triangle_count, mesh.materials);
    attribute("groups", in.groups, in.triangle_count, mesh.groups);
    for (std::size_t set = 0; set < in.uv_set_count && frame.ok(); ++set) {
        copy_in(frame, "uv_sets", in.uv_sets + set * in.vertex_count, in.vertex_count, mesh.uv_sets.emplace_back());
    }
    if (in.conventions != nullptr) mesh = take_conversion(frame, in.conventions, Way::from_host).mesh(std::move(mesh));
}

void Buffer::check(Frame& frame) {
    if (target_ == nullptr) return frame.fail_null();
    frame.overlay(target_, &full_, sizeof(full_));
    if (frame.ok()) conversion_ = take_conversion(frame, full_.conventions, Way::to_host);
}

void Buffer::put(Frame& frame, const Mesh& mesh) const {
    SunderMeshBuffer out = full_;
    out.vertex_count = static_cast<std::uint32_t>(mesh.positions.size());
    out.triangle_count = static_cast<std::uint32_t>(mesh.triangles.size());
    out.uv_set_count = static_cast<std::uint32_t>(mesh.uv_sets.size());
    out.has_normals = !mesh.normals.empty();
    out.has_tangents = !mesh.tangents.empty();
    out.has_colors = !mesh.colors.empty();
    std::memcpy(target_, &out, std::min<std::size_t>(out.struct_size, sizeof(out)));

    const bool vertices = any(out.positions, out.normals, out.tangents, out.colors, out.uv_sets);
    const bool triangles = any(out.indices, out.materials, out.groups);
    if (!vertices && !triangles) return;
    if (vertices && !frame.fits(out.vertex_count, out.vertex_capacity)) return;
    if (triangles && !frame.fits(out.triangle_count, out.triangle_capacity)) return;
    if (out.conventions != nullptr) return write(conversion_.mesh(mesh));
    write(mesh);
}

void Buffer::write(const Mesh& mesh) const {
    copy_out(mesh.positions, full_.positions);
    copy_out(mesh.normals, full_.normals);
    copy_out(mesh.tangents, full_.tangents);
    copy_out(mesh.colors, full_.colors);
    copy_out(mesh.triangles, full_.indices);
    const std::size_t sets = full_.uv_sets != nullptr ? full_.uv_set_capacity : 0;
    for (std::size_t set = 0; set < std::min(sets, mesh.uv_sets.size()); ++set) {
        copy_out(mesh.uv_sets[set], full_.uv_sets + set * mesh.positions.size());
    }
    for (std::size_t t = 0; t < mesh.triangles.size(); ++t) {
        if (full_.materials != nullptr) full_.materials[t] = mesh.material_of(t);
        if (full_.groups != nullptr) full_.groups[t] = mesh.group_of(t);
    }
}

void take(Frame& frame, const SunderMesh* c, std::shared_ptr<const Mesh>& shared) {
    if (c == nullptr) return;
    Mesh mesh;
    take(frame, c, mesh);
    shared = std::make_shared<const Mesh>(std::move(mesh));
}

void take(Frame& frame, const SunderShape& c, Shape& shape) {
    take(frame, c.pose, shape.pose);
    switch (c.kind) {
        case SUNDER_SHAPE_SPHERE:
            shape.geometry = Sphere{c.radius};
            return;
        case SUNDER_SHAPE_BOX:
            return take(frame, c.size, shape.geometry.emplace<Box>().size);
        case SUNDER_SHAPE_CAPSULE:
            shape.geometry = Capsule{c.radius, c.length};
            return;
        case SUNDER_SHAPE_HULL:
            return copy_in(frame, "points", c.points, c.points_count, shape.geometry.emplace<Hull>().points);
        case SUNDER_SHAPE_TRIANGLE_MESH: {
            TriangleMesh& mesh = shape.geometry.emplace<TriangleMesh>();
            copy_in(frame, "points", c.points, c.points_count, mesh.positions);
            return copy_in(frame, "indices", c.indices, c.triangle_count, mesh.triangles);
        }
        case SUNDER_SHAPE_HEIGHT_FIELD: {
            HeightField& field = shape.geometry.emplace<HeightField>(HeightField{c.columns, c.rows});
            take(frame, c.spacing, field.spacing);
            return copy_in(frame, "heights", c.heights, std::size_t{c.columns} * c.rows, field.heights);
        }
        default:
            return frame.fail(invalid("there is no kind of shape ", c.kind));
    }
}

SunderShape lent_shape(const Geometry& geometry, const Pose& pose) {
    SunderShape c{.kind = static_cast<SunderShapeKind>(geometry.index()), .pose = given<SunderPose>(pose)};
    const auto lend_points = [&](const std::vector<Vec3>& points) {
        c.points = reinterpret_cast<const SunderVec3*>(points.data());
        c.points_count = static_cast<std::uint32_t>(points.size());
    };
    if (const auto* sphere = std::get_if<Sphere>(&geometry)) c.radius = sphere->radius;
    if (const auto* box = std::get_if<Box>(&geometry)) c.size = given<SunderVec3>(box->size);
    if (const auto* capsule = std::get_if<Capsule>(&geometry)) {
        c.radius = capsule->radius;
        c.length = capsule->length;
    }
    if (const auto* hull = std::get_if<Hull>(&geometry)) lend_points(hull->points);
    if (const auto* mesh = std::get_if<TriangleMesh>(&geometry)) {
        lend_points(mesh->positions);
        c.indices = reinterpret_cast<const std::uint32_t*>(mesh->triangles.data());
        c.triangle_count = static_cast<std::uint32_t>(mesh->triangles.size());
    }
    if (const auto* field = std::get_if<HeightField>(&geometry)) {
        c.columns = field->columns;
        c.rows = field->rows;
        c.spacing = given<SunderVec2>(field->spacing);
        c.heights = field->heights.data();
    }
    return c;
}

}  // namespace sunder::capi

using namespace sunder;
using namespace sunder::capi;

SunderStatus sunder_mesh_init(SunderMesh* def, uint32_t struct_size) {
    return init(__func__, def, struct_size, SunderMesh{});
}

SunderStatus sunder_mesh_buffer_init(SunderMeshBuffer* def, uint32_t struct_size) {
    return init(__func__, def, struct_size, SunderMeshBuffer{});
}

SunderStatus sunder_convert_mesh(const SunderMesh* mesh, SunderMeshBuffer* buffer) {
    return SUNDER_CALL(none, [](Mesh copy) { return copy; }, Buffer(buffer), mesh);
}

SunderStatus sunder_built_in_material(const char* name, SunderMaterial* material) {
    return SUNDER_CALL(none, &built_in_material, Into(material), name);
}
