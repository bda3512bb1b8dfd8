// What is inside a cooked shape and a setup.
#pragma once

#include "core/lazy.h"
#include "physics/jolt_types.h"
#include "sunder/mesh/mass.h"
#include "sunder/physics/body.h"
#include "sunder/physics/setup.h"

#include <Jolt/Physics/Collision/Shape/CompoundShape.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

#include <memory>
#include <span>

namespace sunder {

struct CookedShape::Data {
    std::shared_ptr<const Geometry> geometry;  ///< Null for a shared hull,
    Lazy<Geometry> copy;                       ///< which has this once it is asked for.
    JPH::RefConst<JPH::Shape> shape;
    VolumeProperties properties;  ///< All zero for a mesh or a height field.
};

/// The simple or the complex form of a setup.
struct SetupForm {
    std::span<const SetupShape> shapes;
    JPH::RefConst<JPH::Shape> root;
    JPH::Ref<JPH::CompoundShape> compound;  ///< Under the root. Null if there is one shape.

    /// Which of `shapes` an id of Jolt's lies in.
    std::uint32_t index_of(const JPH::SubShapeID& id) const {
        JPH::SubShapeID rest;
        return compound != nullptr ? compound->GetSubShapeIndexFromID(id, rest) : 0;
    }
};

struct BodySetup::Data : std::enable_shared_from_this<BodySetup::Data> {
    BodySetupDef def;
    SetupForm simple;
    SetupForm complex;  ///< The same as `simple` if the setup has one form.
    BodyMass mass;      ///< With the densities of `def.materials`, or a density of one if there are none.
    float volume = 0;
    float overhang = 0;          ///< No part of the complex form is further than this from the simple one's bounds.
    bool has_triangles = false;  ///< In the simple form, which then cannot be dynamic.
    bool has_modes = false;      ///< Some shape of the simple form does not simulate.
};

/// The edges of a box are rounded by this much, for the reason that HullShape gives.
float box_rounding(const Box& box);

/// About the shape's own origin, where Jolt's bounds are about its centre of mass.
Aabb bounds_of(const JPH::Shape& shape);

/// The convex part or mesh of `shape` that `id` names, placed about the centre of mass of `shape`.
JPH::TransformedShape leaf_of(const JPH::Shape& shape, JPH::SubShapeID id);

/// Builds Jolt's tree over valid shapes.
Result<SetupForm> make_form(std::span<const SetupShape> shapes);

/// `shape`, with its centre of mass at `center`.
JPH::RefConst<JPH::Shape> centered(const JPH::Shape& shape, const Vec3& center);

}  // namespace sunder
