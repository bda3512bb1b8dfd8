// Sums over tetrahedra, after Blow and Binstock, "How to find the inertia tensor of a 3D solid body" (2004).
#include "sunder/mesh/mass.h"

#include "core/simd.h"
#include "mesh/half_edges.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mesh/mass.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sunder::HWY_NAMESPACE {
namespace {

// A Triple is x, y and z, in one vector where they fit. Triangles are added one by one, so the bits are the same.
#if HWY_TARGET == HWY_AVX2
namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::FixedTag<double, 4>;
using Triple = hn::Vec<Doubles>;

HWY_INLINE Triple widen(const Vec3& v) {
    return hn::PromoteTo(Doubles(), hn::LoadN(hn::Rebind<float, Doubles>(), &v.x, 3));
}

HWY_INLINE DVec3 plain(Triple v) {
    return {hn::ExtractLane(v, 0), hn::ExtractLane(v, 1), hn::ExtractLane(v, 2)};
}

template <int X, int Y, int Z>
HWY_INLINE Triple pick(Triple v) {
    return hn::Per4LaneBlockShuffle<3, Z, Y, X>(v);
}
#elif HWY_TARGET != HWY_SCALAR && HWY_HAVE_FLOAT64
namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::FixedTag<double, 2>;

/// For NEON, WebAssembly and SSE2.
struct Triple {
    hn::Vec<Doubles> xy;
    hn::Vec<Doubles> zz;
};

HWY_INLINE Triple operator+(const Triple& a, const Triple& b) {
    return {hn::Add(a.xy, b.xy), hn::Add(a.zz, b.zz)};
}

HWY_INLINE Triple operator-(const Triple& a, const Triple& b) {
    return {hn::Sub(a.xy, b.xy), hn::Sub(a.zz, b.zz)};
}

HWY_INLINE Triple operator*(const Triple& a, const Triple& b) {
    return {hn::Mul(a.xy, b.xy), hn::Mul(a.zz, b.zz)};
}

HWY_INLINE void operator+=(Triple& a, const Triple& b) {
    a = a + b;
}

HWY_INLINE Triple widen(const Vec3& v) {
    return {hn::PromoteTo(Doubles(), hn::LoadU(hn::Rebind<float, Doubles>(), &v.x)), hn::Set(Doubles(), v.z)};
}

HWY_INLINE DVec3 plain(const Triple& v) {
    return {hn::GetLane(v.xy), hn::ExtractLane(v.xy, 1), hn::GetLane(v.zz)};
}

template <int X, int Y, int Z>
HWY_INLINE Triple pick(const Triple& v) {
    const hn::Vec<Doubles> each[]{hn::Broadcast<0>(v.xy), hn::Broadcast<1>(v.xy), v.zz};
    return {hn::InterleaveLower(each[X], each[Y]), each[Z]};
}
#else
using Triple = DVec3;

HWY_INLINE Triple widen(const Vec3& v) {
    return v;
}

HWY_INLINE DVec3 plain(const Triple& v) {
    return v;
}

template <int X, int Y, int Z>
HWY_INLINE Triple pick(const Triple& v) {
    return {v[X], v[Y], v[Z]};
}
#endif

HWY_INLINE Triple yzx(const Triple& v) {
    return pick<1, 2, 0>(v);
}

struct Terms {
    Triple weight;
    Triple first;
    Triple squares;
    Triple mixed;  ///< xy, yz and zx.
};

HWY_INLINE Terms no_terms() {
    const Triple zero = widen(Vec3(0));
    return {zero, zero, zero, zero};
}

class Moments {
public:
    /// Measures from a point on the solid, so that one far away loses no precision.
    explicit Moments(const Vec3& origin) : origin_(widen(origin)) {}

    HWY_INLINE void add_triangle(const Vec3& p, const Vec3& q, const Vec3& r) {
        const Triple a = widen(p) - origin_;
        const Triple b = widen(q) - origin_;
        const Triple c = widen(r) - origin_;
        const Triple sum = a + b + c;
        add_waiting();
        waiting_ = {a * yzx(b * yzx(c) - c * yzx(b)), sum, a * a + b * b + c * c + sum * sum,
                    a * yzx(a) + b * yzx(b) + c * yzx(c) + sum * yzx(sum)};
    }

    HWY_INLINE VolumeProperties finish() {
        add_waiting();
        const double weights = plain(sums_.weight).x;
        if (weights == 0) return {.center = plain(origin_)};

        const double volume = weights / 6;
        const DVec3 center = plain(sums_.first) / (4 * weights);
        const DVec3 spread = plain(sums_.squares) / 120.0 - volume * center * center;
        const DVec3 skew = volume * (center * DVec3(center.y, center.z, center.x)) - plain(sums_.mixed) / 120.0;
        return {volume, plain(origin_) + center,
                DMat3({spread.y + spread.z, skew.x, skew.z}, {skew.x, spread.z + spread.x, skew.y},
                      {skew.z, skew.y, spread.x + spread.y})};
    }

private:
    HWY_INLINE void add_waiting() {
        const Triple& terms = waiting_.weight;
        const Triple weight = pick<0, 0, 0>(terms) + pick<1, 1, 1>(terms) + pick<2, 2, 2>(terms);
        sums_.weight += weight;
        sums_.first += weight * waiting_.first;
        sums_.squares += weight * waiting_.squares;
        sums_.mixed += weight * waiting_.mixed;
    }

    Triple origin_;
    Terms sums_ = no_terms();  ///< Each lane of its weight is six times the volume.
    /// The last triangle, not yet weighted. Held back, its long chain of operations overlaps that of the next.
    Terms waiting_ = no_terms();
};

VolumeProperties integrate_mesh(const Mesh& mesh) {
    const std::vector<Vec3>& points = mesh.positions;
    Moments moments(points[mesh.triangles[0][0]]);
    for (const Triangle& t : mesh.triangles) moments.add_triangle(points[t[0]], points[t[1]], points[t[2]]);
    return moments.finish();
}

VolumeProperties integrate_hull(const Hull& hull) {
    const std::vector<Vec3>& points = hull.points;
    Moments moments(points[0]);
    for (const HullFace& face : hull.faces) {
        const std::uint16_t* corners = hull.corners.data() + face.first;
        for (std::size_t k = 2; k < face.count; ++k) {
            moments.add_triangle(points[corners[0]], points[corners[k - 1]], points[corners[k]]);
        }
    }
    return moments.finish();
}

}  // namespace
}  // namespace sunder::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sunder {

HWY_EXPORT(integrate_mesh);
HWY_EXPORT(integrate_hull);

VolumeProperties volume_properties(const Mesh& mesh) {
    return mesh.empty() ? VolumeProperties{} : HWY_DYNAMIC_DISPATCH(integrate_mesh)(mesh);
}

VolumeProperties volume_properties(const Hull& hull) {
    return hull.points.empty() ? VolumeProperties{} : HWY_DYNAMIC_DISPATCH(integrate_hull)(hull);
}

double surface_area(const Mesh& mesh) {
    double twice = 0;
    for (const Triangle& t : mesh.triangles) twice += glm::length(area_normal(mesh.positions, t));
    return twice / 2;
}

}  // namespace sunder
#endif
