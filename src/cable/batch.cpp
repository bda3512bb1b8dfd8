#include "cable/batch.h"

#include "cable/simd.h"
#include "core/random.h"

#include <algorithm>
#include <ranges>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cable/batch.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cable/lane_math.h"

HWY_BEFORE_NAMESPACE();
namespace sunder::HWY_NAMESPACE::cable_lanes {

/// The most that one step of Newton's method turns a segment, in radians. Its linear model fails beyond that.
constexpr double max_turn = 0.7;

/// No real cable is straight, so none stands as a column: a node that is squeezed is also nudged aside.
HWY_INLINE V3 flaw(std::uint32_t node) {
    static constexpr auto flaws = [] {
        std::array<double, 64 + 2> values{};
        for (std::size_t i = 0; i < values.size(); ++i) {
            values[i] = 2e-5 * (static_cast<double>(scramble(i + 1) & 255) - 127.5);
        }
        return values;
    }();
    const double* parts = &flaws[3 * node % 64];
    return {all(parts[0]), all(parts[1]), all(parts[2])};
}

/// The mass of node `i`, in segments.
HWY_INLINE V mass_share(V last, std::uint32_t i) {
    return hn::IfThenElse(all(i) < last, all(i == 0 ? 0.5 : 1), hn::IfThenElseZero(all(i) == last, all(0.5)));
}

HWY_INLINE V3 wind_acceleration(const SpanBatch& batch, Slice at, std::uint32_t i) {
    const std::uint32_t before = i == 0 ? 0 : i - 1;
    const V3 here = at(batch.rows[i].coasting);
    const V3 next = at(batch.rows[std::min(i + 1, batch.row_count - 1)].coasting);
    const V3 along = choose(all(i) < at(batch.segments), next, here) - at(batch.rows[before].coasting);
    const V3 air = at(batch.wind) - at(batch.rows[i].velocity);
    const V3 across = air - along * (dot(air, along) / hn::Max(dot(along, along), all(tiny)));
    const V rate = at(batch.drag) * hn::Sqrt(dot(across, across));
    return across * (rate / (all(1) + rate * all(batch.substep)));
}

/// Twice the way from node `i` to the middle of its neighbours. Zero at the ends, which are hinges.
HWY_INLINE V3 bend_at(const SpanBatch& batch, Slice at, std::uint32_t i) {
    if (i + 1 >= batch.row_count) return zero3();
    const V3 here = at(batch.rows[i].coasting);
    const V3 bend = (at(batch.rows[i + 1].coasting) - here) - (here - at(batch.rows[i - 1].coasting));
    return choose(all(i) < at(batch.segments), bend, zero3());
}

/// Adds the forces that depend on a node's neighbours.
void add_wind_and_bending(SpanBatch& batch, Slice at) {
    V3 bend_before = zero3();
    V3 bend = zero3();
    for (std::uint32_t i = 0; i < batch.row_count; ++i) {
        V3 force = at(batch.rows[i].force);
        if (batch.has_wind)
            force =
                force + wind_acceleration(batch, at, i) * mass_share(at(batch.segments), i) * at(batch.segment_mass);
        if (batch.has_bending) {
            const V3 bend_after = bend_at(batch, at, i + 1);
            force = force + ((bend - bend_before) - (bend_after - bend)) * at(batch.bending);
            bend_before = bend;
            bend = bend_after;
        }
        at.store(batch.rows[i].force, force);
    }
}

void predict_slice(SpanBatch& batch, Slice at) {
    const std::span rows(batch.rows.data(), batch.row_count);
    const V h = all(batch.substep);
    const V per_h2 = all(1 / (batch.substep * batch.substep));
    const V last = at(batch.segments);
    V3 calm = at(batch.calm_velocity);
    for (std::uint32_t i = 0; i < rows.size(); ++i) {
        NodeRow& row = rows[i];
        const V3 velocity = at(row.velocity);
        const V3 coasting = at(row.position) + velocity * h;
        const auto has_segment = all(i) < last;
        const V mass = mass_share(last, i) * at(batch.segment_mass);
        const V3 acceleration = at(batch.acceleration) + (calm - velocity) * at(batch.damping);
        const auto squeezed = hn::And(has_segment, at(row.tension) < all(0));
        V3 force = acceleration * mass;
        if (!hn::AllFalse(Tag(), squeezed)) force = force + flaw(i) * hn::IfThenElseZero(squeezed, at(row.tension));
        at.store(row.coasting, coasting);
        at.store(row.position, coasting);
        at.store(row.force, force);
        at.store(row.inertia, hn::IfThenElse(all(i) > last, all(1), mass * per_h2));
        at.store(row.stiffness, hn::IfThenElseZero(has_segment, at(batch.stiffness)));
        at.store(row.rest, at(batch.rest));
        calm = calm + at(batch.calm_increment);
    }
    if (batch.has_wind || batch.has_bending) add_wind_and_bending(batch, at);
}

/// Bending couples nodes that are two apart, so its force is explicit. Resisting a segment's turn by this much bounds
/// its stiffness closely enough to keep that stable.
HWY_INLINE V steadying_of(const SpanBatch& batch, Slice at) {
    return all(3.5) * at(batch.bending);
}

/// Short loops of their own, so that many rows' roots and divisions are under way at once.
void measure_segments(SpanBatch& batch, Slice at) {
    const std::span rows(batch.rows.data(), batch.row_count);
    V3 next = at(rows.back().position);
    for (NodeRow& row : std::views::reverse(rows)) {
        const V3 edge = next - at(row.position);
        next = at(row.position);
        at.store(row.direction, edge);
        at.store(row.length, hn::Sqrt(hn::Max(dot(edge, edge), all(tiny))));
    }
    const V steadying = steadying_of(batch, at);
    const V shortest = all(0.01) * at(batch.segment_length);
    const auto active = at(batch.active) > all(0);
    for (NodeRow& row : rows) {
        const V per_length = all(1) / hn::Max(at(row.length), shortest);
        const V stiffness = at(row.stiffness);
        const V tension = at(row.tension);
        at.store(row.direction, at(row.direction) * per_length);
        at.store(row.tension, hn::IfThenElse(active, stiffness * (at(row.length) - at(row.rest)), tension));
        at.store(row.sideways, hn::IfThenElseZero(stiffness > all(0), hn::Abs(tension) * per_length + steadying));
    }
}

/// Eliminates node after node, from the start of the spans to their end.
template <bool with_contacts>
void eliminate(SpanBatch& batch, Slice at) {
    const std::span rows(batch.rows.data(), batch.row_count);
    const V steadying = steadying_of(batch, at);
    Sym matrix = zero6();
    V3 force = zero3();
    for (std::size_t i = 0; i < rows.size(); ++i) {
        NodeRow& row = rows[i];
        batch.ahead.fetch();
        const V3 moved = at(row.position) - at(row.coasting);
        const V3 direction = at(row.direction);
        const V stiffness = at(row.stiffness);
        const V steady = hn::IfThenElseZero(stiffness > all(0), steadying);
        const V sideways = at(row.sideways);
        const Sym spring = plus_diagonal(outer(direction, stiffness + steady - sideways), sideways);
        V3 pull = direction * at(row.tension);
        if (batch.has_bending) {
            const NodeRow& next = rows[std::min(i + 1, rows.size() - 1)];
            pull = pull + (at(next.position) - at(next.coasting) - moved) * steady;
        }

        const V inertia = at(row.inertia);
        matrix = plus_diagonal(matrix + spring, inertia);
        force = force + pull + at(row.force) - moved * inertia;
        Sym coupling = spring;
        if constexpr (with_contacts) {
            const ContactRow& contacts = batch.contact_rows[i];
            matrix = matrix + at(contacts.own);
            force = force + at(contacts.force);
            coupling = coupling - at(contacts.next);
        }

        const Factor factor = factorize(matrix);
        at.store(row.factor, factor.parts);
        at.store(row.move, force);

        const Reduced reduced = reduce(factor, coupling, force);
        matrix = spring - reduced.matrix;
        force = reduced.force - pull;
    }
}

/// Finds each node's move from that of the next, and makes it.
template <bool with_contacts>
void substitute(SpanBatch& batch, Slice at) {
    const std::span rows(batch.rows.data(), batch.row_count);
    const auto active = at(batch.active) > all(0);
    const V steadying = steadying_of(batch, at);
    V3 next_move = zero3();
    V most_turn = all(0);
    V most_move = all(0);
    V peak = all(0);
    for (std::size_t i = rows.size(); i-- > 0;) {
        NodeRow& row = rows[i];
        batch.ahead.fetch();
        const V3 direction = at(row.direction);
        const V stiffness = at(row.stiffness);
        const auto real = stiffness > all(0);
        const V sideways = at(row.sideways);
        const V lengthways = stiffness + hn::IfThenElseZero(real, steadying) - sideways;
        V3 force = at(row.move) + next_move * sideways + direction * (lengthways * dot(direction, next_move));
        if constexpr (with_contacts) force = force - at(batch.contact_rows[i].next) * next_move;
        const V3 move = solve(Factor{at(row.factor)}, force);

        const V3 change = next_move - move;
        const V growth = dot(direction, change);
        const V tension = hn::IfThenElse(active, at(row.tension) + stiffness * growth, at(row.tension));
        at.store(row.tension, tension);
        at.store(row.position, choose(active, at(row.position) + move, at(row.position)));
        at.store(row.move, move);
        most_turn = hn::Max(most_turn, hn::IfThenElseZero(real, dot(change, change) - growth * growth));
        most_move = hn::Max(most_move, dot(move, move));
        peak = hn::Max(peak, tension);
        next_move = move;
    }
    const V turn_squared = most_turn / (at(batch.segment_length) * at(batch.segment_length));
    at.store(batch.turn_squared, hn::IfThenElse(active, turn_squared, at(batch.turn_squared)));
    at.store(batch.move_squared, hn::IfThenElse(active, most_move, at(batch.move_squared)));
    at.store(batch.peak_tension, hn::IfThenElse(active, peak, at(batch.peak_tension)));
}

/// Takes back as much of the last move as went past `max_turn`.
void limit_turns(SpanBatch& batch, Slice at) {
    const auto too_far = hn::And(at(batch.active) > all(0), at(batch.turn_squared) > all(max_turn * max_turn));
    if (hn::AllFalse(Tag(), too_far)) return;
    const V excess = all(1) - all(max_turn) / hn::Sqrt(at(batch.turn_squared));
    for (NodeRow& row : std::span(batch.rows.data(), batch.row_count)) {
        at.store(row.position, choose(too_far, at(row.position) - at(row.move) * excess, at(row.position)));
    }
}

template <bool with_contacts>
void improve_slice(SpanBatch& batch, Slice at) {
    if (hn::AllFalse(Tag(), at(batch.active) > all(0))) return;
    measure_segments(batch, at);
    eliminate<with_contacts>(batch, at);
    substitute<with_contacts>(batch, at);
    limit_turns(batch, at);
}

/// Calls `visit(lanes, lanes, offset)` for neighbouring numbers of a CableNode, until it has covered all seven.
template <class Visit>
HWY_INLINE void for_number_pairs(NodeRow& row, Visit visit) {
    static_assert(sizeof(CableNode) == 7 * sizeof(double));
    visit(row.position.x, row.position.y, 0);
    visit(row.position.z, row.velocity.x, 2);
    visit(row.velocity.y, row.velocity.z, 4);
    visit(row.velocity.z, row.tension, 5);
}

/// Node `i` of each lane, or `spare` for a lane that is shorter.
HWY_INLINE Records records_of(const SpanBatch& batch, Slice at, std::size_t i, CableNode& spare) {
    Records records;
    HWY_UNROLL(8)
    for (std::size_t lane = 0; lane < records.size(); ++lane) {
        const std::span<CableNode> nodes = batch.nodes[at.first + lane];
        records[lane] = reinterpret_cast<double*>(i < nodes.size() ? &nodes[i] : &spare);
    }
    return records;
}

void gather_lanes(SpanBatch& batch) {
    CableNode none;
    for (std::size_t lane = 0; lane < batch_lanes; lane += hn::Lanes(Tag())) {
        const Slice at{lane};
        for (std::size_t i = 0; i < batch.row_count; ++i) {
            const Records nodes = records_of(batch, at, i, none);
            for_number_pairs(batch.rows[i], [&](Lanes& first, Lanes& second, std::size_t offset)
                                                HWY_ATTR { at.load_pairs(first, second, nodes, offset); });
        }
    }
}

void predict_lanes(SpanBatch& batch) {
    for (std::size_t lane = 0; lane < batch_lanes; lane += hn::Lanes(Tag())) predict_slice(batch, {lane});
}

void improve_lanes(SpanBatch& batch) {
    for (std::size_t lane = 0; lane < batch_lanes; lane += hn::Lanes(Tag())) {
        batch.has_contacts ? improve_slice<true>(batch, {lane}) : improve_slice<false>(batch, {lane});
    }
}

void take_lane_velocities(SpanBatch& batch) {
    const std::span rows(batch.rows.data(), batch.row_count);
    for (std::size_t lane = 0; lane < batch_lanes; lane += hn::Lanes(Tag())) {
        const Slice at{lane};
        const V per_h = at(batch.active) * all(1 / batch.substep);
        for (std::uint32_t i = 0; i < rows.size(); ++i) {
            NodeRow& row = rows[i];
            at.store(row.velocity, at(row.velocity) + (at(row.position) - at(row.coasting)) * per_h);
        }
    }
}

void scatter_lanes(SpanBatch& batch) {
    CableNode unused;
    const std::span rows(batch.rows.data(), batch.row_count);
    for (std::size_t lane = 0; lane < batch_lanes; lane += hn::Lanes(Tag())) {
        const Slice at{lane};
        const V3 first = at(rows[0].position);
        V3 low = first;
        V3 high = first;
        V top = all(0);
        V sum = all(0);
        for (std::uint32_t i = 0; i < rows.size(); ++i) {
            const auto real = all(i) <= at(batch.segments);
            const V3 p = choose(real, at(rows[i].position), first);
            const V3 velocity = at(rows[i].velocity);
            const V squared = hn::IfThenElseZero(real, dot(velocity, velocity));
            low = {hn::Min(low.x, p.x), hn::Min(low.y, p.y), hn::Min(low.z, p.z)};
            high = {hn::Max(high.x, p.x), hn::Max(high.y, p.y), hn::Max(high.z, p.z)};
            top = hn::Max(top, squared);
            sum = sum + squared;
            const Records nodes = records_of(batch, at, i, unused);
            for_number_pairs(rows[i], [&](const Lanes& one, const Lanes& other, std::size_t offset)
                                          HWY_ATTR { at.store_pairs(one, other, nodes, offset); });
        }
        at.store(batch.low, low);
        at.store(batch.high, high);
        at.store(batch.top_speed_squared, top);
        at.store(batch.speeds_squared, sum);
    }
}

}  // namespace sunder::HWY_NAMESPACE::cable_lanes
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sunder {

HWY_EXPORT_T(GatherTable, cable_lanes::gather_lanes);
HWY_EXPORT_T(PredictTable, cable_lanes::predict_lanes);
HWY_EXPORT_T(ImproveTable, cable_lanes::improve_lanes);
HWY_EXPORT_T(VelocityTable, cable_lanes::take_lane_velocities);
HWY_EXPORT_T(ScatterTable, cable_lanes::scatter_lanes);

void gather(SpanBatch& batch) {
    HWY_DYNAMIC_DISPATCH_T(GatherTable)(batch);
}

void predict(SpanBatch& batch) {
    HWY_DYNAMIC_DISPATCH_T(PredictTable)(batch);
}

void improve(SpanBatch& batch) {
    HWY_DYNAMIC_DISPATCH_T(ImproveTable)(batch);
}

void take_velocities(SpanBatch& batch) {
    HWY_DYNAMIC_DISPATCH_T(VelocityTable)(batch);
}

void scatter(SpanBatch& batch) {
    HWY_DYNAMIC_DISPATCH_T(ScatterTable)(batch);
}

}  // namespace sunder
#endif
