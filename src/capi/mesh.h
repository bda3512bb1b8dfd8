#pragma once

#include "capi/call.h"
#include "sunder/capi/mesh.h"
#include "sunder/mesh/colliders.h"
#include "sunder/mesh/conventions.h"
#include "sunder/mesh/material.h"

namespace sunder::capi {

SUNDER_HELD(Fragments, Fragments);

SUNDER_ENUM(SignedAxis::minus_z, SUNDER_AXIS_MINUS_Z);
SUNDER_ENUM(Winding::clockwise, SUNDER_WINDING_CLOCKWISE);

SUNDER_MIRROR(Conventions, axes, units_per_metre, winding, v_up);
SUNDER_MIRROR(Material, name, density, tension, compression, shear, friction, restitution, solidity);
SUNDER_MIRROR(Bond, a, b, area, center, normal, section);
SUNDER_MIRROR(ColliderDef, max_points, max_hulls, tolerance);

using ShortName = decltype(SunderMaterial::name);

void take(Frame& frame, const ShortName& c, std::string& name);
void give(Giver, const std::string& name, ShortName& c);
void take(Frame& frame, const SunderMesh* c, Mesh& mesh);
/// Null stays null.
void take(Frame& frame, const SunderMesh* c, std::shared_ptr<const Mesh>& shared);
void take(Frame& frame, const SunderShape& c, Shape& shape);
/// It points into the geometry.
SunderShape lent_shape(const Geometry& geometry, const Pose& pose);
inline void give(Giver, const Shape& shape, SunderShape& c) {
    c = lent_shape(shape.geometry, shape.pose);
}

enum class Way : std::uint8_t { to_host, from_host };

/// One that changes nothing, after a failure.
Conversion take_conversion(Frame& frame, const SunderConventions* host, Way way);

/// A sink for a mesh.
class Buffer {
public:
    explicit Buffer(SunderMeshBuffer* to) : target_(to) {}
    void check(Frame& frame);
    void put(Frame& frame, const Mesh& mesh) const;
    void put(Frame& frame, const Mesh* mesh) const { put(frame, *mesh); }

private:
    void write(const Mesh& mesh) const;

    SunderMeshBuffer* target_;
    SunderMeshBuffer full_{};
    Conversion conversion_;
};

}  // namespace sunder::capi
