// Builds a binary glTF 2.0 file. Everything is encoded as it is added, so the caller need not keep it.
#pragma once

#include "io/json.h"
#include "sunder/core/id.h"
#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/mesh/mesh.h"
#include "sunder/mesh/render_material.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sunder {

struct GlbNode {
    std::string name;
    std::uint32_t parent = no_index;
    DVec3 translation{0};
    Quat rotation = no_rotation;
    Vec3 scale{1};
    std::uint32_t mesh = no_index;
    std::uint32_t skin = no_index;
    Json extras;
    Json extensions;  ///< Name each in use_extension() too.
};

enum class Interpolation : std::uint8_t { linear, step };

/// Each `add` returns the index by which later calls name the thing.
class GlbWriter {
public:
    GlbWriter();
    ~GlbWriter();

    /// A primitive for each material that the mesh uses; `no_index` for an empty mesh. A palette is known by its
    /// address, so it must outlive the writer. `weights` is empty, or has an entry for each vertex.
    std::uint32_t add_mesh(std::string_view name, const Mesh& mesh, const Palette* palette,
                           std::span<const BoneWeights> weights = {});

    std::uint32_t add_node(const GlbNode& node);

    /// The joints are nodes under one common root.
    std::uint32_t add_skin(std::span<const std::uint32_t> joints, std::span<const Mat4> inverse_binds);

    /// Tracks of the file's one animation: a value for each of `times`, which are seconds and rise.
    void add_translations(std::uint32_t node, std::span<const float> times, std::span<const Vec3> values,
                          Interpolation interpolation = Interpolation::linear);
    void add_rotations(std::uint32_t node, std::span<const float> times, std::span<const Quat> values,
                       Interpolation interpolation = Interpolation::linear);
    void add_scales(std::uint32_t node, std::span<const float> times, std::span<const Vec3> values,
                    Interpolation interpolation);

    /// Lists an extension as used, but not required. `content`, unless it is null, goes at the top level.
    void use_extension(std::string_view name, Json content = {});

    /// The file. The writer is spent.
    Result<std::vector<std::byte>> finish();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace sunder
