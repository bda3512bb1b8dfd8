// The mesh of a cable: rings of vertices round its points.
#pragma once

#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/mesh/mesh.h"

#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

struct TubeDef {
    float width = 0.02F;          ///< Metres across, at the start.
    float taper = 1;              ///< The width at the end, as a share of that.
    std::uint32_t sides = 8;      ///< From 3 to 256.
    std::uint32_t smoothing = 0;  ///< Rings on a spline between one point and the next, up to 16.
    float tiling = 1;             ///< Repeats of the material in a metre.
    bool caps = true;
    Vec4 color{1};  ///< Linear RGBA.
};

Status validate(const TubeDef& def);

struct TubeVertex {
    Vec3 position{0};
    Vec3 normal{0};
    Vec4 tangent{0};  ///< Along U. `w` is the sign of the bitangent, as in glTF.
    Vec2 uv{0};       ///< U runs along the cable and V, from zero to one, round it.
    Vec4 color{1};
};

/// Gives each point a rotation that takes +Y along the cable, with the least twist from one to the next. `frames` has
/// an entry for each point. Its first is where the last call left it, so that the cable does not spin over time either.
void carry_frames(std::span<const Vec3> points, std::span<Quat> frames);

/// Vertices come ring by ring, `sides + 1` in each so that the seam has its own UVs. Caps follow the last ring.
class CableTube {
public:
    static Result<CableTube> create(const TubeDef& def, std::uint32_t point_count);

    const TubeDef& def() const { return def_; }
    std::uint32_t point_count() const { return point_count_; }
    std::uint32_t ring_count() const;
    std::uint32_t vertex_count() const;
    /// They never change.
    const std::vector<Triangle>& triangles() const { return triangles_; }

    /// Fills the first vertex_count() vertices, and allocates nothing. `distances` are those of the cable; with none,
    /// U is measured along the points.
    Status write(std::span<const Vec3> points, std::span<const float> distances, std::span<TubeVertex> vertices);
    /// The same, as a new mesh.
    Result<Mesh> mesh(std::span<const Vec3> points, std::span<const float> distances = {});

    /// The points that move each vertex, for a skin whose joints are the points.
    std::vector<BoneWeights> skin() const;

private:
    CableTube(const TubeDef& def, std::uint32_t point_count);

    TubeDef def_;
    std::uint32_t point_count_ = 0;
    std::vector<Triangle> triangles_;
    std::vector<Vec2> circle_;
    Quat start_frame_ = no_rotation;
};

}  // namespace sunder
