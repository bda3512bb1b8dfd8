#include "mesh/colliders/kernels.h"

#include "core/simd.h"

#include <algorithm>
#include <bit>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mesh/colliders/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sunder::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::CappedTag<double, hull_padding>;
using Floats = hn::CappedTag<float, hull_padding>;

/// A vector in each lane. The arithmetic is in GLM's order.
template <class Tag>
struct Wide {
    using V = hn::Vec<Tag>;
    using T = hn::TFromD<Tag>;
    V x, y, z;

    HWY_INLINE static Wide all(const glm::vec<3, T>& v) {
        return {hn::Set(Tag(), v.x), hn::Set(Tag(), v.y), hn::Set(Tag(), v.z)};
    }
    HWY_INLINE static Wide load(const Columns<T>& from, std::size_t i) {
        return {hn::LoadU(Tag(), &from.x[i]), hn::LoadU(Tag(), &from.y[i]), hn::LoadU(Tag(), &from.z[i])};
    }
    HWY_INLINE static Wide load(const WideNode::Lanes& from, std::size_t i) {
        return {hn::LoadU(Tag(), &from[0][i]), hn::LoadU(Tag(), &from[1][i]), hn::LoadU(Tag(), &from[2][i])};
    }
    HWY_INLINE static Wide choose(hn::Mask<Tag> mask, const Wide& yes, const Wide& no) {
        return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y),
                hn::IfThenElse(mask, yes.z, no.z)};
    }
    HWY_INLINE Wide min(const Wide& b) const { return {hn::Min(x, b.x), hn::Min(y, b.y), hn::Min(z, b.z)}; }
    HWY_INLINE Wide max(const Wide& b) const { return {hn::Max(x, b.x), hn::Max(y, b.y), hn::Max(z, b.z)}; }
    HWY_INLINE Wide abs() const { return {hn::Abs(x), hn::Abs(y), hn::Abs(z)}; }
    HWY_INLINE Wide operator*(V scale) const { return {x * scale, y * scale, z * scale}; }
    HWY_INLINE Wide operator+(const Wide& b) const { return {x + b.x, y + b.y, z + b.z}; }
    HWY_INLINE Wide operator-(const Wide& b) const { return {x - b.x, y - b.y, z - b.z}; }
    HWY_INLINE V dot(const Wide& b) const { return x * b.x + y * b.y + z * b.z; }
    HWY_INLINE Wide cross(const Wide& b) const { return {y * b.z - b.y * z, z * b.x - b.z * x, x * b.y - b.x * y}; }
};

std::uint32_t furthest(const Columns<double>& points, DistanceFrom from, const DVec3& origin, const DVec3& axis) {
    const Doubles d;
    const auto start = Wide<Doubles>::all(origin);
    const auto along = Wide<Doubles>::all(axis);
    auto most = hn::Zero(d);
    auto best = hn::Zero(d);
    auto index = hn::Iota(d, 0);
    for (std::size_t i = 0; i < points.count; i += hn::Lanes(d)) {
        auto v = Wide<Doubles>::load(points, i) - start;
        if (from == DistanceFrom::line) v = along.cross(v);
        const auto value = from == DistanceFrom::plane ? hn::Abs(along.dot(v)) : v.dot(v);
        best = hn::IfThenElse(value > most, index, best);
        most = hn::Max(most, value);
        index = index + hn::Set(d, hn::Lanes(d));
    }
    return static_cast<std::uint32_t>(hn::ReduceMin(d, hn::IfThenElse(most == hn::MaxOfLanes(d, most), best, index)));
}

void snap(Columns<double>& points, const DVec3& origin, const DMat3& axes, double shift) {
    const Doubles d;
    const auto rounder = hn::Set(d, 0x1.8p52);
    const auto shifter = rounder + hn::Set(d, shift);
    const auto start = Wide<Doubles>::all(origin);
    const std::array along{Wide<Doubles>::all(axes[0]), Wide<Doubles>::all(axes[1]), Wide<Doubles>::all(axes[2])};
    for (std::size_t i = 0; i < points.count; i += hn::Lanes(d)) {
        const auto v = Wide<Doubles>::load(points, i) - start;
        hn::StoreU((along[0].dot(v) + shifter) - rounder, d, &points.x[i]);
        hn::StoreU((along[1].dot(v) + shifter) - rounder, d, &points.y[i]);
        hn::StoreU((along[2].dot(v) + shifter) - rounder, d, &points.z[i]);
    }
}

