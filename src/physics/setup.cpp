// Puts cooked shapes together.
#include "core/errors.h"
#include "mesh/point_inertia.h"
#include "physics/checks.h"
#include "physics/shapes.h"
#include "sunder/core/limits.h"

#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include <glm/matrix.hpp>

#include <algorithm>

namespace sunder {
namespace {

Status check_and_normalize(std::span<SetupShape> shapes, std::size_t material_count) {
    if (shapes.size() > limits::bodies) {
        return fail(ErrorCode::limit_exceeded, "a setup may have ", limits::bodies, " shapes at most");
    }
    for (SetupShape& shape : shapes) {
        if (!shape.shape) return invalid("a setup's shape is null: make it with cook_shape()");
        if (shape.mode > CollisionMode::both) return invalid("a shape's mode is not a CollisionMode");
        if (material_count != 0 && shape.material >= material_count) {
            return invalid("a shape names material ", shape.material, " of a setup that has ", material_count);
        }
        SUNDER_TRY(check_pose("a setup's shape", shape.pose));
        shape.pose = normalized(shape.pose);
    }
    return {};
}

void add_up_mass(BodySetup::Data& data) {
    double volume = 0;
    double mass = 0;
    DVec3 moment(0);
    DMat3 inertia(0);
    for (const SetupShape& shape : data.simple.shapes) {
        const VolumeProperties& own = shape.shape.data().properties;
        const double density = data.def.materials.empty() ? 1 : data.def.materials[shape.material].density;
        DVec3 center = own.center;
        DMat3 turned = own.inertia;
        if (shape.pose.rotation != no_rotation) {
            const DMat3 rotation(to_matrix(shape.pose.rotation));
            center = rotation * center;
            turned = rotation * turned * glm::transpose(rotation);
        }
        center += DVec3(shape.pose.position);
        volume += own.volume;
        mass += density * own.volume;
        moment += density * own.volume * center;
        inertia += density * (turned + own.volume * point_inertia(center));
        data.has_triangles = data.has_triangles || own.volume == 0;
        data.has_modes = data.has_modes || shape.mode < CollisionMode::simulation_only;
    }
    const DVec3 center = mass > 0 ? moment / mass : DVec3(0);
    data.volume = static_cast<float>(volume);
    data.mass = {static_cast<float>(mass), Vec3(center), Mat3(inertia - mass * point_inertia(center))};
}

template <class Source, class ToShape>
Result<BodySetup> cook_all(std::span<const Source> sources, ToShape to_shape) {
    BodySetupDef def;
    def.simple.reserve(sources.size());
    for (const Source& source : sources) {
        Shape shape = to_shape(source);
        Result<CookedShape> cooked = cook_shape(std::move(shape.geometry));
        SUNDER_TRY(cooked);
        def.simple.push_back({*std::move(cooked), shape.pose});
    }
    return make_setup(std::move(def));
}

}  // namespace

Aabb bounds_of(const JPH::Shape& shape) {
    JPH::AABox box = shape.GetLocalBounds();
    box.Translate(shape.GetCenterOfMass());
    return plain(box);
}

JPH::TransformedShape leaf_of(const JPH::Shape& shape, JPH::SubShapeID id) {
    // Jolt unwraps one layer at a time.
    JPH::TransformedShape part(JPH::RVec3::sZero(), JPH::Quat::sIdentity(), &shape, {});
    while (part.mShape->GetType() == JPH::EShapeType::Compound ||
           part.mShape->GetType() == JPH::EShapeType::Decorated) {
        part = part.GetSubShapeTransformedShape(JPH::SubShapeID(id), id);
    }
    return part;
}

Result<SetupForm> make_form(std::span<const SetupShape> shapes) {
    if (shapes.size() == 1) {
        const Pose& pose = shapes[0].pose;
        const JPH::Shape* shape = shapes[0].shape.data().shape;
        if (pose != Pose{}) shape = new JPH::RotatedTranslatedShape(jolt(pose.position), jolt(pose.rotation), shape);
        return SetupForm{shapes, shape};
    }
    JPH::StaticCompoundShapeSettings settings;
    settings.mSubShapes.reserve(shapes.size());
    for (const SetupShape& shape : shapes) {
        settings.AddShape(jolt(shape.pose.position), jolt(shape.pose.rotation), shape.shape.data().shape.GetPtr());
    }
    const JPH::ShapeSettings::ShapeResult result = settings.Create();
    if (result.HasError()) return invalid("the shapes cannot be put together: ", result.GetError().c_str());
    return SetupForm{shapes, result.Get().GetPtr(), static_cast<JPH::CompoundShape*>(result.Get().GetPtr())};
}

JPH::RefConst<JPH::Shape> centered(const JPH::Shape& shape, const Vec3& center) {
    const JPH::Vec3 offset = jolt(center) - shape.GetCenterOfMass();
    if (offset.LengthSq() <= 1e-11F * shape.GetLocalBounds().GetSize().LengthSq()) return &shape;
    return new JPH::OffsetCenterOfMassShape(&shape, offset);
}

const BodySetupDef& BodySetup::def() const {
    return data_->def;
}

Aabb BodySetup::bounds() const {
    Aabb box = bounds_of(*data_->simple.root);
    box.include(bounds_of(*data_->complex.root));
    return box;
}

float BodySetup::volume() const {
    return data_->volume;
}

Result<BodySetup> make_setup(BodySetupDef def) {
    if (def.simple.empty() && def.complex.empty()) return invalid("a setup needs at least one shape");
    for (const Material& material : def.materials) SUNDER_TRY(validate(material));
    SUNDER_TRY(check_and_normalize(def.simple, def.materials.size()));
    SUNDER_TRY(check_and_normalize(def.complex, def.materials.size()));

    const auto data = std::make_shared<BodySetup::Data>();
    data->def = std::move(def);
    const bool two_forms = !data->def.simple.empty() && !data->def.complex.empty();
    const Result<SetupForm> simple = make_form(data->def.simple.empty() ? data->def.complex : data->def.simple);
    SUNDER_TRY(simple);
    data->simple = *simple;
    add_up_mass(*data);
    if (!data->def.materials.empty()) data->simple.root = centered(*simple->root, data->mass.center);
    data->complex = data->simple;
    if (two_forms) {
        const Result<SetupForm> complex = make_form(data->def.complex);
        SUNDER_TRY(complex);
        data->complex = *complex;
        // A turned body's bounds are only sure to hold its simple shapes, so allow for the whole diagonal.
        data->overhang = glm::length(BodySetup(data).bounds().size());
    }
    return BodySetup(data);
}

Result<BodySetup> make_setup(Geometry geometry) {
    Result<CookedShape> cooked = cook_shape(std::move(geometry));
    SUNDER_TRY(cooked);
    BodySetupDef def;
    def.simple.push_back({*std::move(cooked)});
    return make_setup(std::move(def));
}

Result<BodySetup> make_setup(std::span<const Shape> shapes) {
    return cook_all(shapes, [](const Shape& shape) { return shape; });
}

Result<BodySetup> make_setup(std::span<const Hull> hulls) {
    return cook_all(hulls, [](const Hull& hull) { return Shape{hull}; });
}

}  // namespace sunder
