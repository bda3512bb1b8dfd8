#include "physics/hull_shape.h"

#include "core/portable_math.h"
#include "physics/slots.h"

#include <Jolt/Core/StreamIn.h>
#include <Jolt/Core/StreamOut.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideSoftBodyVertexIterator.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/PolyhedronSubmergedVolumeCalculator.h>
#include <Jolt/Physics/Collision/Shape/ScaleHelpers.h>
#ifdef JPH_DEBUG_RENDERER
#include <Jolt/Renderer/DebugRenderer.h>
#endif

#include <glm/matrix.hpp>

#include <algorithm>
#include <array>

namespace sunder {
namespace {

using PointBlock = HullShape::PointBlock;

/// Hulls with more points are not rounded, so that every scratch list fits on the stack.
constexpr std::size_t most_points = 256;

class HullSupport final : public JPH::ConvexShape::Support {
public:
    HullSupport(std::span<const PointBlock> blocks, JPH::Vec3Arg scale, float radius)
        : scale_(scale), blocks_(blocks), radius_(radius) {}

    JPH::Vec3 GetSupport(JPH::Vec3Arg direction) const override {
        const JPH::Vec3 scaled = direction * scale_;
        const JPH::Vec4 x = scaled.SplatX();
        const JPH::Vec4 y = scaled.SplatY();
        const JPH::Vec4 z = scaled.SplatZ();
        PointBlock best = blocks_[0];
        JPH::Vec4 furthest = best.x * x + best.y * y + best.z * z;
        for (const PointBlock& block : blocks_.subspan(1)) {
            const JPH::Vec4 reach = block.x * x + block.y * y + block.z * z;
            const JPH::UVec4 further = JPH::Vec4::sGreater(reach, furthest);
            furthest = JPH::Vec4::sMax(reach, furthest);
            best = {JPH::Vec4::sSelect(best.x, block.x, further), JPH::Vec4::sSelect(best.y, block.y, further),
                    JPH::Vec4::sSelect(best.z, block.z, further)};
        }
        const int winners = JPH::Vec4::sEquals(furthest, JPH::Vec4::sReplicate(furthest.ReduceMax())).GetTrues();
        const JPH::uint lane = JPH::CountTrailingZeros(static_cast<JPH::uint32>(winners | 8));
        return JPH::Vec3(best.x[lane], best.y[lane], best.z[lane]) * scale_;
    }

