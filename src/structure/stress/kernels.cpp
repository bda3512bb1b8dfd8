// One 3-vector lies in four lanes on every processor, so each of them adds in the same order.
#include "structure/stress/kernels.h"

// Wider targets would run the same four lanes.
#define HWY_DISABLED_TARGETS (HWY_SCALAR | HWY_SSSE3 | HWY_SSE4 | (HWY_AVX2 - 1))
#define GetIndex GetIndexForFourLanes  // See core/simd.h.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "structure/stress/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sunder::stress::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::Full128<float> four;
using V = hn::Vec<hn::Full128<float>>;

template <class Vector>
HWY_INLINE V get(const Vector& v) {
    return hn::LoadU(four, &v.x);
}

HWY_INLINE void put(Six& six, V linear, V angular) {
    hn::Store(linear, four, &six.linear.x);
    hn::Store(angular, four, &six.angular.x);
}

HWY_INLINE void add_to(Six& six, V linear, V angular) {
    put(six, hn::Add(get(six.linear), linear), hn::Add(get(six.angular), angular));
}

HWY_INLINE V yzx(V v) {
    return hn::Per4LaneBlockShuffle<3, 0, 2, 1>(v);
}

HWY_INLINE V zxy(V v) {
    return hn::Per4LaneBlockShuffle<3, 1, 0, 2>(v);
}

/// zxy(a × b), which takes one shuffle fewer.
HWY_INLINE V turned_cross(V a, V b) {
    return hn::Sub(hn::Mul(a, yzx(b)), hn::Mul(yzx(a), b));
}

HWY_INLINE V cross(V a, V b) {
    return yzx(turned_cross(a, b));
}

template <class Spring>
HWY_INLINE V bend(const Spring& spring, V v) {
    const V off = get(spring.bending_off);
    return hn::Add(hn::Add(hn::Mul(get(spring.bending_diagonal), v), hn::Mul(off, yzx(v))), zxy(hn::Mul(off, v)));
}

HWY_INLINE double sum_of(V v) {
    Vec4 lanes;
    hn::StoreU(v, four, &lanes.x);
    return double{lanes.x} + lanes.y + lanes.z;
}

/// Moves one body to balance `load` and the pull of later bodies, then adds its own pull on those to `rest`.
HWY_INLINE void relax(const Level& level, std::uint32_t row, const Six& load, Six* motion, Six* rest) {
    const Link* links = level.links.data();
    const std::uint32_t* others = level.others.data();
    const std::uint32_t begin = level.starts[row];
    const std::uint32_t end = level.starts[row + 1];
    const Compliance& own = level.compliances[row];

    V force = get(load.linear);
    V moment = get(load.angular);
    V levers = hn::Zero(four);
    for (std::uint32_t i = begin; i < end; ++i) {
        const Link& link = links[i];
        const Six& other = motion[others[i]];
        const V turn = get(other.angular);
        const V pull =
            hn::Mul(hn::Set(four, link.stiffness), hn::Add(get(other.linear), cross(turn, get(link.other_arm))));
        force = hn::Add(force, pull);
        moment = hn::Add(moment, bend(link, turn));
        levers = hn::Add(levers, turned_cross(get(link.arm), pull));
    }
    const V turn = bend(own, hn::Add(moment, yzx(hn::Sub(levers, turned_cross(get(own.arm), force)))));
    const V shift = hn::Sub(hn::Mul(hn::Set(four, own.linear), force), cross(turn, get(own.arm)));
    put(motion[row], shift, turn);

    for (std::uint32_t i = begin; i < end; ++i) {
        const Link& link = links[i];
        const V pull = hn::Mul(hn::Set(four, link.stiffness), hn::Add(shift, cross(turn, get(link.arm))));
        add_to(rest[others[i]], pull, hn::Add(bend(link, turn), cross(get(link.other_arm), pull)));
    }
}

void sweep_down(const Level& level, Rows rows, const Six* load, Six* motion, Six* rest) {
    for (std::uint32_t row = rows.end; row-- > rows.begin;) {
        rest[row] = {};
        relax(level, row, load[row], motion, rest);
    }
}

void sweep_up(const Level& level, Rows rows, Six* motion, Six* rest) {
    for (std::uint32_t row = rows.begin; row < rows.end; ++row) relax(level, row, rest[row], motion, rest);
}

void gather_loads(const Level& level, Rows rows, const Six* rest, Six* coarse_load) {
    for (std::uint32_t row = rows.begin; row < rows.end; ++row) {
        const V force = get(rest[row].linear);
        add_to(coarse_load[level.parents[row]], force,
               hn::Add(get(rest[row].angular), cross(get(level.offsets[row]), force)));
    }
}

