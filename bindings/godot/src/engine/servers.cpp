#include "engine/servers.h"

#include <glm/vector_relational.hpp>

#include <mutex>
#include <unordered_map>

namespace sunder::godot {
namespace {

struct Revision {
    std::uint64_t number = 0;
    Var listener;
};

// A resource may be changed on any thread.
std::mutex revisions_mutex;
std::unordered_map<ObjectNumber, Revision> revisions;
std::uint64_t last_revision = 0;
std::size_t revisions_after_sweep = 0;

void note_change(std::uint64_t resource, const Var& /*nothing*/) {
    const std::scoped_lock lock(revisions_mutex);
    revisions[resource].number = ++last_revision;
}

void sweep_revisions() {
    if (revisions.size() < 2 * revisions_after_sweep + 64) return;
    std::erase_if(revisions, [](const auto& entry) { return api.object_get_instance_from_id(entry.first) == nullptr; });
    revisions_after_sweep = revisions.size();
}

}  // namespace

Var engine() {
    return Var::singleton("Engine");
}

Var rendering_server() {
    return Var::singleton("RenderingServer");
}

Var physics_server() {
    return Var::singleton("PhysicsServer3D");
}

Var scene_tree() {
    const Var loop = engine().call("get_main_loop");
    return loop.is("SceneTree") ? loop : Var();
}

bool in_editor() {
    return bool(engine().call("is_editor_hint"));
}

Var node_in_tree(ObjectNumber number) {
    const Var node = Var::find(number);
    return node && node.call("is_inside_tree") ? node : Var();
}

Mat4 global_transform(const Var& node) {
    return node.call("get_global_transform").as<Mat4>();
}

Vec3 steady_scale(const Vec3& scale) {
    constexpr int bits = 14;
    Vec3 steady;
    for (int axis = 0; axis < 3; ++axis) {
        int exponent = 0;
        const float fraction = std::frexp(scale[axis], &exponent);
        steady[axis] = std::ldexp(std::round(std::ldexp(fraction, bits)), exponent - bits);
    }
    return steady;
}

bool is_same_scale(const Vec3& a, const Vec3& b) {
    return glm::all(glm::lessThanEqual(glm::abs(a - b), 3e-4F * glm::abs(a)));
}

Var ancestor(Var node, std::string_view class_name) {
    while (node.is("Node3D") && !node.is(class_name)) node = node.call("get_parent");
    return node.is(class_name) ? node : Var();
}

Var load_resource(std::string_view path) {
    return Var::singleton("ResourceLoader").call("load", "res://addons/sunder/" + std::string(path));
}

std::uint64_t revision_of(const Var& resource) {
    if (!resource) return 0;
    const std::scoped_lock lock(revisions_mutex);
    sweep_revisions();
    Revision& revision = revisions[resource.number()];
    if (revision.number == 0) {
        revision = {++last_revision, Var::callable(note_change, resource.number())};
        resource.call("connect", "changed", revision.listener);
    }
    return revision.number;
}

void forget_revisions() {
    for (const auto& [number, revision] : std::exchange(revisions, {})) {
        if (const Var resource = Var::find(number)) resource.call("disconnect", "changed", revision.listener);
    }
}

}  // namespace sunder::godot
