// Rays, sweeps and overlaps: what they ask, and what they find.
#pragma once

#include "sunder/core/math.h"
#include "sunder/mesh/material.h"
#include "sunder/mesh/shape.h"
#include "sunder/physics/body.h"
#include "sunder/physics/channels.h"

#include <array>
#include <cstdint>
#include <span>

namespace sunder {

/// One shape of one body.
struct BodyShape {
    BodyId body;
    BodyTag tag;                         ///< Its `part` is the shape's own, if the shape has one.
    std::uint32_t shape = 0;             ///< Its place in the setup's form.
    const Material* material = nullptr;  ///< Lives as long as the Physics.
};

struct QueryFilter {
    Channel channel = Channel::visibility;   ///< Bodies are found by their response to it.
    Response at_least = Response::block;     ///< With `overlap`, those that only overlap the channel are found too.
    ChannelMask on_channels = all_channels;  ///< Bodies that are on other channels are passed over.
    bool complex = false;                    ///< Use each setup's complex form, and each character's skin.
    bool simulated = false;                  ///< Find the shapes that simulate, in place of those that answer queries.
    std::span<const BodyId> ignored;
    std::uint64_t ignored_owner = 0;  ///< Bodies with this BodyTag::owner, other than zero, are passed over.
    /// Find a world's cables too. Such a hit has no body: its tag's owner is the cable, and its part the strand.
    bool cables = false;
};

struct Ray {
    Vec3 from{0};
    Vec3 direction{0, 0, -1};  ///< Of any length but zero.
    float distance = 1000;
};

/// A sphere, box, capsule or hull that moves in a straight line without turning.
struct Sweep {
    Shape shape;
    Vec3 displacement{0};
};

struct Hit : BodyShape {
    Vec3 point{0};       ///< On the body that was hit.
    Vec3 normal{0};      ///< Out of that body.
    float distance = 0;  ///< Travelled by a ray or sweep; from the point, for closest_point().
    float depth = 0;     ///< How far the shape is sunk in: for an overlap, or a sweep that starts in one.
    Response response = Response::block;
};

/// A sphere, box, capsule or hull near a place, for a solver of the caller's own.
struct NearbyShape : BodyShape {
    const Geometry* geometry = nullptr;  ///< Valid until the body is removed or its setup or scale changes.
    Pose pose;                           ///< In world space. The body's scale is already in the geometry.
};

/// A triangle of a mesh or height field, in world space.
struct NearbyTriangle : BodyShape {
    std::array<Vec3, 3> corners{};
};

}  // namespace sunder