    float GetConvexRadius() const override { return radius_; }

private:
    JPH::Vec3 scale_;
    std::span<const PointBlock> blocks_;
    float radius_;
};

/// How each point moves when every face moves in by one, by least squares where more than three faces meet. Returns
/// the furthest that the rounded surface then strays from the true one.
float find_insets(const Hull& hull, std::span<Vec3> insets) {
    struct Sums {
        DMat3 squares;
        DVec3 normals;
    };
    std::array<Sums, most_points> sums;  // NOLINT(*-member-init): only the first few are used.
    std::fill_n(sums.begin(), insets.size(), Sums{DMat3(1e-7), DVec3(0)});
    for (const HullFace& face : hull.faces) {
        const DVec3 normal(face.normal);
        const DMat3 square(normal * normal.x, normal * normal.y, normal * normal.z);
        for (const std::uint16_t point : std::span(hull.corners).subspan(face.first, face.count)) {
            sums[point].squares += square;
            sums[point].normals += normal;
        }
    }
    float longest = 1;
    for (std::size_t i = 0; i < insets.size(); ++i) {
        insets[i] = Vec3(glm::inverse(sums[i].squares) * sums[i].normals);
        longest = std::max(longest, length_squared(insets[i]));
    }
    float misfit = 0;
    for (const HullFace& face : hull.faces) {
        for (const std::uint16_t point : std::span(hull.corners).subspan(face.first, face.count)) {
            misfit = std::max(misfit, std::abs(glm::dot(face.normal, insets[point]) - 1));
        }
    }
    // A face that tilts does more harm than a corner that is blunted.
    return std::max(std::sqrt(longest) - 1, 8 * misfit);
}

/// Jolt takes a face's plane from its first three corners, which is far out if they are nearly in line.
void start_at_widest_corner(JPH::Shape::SupportingFace& corners) {
    const auto count = corners.size();
    std::pair<float, JPH::uint> widest{0, 0};
    for (JPH::uint i = 0; i < count; ++i) {
        const JPH::Vec3 area = (corners[(i + 1) % count] - corners[i]).Cross(corners[(i + 2) % count] - corners[i]);
        widest = std::max(widest, {area.LengthSq(), i});
    }
    std::rotate(corners.begin(), corners.begin() + widest.second, corners.end());
}

HullShape::Box box_like(const Mat3& inertia, float volume) {
    JPH::Mat44 axes = JPH::Mat44::sIdentity();
    JPH::Vec3 moments = JPH::Vec3::sZero();
    const float trace = inertia[0][0] + inertia[1][1] + inertia[2][2];
    if (trace > 0) JPH::MassProperties{1, jolt(inertia / trace)}.DecomposePrincipalMomentsOfInertia(axes, moments);
    const JPH::Vec3 half = JPH::Vec3::sMax(JPH::Vec3::sReplicate(0.5F) - moments, JPH::Vec3::sReplicate(1e-6F)).Sqrt();
    const double scale = portable::cbrt(volume / (8.0 * half.GetX() * half.GetY() * half.GetZ()));
    return {axes.GetQuaternion().Normalized(), static_cast<float>(scale) * half};
}

/// Spare lanes repeat the last point.
template <class PointAt>
void fill_blocks(PointBlock* blocks, std::size_t count, PointAt point_at) {
    for (std::size_t first = 0; first < count; first += 4) {
        std::array<Vec3, 4> p{};
        for (std::size_t lane = 0; lane < 4; ++lane) p[lane] = point_at(std::min(first + lane, count - 1));
        blocks[first / 4] = {
            {p[0].x, p[1].x, p[2].x, p[3].x}, {p[0].y, p[1].y, p[2].y, p[3].y}, {p[0].z, p[1].z, p[2].z, p[3].z}};
    }
}

}  // namespace

HullShape::HullShape() : ConvexShape(hull_slot()) {
    SetUserData(sunder_mark);
}

HullShape::HullShape(std::shared_ptr<const Hull> hull, const VolumeProperties& properties) : HullShape() {
    build(std::move(hull), properties);
}

void HullShape::SaveBinaryState(JPH::StreamOut& stream) const {
    ConvexShape::SaveBinaryState(stream);
    const auto write = [&](const auto& values) {
        stream.Write(static_cast<std::uint32_t>(values.size()));
        stream.WriteBytes(values.data(), std::span(values).size_bytes());
    };
    write(hull_->points);
    write(hull_->faces);
    write(hull_->corners);
}

void HullShape::RestoreBinaryState(JPH::StreamIn& stream) {
    ConvexShape::RestoreBinaryState(stream);
    const auto read = [&](auto& values) {
        std::uint32_t count = 0;
        stream.Read(count);
        values.resize(std::min<std::uint32_t>(count, UINT16_MAX + 1));
        stream.ReadBytes(values.data(), std::span(values).size_bytes());
    };
    Hull hull;
    read(hull.points);
    read(hull.faces);
    read(hull.corners);
    // Jolt looks at the stream next, and reports one that has ended or failed.
    if (stream.IsEOF() || stream.IsFailed()) return;
    const VolumeProperties properties = volume_properties(hull);
    build(std::make_shared<Hull>(std::move(hull)), properties);
}

void HullShape::build(std::shared_ptr<const Hull> hull, const VolumeProperties& properties) {
    hull_ = std::move(hull);
    center_ = properties.center;
    inertia_ = properties.inertia;
    volume_ = static_cast<float>(properties.volume);
    box_ = box_like(inertia_, volume_);
    block_count_ = static_cast<std::uint32_t>((hull_->points.size() + 3) / 4);
    for (const HullFace& face : hull_->faces) {
        inner_radius_ = std::min(inner_radius_, face.offset - glm::dot(face.normal, center_));
    }
    inner_radius_ = std::max(inner_radius_, 1e-6F);
    for (std::size_t i = 0; i < hull_->points.size(); ++i) bounds_.Encapsulate(point(i));
}

std::unique_ptr<HullShape::Blocks> HullShape::make_blocks() const {
    auto made = std::make_unique<Blocks>(1 + std::size_t{2} * block_count_);
    const std::size_t count = hull_->points.size();
    const auto surface_point = [&](std::size_t i) { return hull_->points[i] - center_; };
    fill_blocks(&made[1 + block_count_], count, surface_point);
    made[0].x = JPH::Vec4::sZero();
    if (count > most_points) {
        fill_blocks(&made[1], count, surface_point);
        return made;
    }
    std::array<Vec3, most_points> insets;  // NOLINT(*-member-init): find_insets() fills what is used.
    const float stray = find_insets(*hull_, std::span(insets).first(count));
    const float allowed_stray = std::min(0.01F * bounds_.GetSize().Length(), 0.01F);
    const float radius = std::min({tuning.hull_rounding, 0.4F * inner_radius_, allowed_stray / std::max(stray, 0.1F)});
    made[0].x = JPH::Vec4::sReplicate(radius);
    fill_blocks(&made[1], count, [&](std::size_t i) { return surface_point(i) - radius * insets[i]; });
    return made;
}

JPH::Vec3 HullShape::corner(const HullFace& face, std::size_t index) const {
    return point(hull_->corners[face.first + index]);
}

const HullFace& HullShape::outermost_face(const Vec3& position) const {
    const Vec3 point = position + center_;
    return *std::ranges::max_element(hull_->faces, {},
                                     [&](const HullFace& face) { return glm::dot(face.normal, point) - face.offset; });
}

JPH::AABox HullShape::GetWorldSpaceBounds(JPH::Mat44Arg transform, JPH::Vec3Arg scale) const {
    const JPH::Mat44 rows = transform.PreScaled(scale).Transposed3x3();
    // As each hull of a wreck or a pane is in its setup.
    if (rows == JPH::Mat44::sIdentity()) {
        return {bounds_.mMin + transform.GetTranslation(), bounds_.mMax + transform.GetTranslation()};
    }
    JPH::AABox box;
    for (JPH::uint axis = 0; axis < 3; ++axis) {
        const JPH::Vec3 row = rows.GetColumn3(axis);
        JPH::Vec4 low = JPH::Vec4::sReplicate(FLT_MAX);
        JPH::Vec4 high = -low;
        for (const PointBlock& block : surface()) {
            const JPH::Vec4 along = block.x * row.SplatX() + block.y * row.SplatY() + block.z * row.SplatZ();
            low = JPH::Vec4::sMin(low, along);
            high = JPH::Vec4::sMax(high, along);
        }
        box.mMin.SetComponent(axis, low.ReduceMin());
        box.mMax.SetComponent(axis, high.ReduceMax());
    }
    box.Translate(transform.GetTranslation());
    return box;
}

JPH::MassProperties HullShape::GetMassProperties() const {
    return {GetDensity() * volume_, jolt(GetDensity() * inertia_)};
}

const JPH::ConvexShape::Support* HullShape::GetSupportFunction(ESupportMode mode, SupportBuffer& buffer,
                                                               JPH::Vec3Arg scale) const {
    const bool rounded = mode == ESupportMode::ExcludeConvexRadius && JPH::ScaleHelpers::IsNotScaled(scale);
    return new (&buffer) HullSupport(rounded ? core() : surface(), scale, rounded ? rounding() : 0);
}

const HullFace& HullShape::face_against(JPH::Vec3Arg direction, JPH::Vec3Arg scale) const {
    const Vec3 for_normals = plain(direction / scale);
    const auto squarest = [&](auto is_allowed) {
        const HullFace* best = nullptr;
        float least = infinity;
        for (const HullFace& face : hull_->faces) {
            const float facing = glm::dot(face.normal, for_normals);
            if ((best == nullptr || facing < least) && is_allowed(face)) {
                least = facing;
                best = &face;
            }
        }
        return best;
    };
    const JPH::Vec3 outward = -direction * scale;
    const float furthest = HullSupport(surface(), JPH::Vec3::sOne(), 0).GetSupport(outward).Dot(outward);
    const float enough = furthest - std::min(2e-4F, 0.01F * inner_radius_) * outward.Length();
    const auto reaches = [&](const HullFace& face) {
        for (std::size_t i = 0; i < face.count; ++i) {
            if (corner(face, i).Dot(outward) >= enough) return true;
        }
        return false;
    };
    const HullFace* best = squarest([](const HullFace& /*face*/) { return true; });
    const HullFace* reaching = reaches(*best) ? best : squarest(reaches);
    return reaching != nullptr ? *reaching : *best;
}

void HullShape::GetSupportingFace(const JPH::SubShapeID& /*id*/, JPH::Vec3Arg direction, JPH::Vec3Arg scale,
                                  JPH::Mat44Arg transform, SupportingFace& vertices) const {
    const HullFace* best = &face_against(direction, scale);
    // Clipping one face by another can double its corners, so leave room.
    constexpr std::size_t room = SupportingFace::Capacity / 2;
    const std::size_t count = best->count;
    const std::size_t kept = std::min(count, room);
    const JPH::Mat44 to_world = transform.PreScaled(scale);
    const bool mirrored = JPH::ScaleHelpers::IsInsideOut(scale);

    for (std::size_t i = 0; i < kept; ++i) {
        const std::size_t index = kept == count ? i : i * count / room;
        vertices.push_back(to_world * corner(*best, mirrored ? count - 1 - index : index));
    }
    if (count > 4) start_at_widest_corner(vertices);
}

JPH::Vec3 HullShape::GetSurfaceNormal(const JPH::SubShapeID& /*id*/, JPH::Vec3Arg position) const {
    return jolt(outermost_face(plain(position)).normal);
}

bool HullShape::CastRay(const JPH::RayCast& ray, const JPH::SubShapeIDCreator& id, JPH::RayCastResult& hit) const {
    const Vec3 origin = plain(ray.mOrigin) + center_;
    const Vec3 direction = plain(ray.mDirection);
    float enter = 0;
    float leave = 1;
    for (const HullFace& face : hull_->faces) {
        const float outside = glm::dot(face.normal, origin) - face.offset;
        const float rate = glm::dot(face.normal, direction);
        if (rate < 0) {
            enter = std::max(enter, -outside / rate);
        } else if (rate > 0) {
            leave = std::min(leave, -outside / rate);
        } else if (outside > 0) {
            return false;
        }
    }
    if (enter > leave || enter >= hit.mFraction) return false;
    hit.mFraction = enter;
    hit.mSubShapeID2 = id.GetID();
    return true;
}

void HullShape::CollideSoftBodyVertices(JPH::Mat44Arg transform, JPH::Vec3Arg scale,
                                        const JPH::CollideSoftBodyVertexIterator& vertices, JPH::uint count,
                                        int shape_index) const {
    const JPH::Mat44 to_local = transform.InversedRotationTranslation();
    for (JPH::CollideSoftBodyVertexIterator vertex = vertices, end = vertices + count; vertex != end; ++vertex) {
        if (vertex.GetInvMass() <= 0) continue;
        const JPH::Vec3 position = to_local * vertex.GetPosition();
        const HullFace& face = outermost_face(plain(position / scale));
        const JPH::Plane plane =
            JPH::Plane::sFromPointAndNormal(corner(face, 0) * scale, (jolt(face.normal) / scale).Normalized());
        if (vertex.UpdatePenetration(-plane.SignedDistance(position))) {
            vertex.SetCollision(plane.GetTransformed(transform), shape_index);
        }
    }
}

void HullShape::GetSubmergedVolume(JPH::Mat44Arg transform, JPH::Vec3Arg scale, const JPH::Plane& surface, float& total,
                                   float& submerged,
                                   JPH::Vec3& center JPH_IF_DEBUG_RENDERER(, JPH::RVec3Arg base_offset)) const {
    if (hull_->points.size() > most_points || JPH::ScaleHelpers::IsInsideOut(scale)) {
        ConvexShape::GetSubmergedVolume(transform, scale, surface, total, submerged,
                                        center JPH_IF_DEBUG_RENDERER(, base_offset));
        return;
    }
    using Calculator = JPH::PolyhedronSubmergedVolumeCalculator;
    std::array<JPH::Vec3, most_points> points;
    std::array<Calculator::Point, most_points> scratch;  // NOLINT(*-member-init): the calculator fills it.
    for (std::size_t i = 0; i < hull_->points.size(); ++i) points[i] = jolt(hull_->points[i] - center_);
    Calculator calculator(transform.PreScaled(scale), points.data(), sizeof(JPH::Vec3),
                          static_cast<int>(hull_->points.size()), surface,
                          scratch.data() JPH_IF_DEBUG_RENDERER(, base_offset));
    total = volume_ * scale.GetX() * scale.GetY() * scale.GetZ();
    submerged = calculator.AreAllBelow() ? total : 0;
    center = transform.GetTranslation();
    if (calculator.AreAllAbove() || calculator.AreAllBelow()) return;

    // The calculator adds up tetrahedra from one point, to which the faces round that point add nothing.
    for (const HullFace& face : hull_->faces) {
        const auto corners = std::span(hull_->corners).subspan(face.first, face.count);
        if (std::ranges::find(corners, calculator.GetReferencePointIdx()) != corners.end()) continue;
        for (std::size_t i = 2; i < corners.size(); ++i) calculator.AddFace(corners[0], corners[i - 1], corners[i]);
    }
    calculator.GetResult(submerged, center);
}

#ifdef JPH_DEBUG_RENDERER
void HullShape::Draw(JPH::DebugRenderer* renderer, JPH::RMat44Arg transform, JPH::Vec3Arg scale, JPH::ColorArg color,
                     bool /*material_colors*/, bool /*wireframe*/) const {
    for (const HullFace& face : hull_->faces) {
        for (std::size_t i = 0; i < face.count; ++i) {
            renderer->DrawLine(transform * (scale * corner(face, i)),
                               transform * (scale * corner(face, (i + 1) % face.count)), color);
        }
    }
}
#endif

}  // namespace sunder
