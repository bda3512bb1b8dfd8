// The meshes that make up a destructible, and their fracture.
#pragma once

#include "nodes/resources.h"
#include "sunder/fracture/presets.h"

namespace sunder::godot {

struct FractureDef {
    const Substance& substance;
    const CrackPattern* pattern = nullptr;  ///< If left out, like the four below, that of the preset or the usual one.
    std::optional<int> pieces;
    std::optional<Split> split;
    std::optional<float> hollow;
    std::optional<float> floors;
    std::optional<Preset> preset;
    std::vector<const Rule*> rules;
    float thickness = 0;
    bool precut = false;  ///< Each mesh is one piece.
    Vec3 scale{1};

    void add_recipe(Hasher& recipe) const;
};

/// As revision_of(), for a Mesh.
std::uint64_t current_revision(const Var& mesh);
Status check_scale(const Vec3& scale);

/// A node's own mesh and the visible meshes and CSG trees under it, as they were when it was made. With none, a cube.
class Model {
public:
    Model() = default;
    explicit Model(const Var& node);

    /// Whether there are nodes that draw it.
    bool has_nodes() const { return !sources_.empty(); }
    /// Has those nodes draw, or not, without changing any property of theirs.
    void show_nodes(bool shown) const;
    /// For each surface of each mesh, as its node draws it now.
    std::vector<Var> materials() const;

    /// It changes when a mesh or its place does, and is quick.
    std::uint64_t revision() const;
    /// The same in every run, for the same triangles and settings.
    std::uint64_t hash(const FractureDef& def) const;
    /// The material of a triangle indexes materials().
    Mesh whole(const Vec3& scale) const;
    /// Models of the same hash share one. Its cut faces have the material after the last of materials(), and those of
    /// each rule follow.
    Result<AssetPtr> fracture(const FractureDef& def, Executor* executor) const;
    /// Says why fracture() would fail for want of a solid, sooner than that could.
    Status check_solid(const FractureDef& def) const;

private:
    struct Source {
        ObjectNumber node = 0;
        Var mesh;
        Mat4 transform{1};
        int surfaces = 0;
    };

    void collect(const Var& node, const Mat4& transform);
    /// Calls `visit(rule, surface)` with the numbers of each rule and each of materials() that it fits.
    template <class Visit>
    void for_each_fit(const FractureDef& def, Visit visit) const;
    Status make_defs(const FractureDef& def, const Aabb& box, PatternDef& pattern, AssetDef& asset) const;
    std::vector<Mesh> parts(const Vec3& scale) const;

    ObjectNumber root_ = 0;
    std::vector<Source> sources_;
};

}  // namespace sunder::godot
