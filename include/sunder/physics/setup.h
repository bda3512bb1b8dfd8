// Shared, immutable collision data. Everything here needs no world and may be called from any thread.
#pragma once

#include "sunder/core/id.h"
#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/mesh/colliders.h"
#include "sunder/mesh/material.h"
#include "sunder/mesh/mesh.h"
#include "sunder/mesh/shape.h"
#include "sunder/physics/channels.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace sunder {

/// One geometry, made ready for collision. Copies share it, so cook once and use it in any number of setups.
class CookedShape {
public:
    struct Data;

    CookedShape() = default;
    explicit CookedShape(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

    explicit operator bool() const { return data_ != nullptr; }
    bool operator==(const CookedShape&) const = default;

    /// These need a shape that is not null.
    const Geometry& geometry() const;
    const Data& data() const { return *data_; }

private:
    std::shared_ptr<const Data> data_;
};

/// A hull that has its faces takes about a microsecond. One with points alone gets its convex hull first.
Result<CookedShape> cook_shape(Geometry geometry);

/// A cooked shape, placed in a setup.
struct SetupShape {
    CookedShape shape;
    Pose pose;
    std::uint32_t part = no_index;  ///< The piece or bone that hits name. By default, the body's own.
    std::uint16_t material = 0;     ///< Into BodySetupDef::materials, if that has any.
    CollisionMode mode = CollisionMode::both;
};

struct BodySetupDef {
    std::vector<SetupShape> simple;   ///< What is simulated, and what queries use by default.
    std::vector<SetupShape> complex;  ///< For queries that ask for it. Either form stands in for an empty other.
    std::vector<Material> materials;  ///< With none, every shape is of the body's material.
};

/// The collision of any number of bodies. Copies share it.
class BodySetup {
public:
    struct Data;

    BodySetup() = default;
    explicit BodySetup(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

    explicit operator bool() const { return data_ != nullptr; }
    bool operator==(const BodySetup&) const = default;

    /// These need a setup that is not null.
    const BodySetupDef& def() const;
    Aabb bounds() const;
    float volume() const;  ///< Of the simple form. Meshes and height fields have none.
    const Data& data() const { return *data_; }

private:
    std::shared_ptr<const Data> data_;
};

/// Only a tree over the shapes is built, so a setup of thousands of cooked shapes is cheap to make again.
Result<BodySetup> make_setup(BodySetupDef def);

/// Each cooks its shapes, and makes them the simple form.
Result<BodySetup> make_setup(Geometry geometry);
Result<BodySetup> make_setup(std::span<const Shape> shapes);
Result<BodySetup> make_setup(std::span<const Hull> hulls);

enum class SetupFit : std::uint8_t { box, sphere, capsule, hull, hulls, triangles };

struct SetupFitDef {
    SetupFit fit = SetupFit::hulls;
    ColliderDef colliders;       ///< For `hull` and `hulls`.
    bool keep_triangles = true;  ///< The mesh itself becomes the complex form.
};

/// A setup whose simple form encloses `mesh`.
Result<BodySetup> fit_setup(const Mesh& mesh, const SetupFitDef& def = {});

/// A setup as versioned, checksummed bytes, to fit it ahead of time; and back.
std::vector<std::byte> save_setup(const BodySetup& setup);
Result<BodySetup> load_setup(std::span<const std::byte> bytes);

}  // namespace sunder
