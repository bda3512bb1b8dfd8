#include "bridge/hosts.h"

#include "core/hasher.h"
#include "engine/servers.h"

#include <algorithm>

namespace sunder::godot {
namespace {

/// Godot's PhysicsServer3D.BodyParameter.
enum class Parameter : std::uint8_t { bounce, friction, mass, inertia, center_of_mass, gravity_scale };

constexpr std::uint32_t all_rotations = 0b111000;

HostShape host_shape(const Var& resource, const Mat4& transform) {
    return {resource.call("get_rid").as<Rid>(), transform, resource};
}

std::vector<HostShape> server_shapes(Rid body) {
    const Var server = physics_server();
    std::vector<HostShape> shapes(server.call("body_get_shape_count", body).as<std::size_t>());
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        shapes[i] = {server.call("body_get_shape", body, i).as<Rid>(),
                     server.call("body_get_shape_transform", body, i).as<Mat4>()};
    }
    return shapes;
}

/// From the node, as the server does not say which are disabled.
std::vector<HostShape> body_shapes(const Var& node) {
    std::vector<HostShape> shapes;
    for (const std::uint32_t owner : node.call("get_shape_owners").unpacked<std::uint32_t>()) {
        if (node.call("is_shape_owner_disabled", owner)) continue;
        const auto transform = node.call("shape_owner_get_transform", owner).as<Mat4>();
        for (int i = node.call("shape_owner_get_shape_count", owner).as<int>(); i-- > 0;) {
            shapes.push_back(host_shape(node.call("shape_owner_get_shape", owner, i), transform));
        }
    }
    return shapes;
}

std::vector<HostShape> grid_shapes(const Var& grid) {
    const Var library = grid.call("get_mesh_library");
    if (!library) return {};
    std::map<int, std::vector<HostShape>> items;
    for (const int item : library.call("get_item_list").unpacked<int>()) {
        const std::vector<Var> pairs = library.call("get_item_shapes", item).items();
        for (std::size_t i = 0; i + 1 < pairs.size(); i += 2) {
            if (pairs[i]) items[item].push_back(host_shape(pairs[i], pairs[i + 1].as<Mat4>()));
        }
    }
    const Mat4 scale = to_matrix(Transform{.scale = Vec3(grid.call("get_cell_scale").as<float>())});
    std::vector<HostShape> shapes;
    for (const Var& cell : grid.call("get_used_cells").items()) {
        Mat4 place = grid.call("get_cell_item_basis", cell).as<Mat4>() * scale;
        place[3] = Vec4(grid.call("map_to_local", cell).as<Vec3>(), 1);
        for (const HostShape& shape : items[grid.call("get_cell_item", cell).as<int>()]) {
            shapes.push_back({shape.rid, place * shape.transform, shape.resource});
        }
    }
    return shapes;
}

}  // namespace

std::optional<HostKind> host_kind(const Var& node) {
    if (node.is("PhysicsBody3D")) return node.is("CharacterBody3D") ? HostKind::character : HostKind::body;
    if (node.is("CSGShape3D")) return HostKind::csg;
    if (node.is("GridMap")) return HostKind::grid;
    return {};
}

Host::Filter Host::filter() const {
    if (rid == Rid::none) return {.layer = node.call("get_collision_layer").as<std::uint32_t>()};
    const Var server = physics_server();
    return {server.call("body_get_mode", rid).as<BodyMode>(),
            server.call("body_get_collision_layer", rid).as<std::uint32_t>(),
            server.call("body_get_collision_mask", rid).as<std::uint32_t>()};
}

Host::Dynamics Host::dynamics(const Filter& filter) const {
    if (rid == Rid::none) return {};
    const Var server = physics_server();
    const auto parameter = [&](Parameter which) { return server.call("body_get_param", rid, which); };
    // Godot gives a rough or absorbent surface as a number below zero.
    Dynamics read{.friction = std::abs(parameter(Parameter::friction).as<float>()),
                  .bounce = std::clamp(parameter(Parameter::bounce).as<float>(), 0.0F, 1.0F)};
    if (filter.mode < BodyMode::rigid) return read;
    read.mass = parameter(Parameter::mass).as<float>();
    read.gravity_scale = parameter(Parameter::gravity_scale).as<float>();
    if (const Var state = server.call("body_get_direct_state", rid)) {
        read.center = glm::round(state.call("get_center_of_mass_local").as<Vec3>() * 1e4F) / 1e4F;
    }
    read.inertia = node.get("inertia").as<Vec3>();
    read.locked_axes = filter.mode == BodyMode::rigid_linear ? all_rotations : 0;
    for (std::uint32_t axis = 1; axis < 64; axis *= 2) {
        if (server.call("body_is_axis_locked", rid, axis)) read.locked_axes |= axis;
    }
    return read;
}

std::vector<HostShape> Host::shapes() const {
    if (!node) return server_shapes(rid);
    if (kind == HostKind::grid) return grid_shapes(node);
    if (kind == HostKind::csg) {
        if (shapes_hash() == 0) return {};
        const Var baked = node.call("bake_collision_shape");
        return baked ? std::vector{host_shape(baked, Mat4(1))} : std::vector<HostShape>();
    }
    return physics_server().call("body_get_space", rid) ? body_shapes(node) : std::vector<HostShape>();
}

std::uint64_t Host::shapes_hash() const {
    Hasher hash;
    if (kind == HostKind::csg) {
        // Each change to the tree gives its root a new mesh.
        const bool solid = node.call("is_using_collision") && node.call("is_root_shape");
        return solid ? csg_mesh(node).number() : 0;
    }
    if (kind == HostKind::grid) {
        hash.add_bytes(node.get("data")["cells"].as<Bytes>());
        hash.add(revision_of(node.call("get_mesh_library")), node.call("get_cell_size").as<Vec3>());
        return hash.value();
    }
    for (const HostShape& shape : shapes()) hash.add(shape.rid, shape.transform, revision_of(shape.resource));
    return hash.value();
}

Var csg_mesh(const Var& root) {
    // A tree is worked out at the end of the frame in which it is added, and a script may ask sooner.
    if (!root.call("get_meshes") && root.call("has_method", "_update_shape")) root.call("_update_shape");
    return root.call("get_meshes")[1];
}

}  // namespace sunder::godot
