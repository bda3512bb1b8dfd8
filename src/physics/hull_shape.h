// A convex shape for Jolt, made from faces that are already known. Jolt's own hull searches for them, which takes
// tens of microseconds and fails on slivers.
#pragma once

#include "core/lazy.h"
#include "physics/jolt_types.h"
#include "sunder/mesh/mass.h"
#include "sunder/mesh/shape.h"

#include <Jolt/Physics/Collision/Shape/ConvexShape.h>

#include <memory>
#include <span>

namespace sunder {

/// Works, like every shape of Jolt's, in a space whose origin is its centre of mass.
class HullShape final : public JPH::ConvexShape {
public:
    /// Four points, an axis to a vector.
    struct PointBlock {
        JPH::Vec4 x, y, z;
    };

    /// About the centre of mass.
    struct Box {
        JPH::Quat rotation = JPH::Quat::sIdentity();
        JPH::Vec3 half = JPH::Vec3::sZero();
    };

    /// For Jolt to restore.
    HullShape();
    /// `hull` is valid, with faces and a volume.
    HullShape(std::shared_ptr<const Hull> hull, const VolumeProperties& properties);

    /// Does now what its first contact would have to.
    void prepare() const { blocks(); }

    /// In the space that it was given in.
    const Hull& hull() const { return *hull_; }
    JPH::Vec3 point(std::size_t index) const { return jolt(hull_->points[index] - center_); }

    /// It has the hull's volume, and the proportions of its inertia.
    const Box& box() const { return box_; }

    JPH::Vec3 GetCenterOfMass() const override { return jolt(center_); }
    JPH::AABox GetLocalBounds() const override { return bounds_; }
    JPH::AABox GetWorldSpaceBounds(JPH::Mat44Arg transform, JPH::Vec3Arg scale) const override;
    using Shape::GetWorldSpaceBounds;
    float GetInnerRadius() const override { return inner_radius_; }
    float GetVolume() const override { return volume_; }
    JPH::MassProperties GetMassProperties() const override;
    Stats GetStats() const override { return {sizeof(*this) + sizeof(PointBlock) * 2 * block_count_, 0}; }

    const Support* GetSupportFunction(ESupportMode mode, SupportBuffer& buffer, JPH::Vec3Arg scale) const override;
    void GetSupportingFace(const JPH::SubShapeID& id, JPH::Vec3Arg direction, JPH::Vec3Arg scale,
                           JPH::Mat44Arg transform, SupportingFace& vertices) const override;
    JPH::Vec3 GetSurfaceNormal(const JPH::SubShapeID& id, JPH::Vec3Arg position) const override;

    bool CastRay(const JPH::RayCast& ray, const JPH::SubShapeIDCreator& id, JPH::RayCastResult& hit) const override;
    using ConvexShape::CastRay;
    void CollideSoftBodyVertices(JPH::Mat44Arg transform, JPH::Vec3Arg scale,
                                 const JPH::CollideSoftBodyVertexIterator& vertices, JPH::uint count,
                                 int shape_index) const override;
    void GetSubmergedVolume(JPH::Mat44Arg transform, JPH::Vec3Arg scale, const JPH::Plane& surface, float& total,
                            float& submerged,
                            JPH::Vec3& center JPH_IF_DEBUG_RENDERER(, JPH::RVec3Arg base_offset)) const override;
#ifdef JPH_DEBUG_RENDERER
    void Draw(JPH::DebugRenderer* renderer, JPH::RMat44Arg transform, JPH::Vec3Arg scale, JPH::ColorArg color,
              bool material_colors, bool wireframe) const override;
#endif

    void SaveBinaryState(JPH::StreamOut& stream) const override;

private:
    using Blocks = PointBlock[];  // NOLINT(*-avoid-c-arrays): their count is kept in the shape.

    void RestoreBinaryState(JPH::StreamIn& stream) override;
    void build(std::shared_ptr<const Hull> hull, const VolumeProperties& properties);
    std::unique_ptr<Blocks> make_blocks() const;
    const PointBlock* blocks() const {
        return blocks_.get([this] { return make_blocks(); });
    }
    float rounding() const { return blocks()->x.GetX(); }
    std::span<const PointBlock> surface() const { return {blocks() + 1 + block_count_, block_count_}; }
    std::span<const PointBlock> core() const { return {blocks() + 1, block_count_}; }
    JPH::Vec3 corner(const HullFace& face, std::size_t index) const;
    /// Of the faces that hold the foremost corner, the one that looks most squarely against `direction`. Contacts are
    /// made from one face, so without that corner a hull would come to rest with it sunk in the floor.
    const HullFace& face_against(JPH::Vec3Arg direction, JPH::Vec3Arg scale) const;
    /// The face that `position` is furthest outside of, or least inside.
    const HullFace& outermost_face(const Vec3& position) const;

    std::shared_ptr<const Hull> hull_;
    /// One that holds the rounding, then the points of the core, and then those of the hull. The core is the hull with
    /// its faces moved in by the rounding. While cores stay apart, Jolt finds a contact with GJK alone and is spared
    /// EPA, which costs several times as much.
    Lazy<Blocks> blocks_;
    std::uint32_t block_count_ = 0;  ///< For each of the two.
    JPH::AABox bounds_;
    Box box_;
    Vec3 center_{0};
    Mat3 inertia_{0};  ///< At a density of one.
    float volume_ = 0;
    float inner_radius_ = infinity;
};

}  // namespace sunder