void highest_planes(const Columns<double>& points, std::span<const GridPlane> planes, std::int32_t* ranks) {
    using Half = hn::CappedTag<double, hull_padding / 2>;
    const Half d;
    const hn::Rebind<std::int32_t, Half> whole;
    std::array<double, 1 << HullKernels::plane_bits> scales;
    for (std::size_t f = 0; f < planes.size(); ++f) scales[f] = 1 / planes[f].twice_area;
    for (std::size_t i = 0; i < points.count; i += 2 * hn::Lanes(d)) {
        const auto first = Wide<Half>::load(points, i);
        const auto second = Wide<Half>::load(points, i + hn::Lanes(d));
        auto first_best = hn::Zero(whole);
        auto second_best = hn::Zero(whole);
        auto index = hn::Zero(whole);
        for (std::size_t f = 0; f < planes.size(); ++f) {
            const auto rank_of = [&](const Wide<Half>& point) HWY_ATTR {
                const auto lift = Wide<Half>::all(planes[f].normal).dot(point) - hn::Set(d, planes[f].offset);
                const auto height = hn::DemoteInRangeTo(whole, lift * hn::Set(d, scales[f]));
                return hn::Or(hn::ShiftLeft<HullKernels::plane_bits>(height), index);
            };
            first_best = hn::Max(first_best, rank_of(first));
            second_best = hn::Max(second_best, rank_of(second));
            index = index + hn::Set(whole, 1);
        }
        hn::StoreU(first_best, whole, ranks + i);
        hn::StoreU(second_best, whole, ranks + i + hn::Lanes(d));
    }
}

#if HWY_MAX_BYTES >= 32
/// A pass for each plane, as they are few.
void sort_by_plane(std::span<const std::int32_t> ranks, const std::int32_t* points, std::int32_t least_height,
                   std::span<OutsideRun> runs, std::int32_t* sorted) {
    const hn::CappedTag<std::int32_t, hull_padding> d;
    const auto plane_mask = hn::Set(d, (1 << HullKernels::plane_bits) - 1);
    const auto too_low = hn::Set(d, (least_height << HullKernels::plane_bits) - 1);
    auto plane = hn::Zero(d);
    std::size_t count = 0;
    for (OutsideRun& run : runs) {
        auto most = hn::Zero(d);
        auto best = hn::Zero(d);
        for (std::size_t i = 0; i < ranks.size(); i += hn::Lanes(d)) {
            const auto any_rank = hn::LoadU(d, &ranks[i]);
            const auto point = hn::LoadU(d, points + i);
            const auto is_own = hn::And(hn::And(any_rank, plane_mask) == plane, any_rank > too_low);
            const auto rank = hn::IfThenElseZero(is_own, any_rank);
            best = hn::Max(hn::IfThenZeroElse(rank > most, best), hn::IfThenZeroElse(most > rank, point));
            most = hn::Max(most, rank);
            count += hn::CompressStore(point, is_own, d, sorted + count);
        }
        const auto top = hn::MaxOfLanes(d, most);
        run = {static_cast<std::uint32_t>(count), hn::GetLane(top) >> HullKernels::plane_bits,
               hn::ReduceMax(d, hn::IfThenElseZero(most == top, best))};
        plane = plane + hn::Set(d, 1);
    }
}
#else
/// A counting sort, as narrow vectors gain nothing. Points that are too low go last.
void sort_by_plane(std::span<const std::int32_t> ranks, const std::int32_t* points, std::int32_t least_height,
                   std::span<OutsideRun> runs, std::int32_t* sorted) {
    constexpr std::int32_t most_planes = 1 << HullKernels::plane_bits;
    const auto slot_of = [&](std::int32_t rank) {
        return ((rank & (most_planes - 1)) + 1) * static_cast<std::int32_t>(rank >= least_height * most_planes);
    };
    struct Slot {
        std::int64_t highest;  ///< A rank, above a point.
        std::uint32_t place;
    };
    std::array<Slot, most_planes + 1> slots;
    std::fill_n(slots.begin(), runs.size() + 1, Slot{});
    for (std::size_t i = 0; i < ranks.size(); ++i) {
        Slot& slot = slots[slot_of(ranks[i])];
        slot.highest = std::max(slot.highest, std::int64_t{ranks[i]} << 32 | points[i]);
        ++slot.place;
    }
    std::uint32_t end = 0;
    for (std::size_t f = 0; f < runs.size(); ++f) {
        Slot& slot = slots[f + 1];
        end += std::exchange(slot.place, end);
        runs[f] = {end, static_cast<std::int32_t>(slot.highest >> (32 + HullKernels::plane_bits)),
                   static_cast<std::int32_t>(slot.highest)};
    }
    slots[0].place = end;
    for (std::size_t i = 0; i < ranks.size(); ++i) sorted[slots[slot_of(ranks[i])].place++] = points[i];
}
#endif

