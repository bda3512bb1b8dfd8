// Vectors and symmetric matrices with a span in each lane. It is included once for each of Highway's targets.
#if defined(SUNDER_CABLE_LANE_MATH_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SUNDER_CABLE_LANE_MATH_H
#undef SUNDER_CABLE_LANE_MATH_H
#else
#define SUNDER_CABLE_LANE_MATH_H
#endif

#include "cable/lanes.h"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sunder::HWY_NAMESPACE::cable_lanes {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<double, most_lanes>;
using V = hn::Vec<Tag>;

inline constexpr std::size_t lane_count = hn::MaxLanes(Tag());
inline constexpr double tiny = 1e-30;

struct V3 {
    V x, y, z;
};

struct Sym {
    V xx, yy, zz, xy, xz, yz;
};

HWY_INLINE V all(double value) {
    return hn::Set(Tag(), value);
}
HWY_INLINE V3 zero3() {
    return {all(0), all(0), all(0)};
}
HWY_INLINE Sym zero6() {
    return {all(0), all(0), all(0), all(0), all(0), all(0)};
}

HWY_INLINE V3 operator+(const V3& a, const V3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE V3 operator-(const V3& a, const V3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE V3 operator*(const V3& a, V scale) {
    return {a.x * scale, a.y * scale, a.z * scale};
}
HWY_INLINE V3 each_times(const V3& a, const V3& b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}
HWY_INLINE V dot(const V3& a, const V3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
HWY_INLINE V3 choose(hn::Mask<Tag> mask, const V3& yes, const V3& no) {
    return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y), hn::IfThenElse(mask, yes.z, no.z)};
}

HWY_INLINE Sym operator+(const Sym& a, const Sym& b) {
    return {a.xx + b.xx, a.yy + b.yy, a.zz + b.zz, a.xy + b.xy, a.xz + b.xz, a.yz + b.yz};
}
HWY_INLINE Sym operator-(const Sym& a, const Sym& b) {
    return {a.xx - b.xx, a.yy - b.yy, a.zz - b.zz, a.xy - b.xy, a.xz - b.xz, a.yz - b.yz};
}
HWY_INLINE V3 operator*(const Sym& m, const V3& v) {
    return {dot({m.xx, m.xy, m.xz}, v), dot({m.xy, m.yy, m.yz}, v), dot({m.xz, m.yz, m.zz}, v)};
}
HWY_INLINE Sym plus_diagonal(const Sym& m, V value) {
    return {m.xx + value, m.yy + value, m.zz + value, m.xy, m.xz, m.yz};
}
HWY_INLINE Sym outer(const V3& v, V scale) {
    const V3 s = v * scale;
    return {s.x * v.x, s.y * v.y, s.z * v.z, s.x * v.y, s.x * v.z, s.y * v.z};
}

/// L D Lᵀ. Cofactors would be quicker, but lose twice the digits, and a segment is a billion times stiffer along its
/// length than across it.
struct Factor {
    Sym parts;  ///< One over D on the diagonal, and L off it.

    V3 per_diagonal() const { return {parts.xx, parts.yy, parts.zz}; }
    /// Solves L x = v.
    V3 forward(const V3& v) const {
        const V y = v.y - parts.xy * v.x;
        return {v.x, y, v.z - parts.xz * v.x - parts.yz * y};
    }
};

/// Eliminates with no fractions (Bareiss, 1968), so that the three divisions need not wait for each other.
HWY_INLINE Factor factorize(const Sym& m) {
    const V yy = m.xx * m.yy - m.xy * m.xy;
    const V yz = m.xx * m.yz - m.xy * m.xz;
    const V zz = m.xx * m.zz - m.xz * m.xz;
    const V per_x = all(1) / m.xx;
    const V per_yy = all(1) / yy;
    return {{per_x, m.xx * per_yy, m.xx * yy / (yy * zz - yz * yz), m.xy * per_x, m.xz * per_x, yz * per_yy}};
}

HWY_INLINE V3 solve(const Factor& factor, const V3& v) {
    const V3 w = each_times(factor.forward(v), factor.per_diagonal());
    const V y = w.y - factor.parts.yz * w.z;
    return {w.x - factor.parts.xz * w.z - factor.parts.xy * y, y, w.z};
}

/// K M⁻¹ K and K M⁻¹ f: what a node with the matrix M and the force f hands on through the coupling K.
struct Reduced {
    Sym matrix;
    V3 force;
};

HWY_INLINE Reduced reduce(const Factor& factor, const Sym& k, const V3& force) {
    const V3 x = factor.forward({k.xx, k.xy, k.xz});
    const V3 y = factor.forward({k.xy, k.yy, k.yz});
    const V3 z = factor.forward({k.xz, k.yz, k.zz});
    const V3 f = factor.forward(force);
    const V3 wx = each_times(x, factor.per_diagonal());
    const V3 wy = each_times(y, factor.per_diagonal());
    const V3 wz = each_times(z, factor.per_diagonal());
    return {{dot(wx, x), dot(wy, y), dot(wz, z), dot(wx, y), dot(wx, z), dot(wy, z)},
            {dot(wx, f), dot(wy, f), dot(wz, f)}};
}

/// The numbers of one thing in each lane.
using Records = std::array<double*, lane_count>;

/// Two numbers from every other record, side by side.
template <class Part>
HWY_INLINE hn::Vec<Part> load_blocks(Part part, double* const* records, std::size_t offset) {
    if constexpr (hn::MaxLanes(Part()) == 2) {
        return hn::LoadU(part, *records + offset);
    } else {
        const hn::Half<Part> half;
        return hn::Combine(part, load_blocks(half, records + hn::Lanes(half), offset),
                           load_blocks(half, records, offset));
    }
}

template <class Part>
HWY_INLINE void store_blocks(hn::Vec<Part> blocks, Part part, double* const* records, std::size_t offset) {
    if constexpr (hn::MaxLanes(Part()) == 2) {
        hn::StoreU(blocks, part, *records + offset);
    } else {
        const hn::Half<Part> half;
        store_blocks(hn::LowerHalf(half, blocks), half, records, offset);
        store_blocks(hn::UpperHalf(half, blocks), half, records + hn::Lanes(half), offset);
    }
}

template <std::size_t width>
HWY_INLINE V load(const Lanes<width>& from) {
    return hn::Load(Tag(), from.values.data());
}
template <std::size_t width>
HWY_INLINE V3 load(const Lanes3<width>& from) {
    return {load(from.x), load(from.y), load(from.z)};
}
HWY_INLINE Sym load(const Lanes6<lane_count>& from) {
    return {load(from.xx), load(from.yy), load(from.zz), load(from.xy), load(from.xz), load(from.yz)};
}

template <std::size_t width>
HWY_INLINE void store(Lanes<width>& to, V value) {
    hn::Store(value, Tag(), to.values.data());
}
template <std::size_t width>
HWY_INLINE void store(Lanes3<width>& to, const V3& value) {
    store(to.x, value.x);
    store(to.y, value.y);
    store(to.z, value.z);
}
HWY_INLINE void store(Lanes6<lane_count>& to, const Sym& value) {
    store(to.xx, value.xx);
    store(to.yy, value.yy);
    store(to.zz, value.zz);
    store(to.xy, value.xy);
    store(to.xz, value.xz);
    store(to.yz, value.yz);
}

/// Fills `one` and `next` with the numbers at `offset` and after it in each lane's record.
HWY_INLINE void load_pairs(Lanes<lane_count>& one, Lanes<lane_count>& next, const Records& records,
                           std::size_t offset) {
    const V even = load_blocks(Tag(), records.data(), offset);
    const V odd = load_blocks(Tag(), records.data() + 1, offset);
    store(one, hn::InterleaveLower(Tag(), even, odd));
    store(next, hn::InterleaveUpper(Tag(), even, odd));
}
HWY_INLINE void store_pairs(const Lanes<lane_count>& one, const Lanes<lane_count>& next, const Records& records,
                            std::size_t offset) {
    store_blocks(hn::InterleaveLower(Tag(), load(one), load(next)), Tag(), records.data(), offset);
    store_blocks(hn::InterleaveUpper(Tag(), load(one), load(next)), Tag(), records.data() + 1, offset);
}

}  // namespace sunder::HWY_NAMESPACE::cable_lanes
HWY_AFTER_NAMESPACE();

#endif