void spread_motions(const Level& level, Rows rows, const Six* coarse_motion, Six* motion, const Six* load, Six* rest) {
    for (std::uint32_t row = rows.begin; row < rows.end; ++row) {
        const Six& coarse = coarse_motion[level.parents[row]];
        const V turn = get(coarse.angular);
        add_to(motion[row], hn::Add(get(coarse.linear), cross(turn, get(level.offsets[row]))), turn);
        rest[row] = load[row];
    }
}

// Differences are taken first: far out on a slender beam they are tiny beside the motions themselves.
double add_reactions(const Level& level, Rows rows, const Six* motion, Six* load) {
    const Link* links = level.links.data();
    const std::uint32_t* others = level.others.data();
    V energy = hn::Zero(four);
    for (std::uint32_t row = rows.begin; row < rows.end; ++row) {
        const V shift = get(motion[row].linear);
        const V turn = get(motion[row].angular);
        V force = get(load[row].linear);
        V moment = get(load[row].angular);
        V levers = hn::Zero(four);
        for (std::uint32_t i = level.starts[row], end = level.starts[row + 1]; i < end; ++i) {
            const Link& link = links[i];
            const Six& other = motion[others[i]];
            const V other_turn = get(other.angular);
            const V swing = hn::Sub(turned_cross(other_turn, get(link.other_arm)), turned_cross(turn, get(link.arm)));
            const V stretch = hn::Add(hn::Sub(get(other.linear), shift), yzx(swing));
            const V twist = hn::Sub(other_turn, turn);
            const V pull = hn::Mul(hn::Set(four, link.stiffness), stretch);
            const V torque = bend(link, twist);
            add_to(load[others[i]], pull, hn::Add(torque, cross(get(link.other_arm), pull)));
            force = hn::Sub(force, pull);
            moment = hn::Sub(moment, torque);
            levers = hn::Add(levers, turned_cross(get(link.arm), pull));
            energy = hn::Add(energy, hn::Add(hn::Mul(pull, stretch), hn::Mul(torque, twist)));
        }
        put(load[row], force, hn::Sub(moment, yzx(levers)));
    }
    return sum_of(energy);
}

double dot(Rows rows, const Six* a, const Six* b) {
    V sum = hn::Zero(four);
    for (std::uint32_t row = rows.begin; row < rows.end; ++row) {
        const V linear = hn::Mul(get(a[row].linear), get(b[row].linear));
        sum = hn::Add(sum, hn::Add(linear, hn::Mul(get(a[row].angular), get(b[row].angular))));
    }
    return sum_of(sum);
}

void add_scaled(Rows rows, const Six* a, float scale, const Six* b, Six* result) {
    const V factor = hn::Set(four, scale);
    for (std::uint32_t row = rows.begin; row < rows.end; ++row) {
        put(result[row], hn::Add(get(a[row].linear), hn::Mul(factor, get(b[row].linear))),
            hn::Add(get(a[row].angular), hn::Mul(factor, get(b[row].angular))));
    }
}

}  // namespace sunder::stress::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sunder::stress {

HWY_EXPORT(sweep_down);
HWY_EXPORT(sweep_up);
HWY_EXPORT(gather_loads);
HWY_EXPORT(spread_motions);
HWY_EXPORT(add_reactions);
HWY_EXPORT(dot);
HWY_EXPORT(add_scaled);

void sweep_down(const Level& level, Rows rows, const Six* load, Six* motion, Six* rest) {
    HWY_DYNAMIC_DISPATCH(sweep_down)(level, rows, load, motion, rest);
}

void sweep_up(const Level& level, Rows rows, Six* motion, Six* rest) {
    HWY_DYNAMIC_DISPATCH(sweep_up)(level, rows, motion, rest);
}

void gather_loads(const Level& level, Rows rows, const Six* rest, Six* coarse_load) {
    HWY_DYNAMIC_DISPATCH(gather_loads)(level, rows, rest, coarse_load);
}

void spread_motions(const Level& level, Rows rows, const Six* coarse_motion, Six* motion, const Six* load, Six* rest) {
    HWY_DYNAMIC_DISPATCH(spread_motions)(level, rows, coarse_motion, motion, load, rest);
}

double add_reactions(const Level& level, Rows rows, const Six* motion, Six* load) {
    return HWY_DYNAMIC_DISPATCH(add_reactions)(level, rows, motion, load);
}

double dot(Rows rows, const Six* a, const Six* b) {
    return HWY_DYNAMIC_DISPATCH(dot)(rows, a, b);
}

void add_scaled(Rows rows, const Six* a, float scale, const Six* b, Six* result) {
    HWY_DYNAMIC_DISPATCH(add_scaled)(rows, a, scale, b, result);
}

}  // namespace sunder::stress
#endif