double greatest(const double* values, std::uint32_t count) {
    const Doubles d;
    auto most = hn::LoadU(d, values);
    for (std::size_t i = 0; i < count; i += hn::Lanes(d)) most = hn::Max(most, hn::LoadU(d, values + i));
    return hn::ReduceMax(d, most);
}

void count_greater(const double* values, std::uint32_t count, std::int64_t* greater) {
    const Doubles d;
    const hn::RebindToSigned<Doubles> whole;
    for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
        const auto own = hn::LoadU(d, values + i);
        auto sum = hn::Zero(whole);
        for (std::size_t k = 0; k < count; ++k)
            sum = sum - hn::BitCast(whole, hn::VecFromMask(d, hn::Set(d, values[k]) > own));
        hn::StoreU(sum, whole, greater + i);
    }
}

void reaches(const Columns<float>& directions, std::span<const Vec3> points, float* reaches) {
    const Floats d;
    for (std::size_t i = 0; i < directions.count; i += hn::Lanes(d)) {
        const auto direction = Wide<Floats>::load(directions, i);
        auto most = hn::Set(d, -infinity);
        for (const Vec3& point : points) {
            // Not Max(), as processors differ on which of two zeros is the greater.
            const auto reach = direction.dot(Wide<Floats>::all(point));
            most = hn::IfThenElse(reach > most, reach, most);
        }
        hn::StoreU(most, d, reaches + i);
    }
}

using Wide3 = Wide<Floats>;

HWY_INLINE hn::Vec<Floats> squared_distance(const Wide3& low, const Wide3& high, const Wide3& point) {
    const Wide3 outside = point - point.max(low).min(high);
    return outside.dot(outside);
}

/// The squares of the distances from a point to some triangles, and to their boxes.
struct TriangleDistances {
    std::array<float, hull_padding> to_box;
    std::array<float, hull_padding> to_triangle;
};

/// As HullErrorMeter::nearest_on(). Gives a bit for each triangle that is nearer than the root of `limit`.
HWY_NOINLINE std::uint32_t nearer_triangles(const TriangleColumns& triangles, WideNode::Child run, const Vec3& point,
                                            float limit, TriangleDistances& distances) {
    const Floats d;
    const auto [first, count] = run;
    const Wide3 p = Wide3::all(point);
    std::uint64_t nearer = 0;
    for (std::size_t lane = 0; lane < count; lane += hn::Lanes(d)) {
        const Wide3 a = Wide3::load(triangles[0], first + lane);
        const Wide3 b = Wide3::load(triangles[1], first + lane);
        const Wide3 c = Wide3::load(triangles[2], first + lane);
        const auto to_box = squared_distance(a.min(b).min(c), a.max(b).max(c), p);
        const Wide3 normal = (b - a).cross(c - a);
        auto least = hn::Inf(d);
        Wide3 from = c;
        for (const Columns<float>& corner : triangles) {
            const Wide3 to = Wide3::load(corner, first + lane);
            const Wide3 edge = to - from;
            const auto along = (p - from).dot(edge);
            const auto whole = edge.dot(edge);
            const Wide3 on_side = Wide3::choose(along <= hn::Zero(d), from,
                                                Wide3::choose(along >= whole, to, from + edge * (along / whole)));
            const auto within = edge.cross(p - from).dot(normal) > hn::Zero(d);
            least = hn::IfThenElse(within, least, hn::Min(least, (on_side - p).dot(on_side - p)));
            from = to;
        }
        const Wide3 to_plane = (p - normal * (normal.dot(p - a) / normal.dot(normal))) - p;
        least = hn::IfThenElse(least < hn::Inf(d), least, to_plane.dot(to_plane));
        hn::StoreU(to_box, d, &distances.to_box[lane]);
        hn::StoreU(least, d, &distances.to_triangle[lane]);
        nearer |= hn::BitsFromMask(d, least < hn::Set(d, limit)) << lane;
    }
    return static_cast<std::uint32_t>(nearer) & ((1U << count) - 1);
}

/// Fills in the squared distance to the box in each lane. Gives a bit for each fork whose second child is the nearer.
HWY_INLINE std::uint32_t measure_boxes(const WideNode& node, const Vec3& point, std::array<float, 16>& squared) {
    const Floats d;
    const Wide3 p = Wide3::all(point);
    std::uint64_t swaps = 0;
    for (std::size_t lane = 0; lane < 8; lane += hn::Lanes(d)) {
        const auto first = squared_distance(Wide3::load(node.min, lane), Wide3::load(node.max, lane), p);
        const auto second = squared_distance(Wide3::load(node.min, lane + 8), Wide3::load(node.max, lane + 8), p);
        hn::StoreU(first, d, &squared[lane]);
        hn::StoreU(second, d, &squared[lane + 8]);
        swaps |= hn::BitsFromMask(d, second < first) << lane;
    }
    return static_cast<std::uint32_t>(swaps);
}

