// Turns plain geometry into Jolt's shapes.
#include "core/errors.h"
#include "physics/checks.h"
#include "physics/hull_shape.h"
#include "physics/shapes.h"
#include "physics/shared_hulls.h"
#include "physics/slots.h"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>

#include <algorithm>

namespace sunder {
namespace {

using JoltShape = JPH::RefConst<JPH::Shape>;

constexpr std::uint32_t hull_points = 255;

Result<JoltShape> create(const JPH::ShapeSettings& settings, std::string_view what) {
    const JPH::ShapeSettings::ShapeResult result = settings.Create();
    if (result.HasError()) return fail(ErrorCode::bad_mesh, what, " cannot be used: ", result.GetError().c_str());
    return JoltShape(result.Get().GetPtr());
}

Result<JoltShape> to_jolt_shape(const Sphere& sphere) {
    return JoltShape(new JPH::SphereShape(sphere.radius));
}

Result<JoltShape> to_jolt_shape(const Box& box) {
    return JoltShape(new JPH::BoxShape(jolt(0.5F * box.size), box_rounding(box)));
}

Result<JoltShape> to_jolt_shape(const Capsule& capsule) {
    if (capsule.length < 1e-6F) return to_jolt_shape(Sphere{capsule.radius});
    return JoltShape(new JPH::CapsuleShape(0.5F * capsule.length, capsule.radius));
}

Result<JoltShape> to_jolt_shape(const TriangleMesh& mesh) {
    JPH::MeshShapeSettings settings;
    settings.mTriangleVertices.reserve(mesh.positions.size());
    settings.mIndexedTriangles.reserve(mesh.triangles.size());
    for (const Vec3& p : mesh.positions) settings.mTriangleVertices.emplace_back(p.x, p.y, p.z);
    for (const Triangle& t : mesh.triangles) settings.mIndexedTriangles.emplace_back(t[0], t[1], t[2], 0);
    settings.Sanitize();
    return create(settings, "the triangle mesh");
}

/// Jolt's height fields are square, so the rest of the square is a hole.
Result<JoltShape> to_jolt_shape(const HeightField& field) {
    const std::size_t side = std::max({field.columns, field.rows, 4U});
    JPH::HeightFieldShapeSettings settings;
    settings.mSampleCount = static_cast<JPH::uint32>(side);
    settings.mScale = JPH::Vec3(field.spacing.x, 1, field.spacing.y);
    settings.mHeightSamples.resize(side * side, JPH::HeightFieldShapeConstants::cNoCollisionValue);
    for (std::size_t row = 0; row < field.rows; ++row) {
        std::copy_n(&field.heights[row * field.columns], field.columns, &settings.mHeightSamples[row * side]);
    }
    return create(settings, "the height field");
}

VolumeProperties volume_of(const JPH::Shape& shape) {
    if (shape.GetType() != JPH::EShapeType::Convex) return {};
    const JPH::MassProperties mass = shape.GetMassProperties();
    const double density = static_cast<const JPH::ConvexShape&>(shape).GetDensity();
    VolumeProperties properties{.volume = mass.mMass / density};
    for (int axis = 0; axis < 3; ++axis) properties.inertia[axis][axis] = mass.mInertia(axis, axis) / density;
    return properties;
}

bool is_solid(const VolumeProperties& properties) {
    return properties.volume > 1e-20 && is_finite(properties.center);
}

/// Replaces a hull that has no faces, or no inside, by the convex hull of its points.
Result<VolumeProperties> make_solid(Hull& hull) {
    if (!hull.faces.empty()) {
        const VolumeProperties properties = volume_properties(hull);
        if (is_solid(properties)) return properties;
    }
    Result<Hull> wrapped = convex_hull(hull.points, hull_points);
    SUNDER_TRY(wrapped);
    // Rounding can spoil the faces of a sliver, and a snapshot that held it could not be read.
    if (!check(Geometry(*wrapped))) return invalid("a hull is too thin for its length");
    hull = *std::move(wrapped);
    const VolumeProperties properties = volume_properties(hull);
    if (!is_solid(properties)) return invalid("a hull is too small to have a volume");
    return properties;
}

void set_hull(CookedShape::Data& data, std::shared_ptr<const Hull> hull, const VolumeProperties& properties,
              bool prepared) {
    const JPH::Ref<HullShape> shape = new HullShape(std::move(hull), properties);
    if (prepared) shape->prepare();
    data.shape = shape.GetPtr();
    data.properties = properties;
}

}  // namespace

float box_rounding(const Box& box) {
    return std::min(tuning.box_rounding, 0.1F * std::min({box.size.x, box.size.y, box.size.z}));
}

const Geometry& CookedShape::geometry() const {
    return data_->geometry ? *data_->geometry
                           : *data_->copy.get([&] { return std::make_unique<Geometry>(hull_of(*this)); });
}

const Hull& hull_of(const CookedShape& shape) {
    return static_cast<const HullShape&>(*shape.data().shape).hull();
}

Result<CookedShape> cook_shared(std::shared_ptr<const Hull> hull, bool seldom_touched) {
    SUNDER_TRY(check(*hull));
    SUNDER_TRY(keep_slots());
    const VolumeProperties properties = hull->faces.empty() ? VolumeProperties() : volume_properties(*hull);
    if (!is_solid(properties)) return cook_shape(*hull);
    const auto data = std::make_shared<CookedShape::Data>();
    set_hull(*data, std::move(hull), properties, !seldom_touched);
    return CookedShape(data);
}

Result<CookedShape> cook_shape(Geometry geometry) {
    SUNDER_TRY(check(geometry));
    SUNDER_TRY(keep_slots());
    const auto kept = std::make_shared<Geometry>(std::move(geometry));
    const auto made = std::make_shared<CookedShape::Data>();
    CookedShape::Data& data = *made;
    data.geometry = kept;
    const auto cook = [&]<class T>(T& form) -> Status {
        if constexpr (std::is_same_v<T, Hull>) {
            const Result<VolumeProperties> properties = make_solid(form);
            SUNDER_TRY(properties);
            set_hull(data, {kept, &form}, *properties, true);
        } else {
            const Result<JoltShape> shape = to_jolt_shape(form);
            SUNDER_TRY(shape);
            data.shape = *shape;
            data.properties = volume_of(*data.shape);
        }
        return {};
    };
    SUNDER_TRY(std::visit(cook, *kept));
    return CookedShape(made);
}

}  // namespace sunder
