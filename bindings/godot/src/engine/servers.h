// Godot's singletons, the things that its servers own, and the few questions that the add-on asks of its scene tree.
#pragma once

#include "engine/var.h"

#include <optional>

namespace sunder::godot {

Var engine();
Var rendering_server();
Var physics_server();
/// Nil before the game's tree is made, and after it is gone.
Var scene_tree();
bool in_editor();

/// Something that a server has made, and frees with this.
class Owned {
public:
    Owned() = default;
    Owned(Var server, std::string_view maker) : server_(std::move(server)), rid_(server_.call(maker).as<Rid>()) {}
    Owned(Owned&& other) noexcept { *this = std::move(other); }
    Owned& operator=(Owned&& other) noexcept {
        std::swap(server_, other.server_);
        std::swap(rid_, other.rid_);
        return *this;
    }
    ~Owned() {
        if (rid_ != Rid::none) call("free_rid");
    }

    Rid rid() const { return rid_; }
    /// A method of the server that takes this as its first argument.
    template <class... Arguments>
    Var call(std::string_view method, const Arguments&... arguments) const {
        return server_.call(method, rid_, arguments...);
    }

private:
    Var server_;
    Rid rid_ = Rid::none;
};

/// A node that is in the tree. Nil if it is not, or is freed.
Var node_in_tree(ObjectNumber number);
Mat4 global_transform(const Var& node);
/// Without the rounding that turning a node leaves in its scale.
Vec3 steady_scale(const Vec3& scale);
/// Whether they differ by no more than that.
bool is_same_scale(const Vec3& a, const Vec3& b);
/// The nearest Node3D of a class, going up from `node` itself.
Var ancestor(Var node, std::string_view class_name);
/// A file of the add-on, such as "shaders/dust.gdshader".
Var load_resource(std::string_view path);

/// A number that is the same for as long as a resource is, and that no other resource has had. Zero for nil.
std::uint64_t revision_of(const Var& resource);
void forget_revisions();

}  // namespace sunder::godot