/// The order of the search settles which of two equally near triangles is found, and so the bits of hulls.
float approach(const WideNode* nodes, const TriangleColumns& triangles, const Vec3& point, float enough,
               std::uint32_t& triangle) {
    TriangleDistances to;
    nearer_triangles(triangles, {triangle, 1}, point, 0, to);
    float least = to.to_triangle[0];
    if (least <= enough) return least;

    std::array<WideNode::Child, WideNode::most_waiting> waiting;
    std::array<float, WideNode::most_waiting> waiting_at;
    std::size_t count = 0;
    for (WideNode::Child next{0, 0};;) {
        if (next.count > 0) {
            for (auto bits = nearer_triangles(triangles, next, point, least, to); bits != 0; bits &= bits - 1) {
                const int i = std::countr_zero(bits);
                if (std::max(to.to_box[i], to.to_triangle[i]) >= least) continue;
                least = to.to_triangle[i];
                triangle = next.first + i;
                if (least <= enough) return least;
            }
        } else {
            const WideNode& node = nodes[next.first];
            std::array<float, 16> squared;
            const std::uint32_t swaps = measure_boxes(node, point, squared);
            const auto nearer = [&](std::uint32_t fork) { return 2 * fork + (swaps >> fork & 1); };
            const auto further = [&](std::uint32_t fork) { return nearer(fork) ^ 1; };
            const auto push = [&](std::uint32_t child) {
                waiting[count] = node.children[child - 8];
                waiting_at[count] = squared[WideNode::lane_of(child)];
                count += waiting_at[count] < least ? 1 : 0;
            };
            HWY_UNROLL(4)
            for (const std::uint32_t fork : {further(further(1)), nearer(further(1)), further(nearer(1))}) {
                push(further(fork));
                push(nearer(fork));
            }
            push(further(nearer(nearer(1))));
            const std::uint32_t nearest = nearer(nearer(nearer(1)));
            next = node.children[nearest - 8];
            if (squared[WideNode::lane_of(nearest)] < least) continue;
        }
        do {
            if (count == 0) return least;
        } while (waiting_at[--count] >= least);
        next = waiting[count];
    }
}

std::uint32_t boxes_on_ray(const WideNode* nodes, const TriangleColumns& triangles, WideNode::Child child,
                           const Vec3& from, const Vec3& direction) {
    const Floats d;
    const Wide3 start = Wide3::all(from);
    const Wide3 along = Wide3::all(direction);
    const Wide3 steep = along.abs();
    const std::uint32_t count = child.count > 0 ? child.count : 16;
    std::uint64_t crossed = 0;
    for (std::size_t lane = 0; lane < count; lane += hn::Lanes(d)) {
        Wide3 low = start;
        Wide3 high = start;
        if (child.count > 0) {
            const Wide3 a = Wide3::load(triangles[0], child.first + lane);
            const Wide3 b = Wide3::load(triangles[1], child.first + lane);
            const Wide3 c = Wide3::load(triangles[2], child.first + lane);
            low = a.min(b).min(c);
            high = a.max(b).max(c);
        } else {
            low = Wide3::load(nodes[child.first].min, lane);
            high = Wide3::load(nodes[child.first].max, lane);
        }
        const Wide3 to_box = (low + high) * hn::Set(d, 0.5F) - start;
        const Wide3 half = (high - low) * hn::Set(d, 0.51F) + (to_box.abs() + start.abs()) * hn::Set(d, 1e-5F);
        const Wide3 miss = to_box.cross(along).abs();
        const auto beside =
            hn::Or(hn::Or(miss.x > half.y * steep.z + half.z * steep.y, miss.y > half.z * steep.x + half.x * steep.z),
                   miss.z > half.x * steep.y + half.y * steep.x);
        crossed |= hn::BitsFromMask(d, hn::AndNot(beside, to_box.dot(along) >= hn::Neg(half.dot(steep)))) << lane;
    }
    return static_cast<std::uint32_t>(crossed) & ((1U << count) - 1);
}

}  // namespace

HullKernels hull_kernels() {
    return {furthest, snap, highest_planes, sort_by_plane, greatest, count_greater, reaches, approach, boxes_on_ray};
}

}  // namespace sunder::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sunder {

HWY_EXPORT(hull_kernels);

HullKernels best_hull_kernels() {
    return HWY_DYNAMIC_DISPATCH(hull_kernels)();
}

}  // namespace sunder
#endif
