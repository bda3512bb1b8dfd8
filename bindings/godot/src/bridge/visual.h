// One instance on Godot's rendering server, with the skeleton that moves its parts.
#pragma once

#include "bridge/meshes.h"
#include "engine/servers.h"

#include <memory>

namespace sunder::godot {

/// How a node wants its things drawn.
struct Appearance {
    /// With what a GeometryInstance3D says, and no materials.
    static Appearance of(const Var& node);
    std::uint64_t hash() const;

    std::vector<Var> materials;  ///< What Mesh::materials indexes. The last stands in for any that are past it.
    Var overlay;
    std::uint32_t layers = 1;
    int shadows = 1;
    float transparency = 0;
    bool visible = true;
};

class Visual {
public:
    Visual(Rid scenario, ObjectNumber node);

    void show(std::shared_ptr<const Surfaces> surfaces, const Appearance& appearance);
    void restyle(const Appearance& appearance);
    void place(const Mat4& transform) const { instance_.call("instance_set_transform", transform); }

    /// All bones must be set again after this.
    void set_bone_count(std::size_t count);
    /// A scale of zero hides what a bone moves.
    void set_bone(std::size_t bone, const Mat4& transform) const;
    std::size_t surface_count() const { return surfaces_ ? surfaces_->materials.size() : 0; }

private:
    // The instance is freed first.
    std::shared_ptr<const Surfaces> surfaces_;
    Appearance appearance_;
    Owned skeleton_;
    Owned instance_;
};

}  // namespace sunder::godot
