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

using Row = NodeRow<lane_count>;

HWY_INLINE std::span<Row> rows_of(SpanBatch& batch) {
    return {std::get<Rows<lane_count>>(batch.rows).nodes.data(), batch.row_count};
}

HWY_INLINE const ContactRow<lane_count>& contacts_at(const SpanBatch& batch, std::size_t i) {
    return std::get<Rows<lane_count>>(batch.rows).contacts[i];
}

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

HWY_INLINE V3 wind_acceleration(const SpanBatch& batch, std::span<const Row> rows, std::uint32_t i) {
    const std::uint32_t before = i == 0 ? 0 : i - 1;
    const V3 here = load(rows[i].coasting);
    const V3 next = load(rows[std::min(i + 1, batch.row_count - 1)].coasting);
    const V3 along = choose(all(i) < load(batch.segments), next, here) - load(rows[before].coasting);
    const V3 air = load(batch.wind) - load(rows[i].velocity);
    const V3 across = air - along * (dot(air, along) / hn::Max(dot(along, along), all(tiny)));
    const V rate = load(batch.drag) * hn::Sqrt(dot(across, across));
    return across * (rate / (all(1) + rate * all(batch.substep)));
}

/// Twice the way from node `i` to the middle of its neighbours. Zero at the ends, which are hinges.
HWY_INLINE V3 bend_at(const SpanBatch& batch, std::span<const Row> rows, std::uint32_t i) {
    if (i + 1 >= batch.row_count) return zero3();
    const V3 here = load(rows[i].coasting);
    const V3 bend = (load(rows[i + 1].coasting) - here) - (here - load(rows[i - 1].coasting));
    return choose(all(i) < load(batch.segments), bend, zero3());
}

/// Adds the forces that depend on a node's neighbours.
void add_wind_and_bending(SpanBatch& batch) {
    const std::span<Row> rows = rows_of(batch);
    V3 bend_before = zero3();
    V3 bend = zero3();
    for (std::uint32_t i = 0; i < batch.row_count; ++i) {
        V3 force = load(rows[i].force);
        if (batch.has_wind)
            force = force +
                    wind_acceleration(batch, rows, i) * mass_share(load(batch.segments), i) * load(batch.segment_mass);
        if (batch.has_bending) {
            const V3 bend_after = bend_at(batch, rows, i + 1);
            force = force + ((bend - bend_before) - (bend_after - bend)) * load(batch.bending);
            bend_before = bend;
            bend = bend_after;
        }
        store(rows[i].force, force);
    }
}

void predict_lanes(SpanBatch& batch) {
    const std::span<Row> rows = rows_of(batch);
    const V h = all(batch.substep);
    const V per_h2 = all(1 / (batch.substep * batch.substep));
    const V last = load(batch.segments);
    V3 calm = load(batch.calm_velocity);
    for (std::uint32_t i = 0; i < rows.size(); ++i) {
        Row& row = rows[i];
        const V3 velocity = load(row.velocity);
        const V3 coasting = load(row.position) + velocity * h;
        const auto has_segment = all(i) < last;
        const V mass = mass_share(last, i) * load(batch.segment_mass);
        const V3 acceleration = load(batch.acceleration) + (calm - velocity) * load(batch.damping);
        const auto squeezed = hn::And(has_segment, load(row.tension) < all(0));
        V3 force = acceleration * mass;
        if (!hn::AllFalse(Tag(), squeezed)) force = force + flaw(i) * hn::IfThenElseZero(squeezed, load(row.tension));
        store(row.coasting, coasting);
        store(row.position, coasting);
        store(row.force, force);
        store(row.inertia, hn::IfThenElse(all(i) > last, all(1), mass * per_h2));
        store(row.stiffness, hn::IfThenElseZero(has_segment, load(batch.stiffness)));
        store(row.rest, load(batch.rest));
        calm = calm + load(batch.calm_increment);
    }
    if (batch.has_wind || batch.has_bending) add_wind_and_bending(batch);
}

/// Bending couples nodes that are two apart, so its force is explicit. Resisting a segment's turn by this much bounds
/// its stiffness closely enough to keep that stable.
HWY_INLINE V steadying_of(const SpanBatch& batch) {
    return all(3.5) * load(batch.bending);
}

/// Short loops of their own, so that many rows' roots and divisions are under way at once.
void measure_segments(SpanBatch& batch) {
    const std::span<Row> rows = rows_of(batch);
    V3 next = load(rows.back().position);
    for (Row& row : std::views::reverse(rows)) {
        const V3 edge = next - load(row.position);
        next = load(row.position);
        store(row.direction, edge);
        store(row.length, hn::Sqrt(hn::Max(dot(edge, edge), all(tiny))));
    }
    const V steadying = steadying_of(batch);
    const V shortest = all(0.01) * load(batch.segment_length);
    const auto active = load(batch.active) > all(0);
    for (Row& row : rows) {
        const V per_length = all(1) / hn::Max(load(row.length), shortest);
        const V stiffness = load(row.stiffness);
        const V tension = load(row.tension);
        store(row.direction, load(row.direction) * per_length);
        store(row.tension, hn::IfThenElse(active, stiffness * (load(row.length) - load(row.rest)), tension));
        store(row.sideways, hn::IfThenElseZero(stiffness > all(0), hn::Abs(tension) * per_length + steadying));
    }
}

/// Eliminates node after node, from the start of the spans to their end. Here and on the way back each node waits for
/// the last, so sums take what comes from it as late as they can.
template <bool with_contacts, bool with_bending>
void eliminate(SpanBatch& batch) {
    const std::span<Row> rows = rows_of(batch);
    const V steadying = steadying_of(batch);
    Sym spring_before = zero6();
    Sym handed_on = zero6();
    V3 force = zero3();
    for (std::size_t i = 0; i < rows.size(); ++i) {
        Row& row = rows[i];
        batch.ahead.fetch();
        const V3 moved = load(row.position) - load(row.coasting);
        const V3 direction = load(row.direction);
        V stiffness = load(row.stiffness);
        V3 pull = direction * load(row.tension);
        if constexpr (with_bending) {
            const V steady = hn::IfThenElseZero(stiffness > all(0), steadying);
            const Row& next = rows[std::min(i + 1, rows.size() - 1)];
            pull = pull + (load(next.position) - load(next.coasting) - moved) * steady;
            stiffness = stiffness + steady;
        }
        const V sideways = load(row.sideways);
        const Sym spring = plus_diagonal(outer(direction, stiffness - sideways), sideways);

        const V inertia = load(row.inertia);
        Sym matrix = plus_diagonal(spring_before + spring, inertia) - handed_on;
        force = force + pull + load(row.force) - moved * inertia;
        Sym coupling = spring;
        if constexpr (with_contacts) {
            const auto& contacts = contacts_at(batch, i);
            matrix = matrix + load(contacts.own);
            force = force + load(contacts.force);
            coupling = coupling - load(contacts.next);
        }

        const Factor factor = factorize(matrix);
        store(row.factor, factor.parts);
        store(row.move, force);

        const Reduced reduced = reduce(factor, coupling, force);
        spring_before = spring;
        handed_on = reduced.matrix;
        force = reduced.force - pull;
    }
}

/// Finds each node's move from that of the next, and makes it.
template <bool with_contacts>
void substitute(SpanBatch& batch) {
    const std::span<Row> rows = rows_of(batch);
    const auto active = load(batch.active) > all(0);
    const V steadying = steadying_of(batch);
    V3 next_move = zero3();
    V most_turn = all(0);
    V most_move = all(0);
    V peak = all(0);
    for (std::size_t i = rows.size(); i-- > 0;) {
        Row& row = rows[i];
        batch.ahead.fetch();
        const V3 direction = load(row.direction);
        const V stiffness = load(row.stiffness);
        const auto real = stiffness > all(0);
        const V sideways = load(row.sideways);
        const V lengthways = stiffness + hn::IfThenElseZero(real, steadying) - sideways;
        const V along = direction.z * next_move.z + direction.y * next_move.y + direction.x * next_move.x;
        V3 force = load(row.move) + next_move * sideways + (direction * lengthways) * along;
        if constexpr (with_contacts) force = force - load(contacts_at(batch, i).next) * next_move;
        const V3 move = solve(Factor{load(row.factor)}, force);

        const V3 change = next_move - move;
        const V growth = dot(direction, change);
        // Where there is no segment the sum is zero too, but its sign depends on the longest span in the batch.
        const V solved = hn::IfThenElseZero(real, load(row.tension) + stiffness * growth);
        const V tension = hn::IfThenElse(active, solved, load(row.tension));
        store(row.tension, tension);
        store(row.position, choose(active, load(row.position) + move, load(row.position)));
        store(row.move, move);
        most_turn = hn::Max(most_turn, hn::IfThenElseZero(real, dot(change, change) - growth * growth));
        most_move = hn::Max(most_move, dot(move, move));
        peak = hn::Max(peak, tension);
        next_move = move;
    }
    const V turn_squared = most_turn / (load(batch.segment_length) * load(batch.segment_length));
    store(batch.turn_squared, hn::IfThenElse(active, turn_squared, load(batch.turn_squared)));
    store(batch.move_squared, hn::IfThenElse(active, most_move, load(batch.move_squared)));
    store(batch.peak_tension, hn::IfThenElse(active, peak, load(batch.peak_tension)));
}

/// Takes back as much of the last move as went past `max_turn`.
void limit_turns(SpanBatch& batch) {
    const auto too_far = hn::And(load(batch.active) > all(0), load(batch.turn_squared) > all(max_turn * max_turn));
    if (hn::AllFalse(Tag(), too_far)) return;
    const V excess = all(1) - all(max_turn) / hn::Sqrt(load(batch.turn_squared));
    for (Row& row : rows_of(batch)) {
        store(row.position, choose(too_far, load(row.position) - load(row.move) * excess, load(row.position)));
    }
}

template <bool with_contacts>
void solve_rows(SpanBatch& batch) {
    batch.has_bending ? eliminate<with_contacts, true>(batch) : eliminate<with_contacts, false>(batch);
    substitute<with_contacts>(batch);
}

void improve_lanes(SpanBatch& batch) {
    measure_segments(batch);
    batch.has_contacts ? solve_rows<true>(batch) : solve_rows<false>(batch);
    limit_turns(batch);
}

/// Calls `visit(lanes, lanes, offset)` for neighbouring numbers of a CableNode, until it has covered all seven.
template <class Visit>
HWY_INLINE void for_number_pairs(Row& row, Visit visit) {
    static_assert(sizeof(CableNode) == 7 * sizeof(double));
    visit(row.position.x, row.position.y, 0);
    visit(row.position.z, row.velocity.x, 2);
    visit(row.velocity.y, row.velocity.z, 4);
    visit(row.velocity.z, row.tension, 5);
}

/// Node `i` of each lane, or `spare` for a lane that is shorter.
HWY_INLINE Records records_of(const SpanBatch& batch, std::size_t i, CableNode& spare) {
    Records records;
    HWY_UNROLL(8)
    for (std::size_t lane = 0; lane < records.size(); ++lane) {
        const std::span<CableNode> nodes = batch.nodes[lane];
        records[lane] = reinterpret_cast<double*>(i < nodes.size() ? &nodes[i] : &spare);
    }
    return records;
}

std::size_t count_lanes() {
    return lane_count;
}

void gather_lanes(SpanBatch& batch) {
    if (!std::holds_alternative<Rows<lane_count>>(batch.rows)) batch.rows = Rows<lane_count>();
    auto& [rows, contacts] = std::get<Rows<lane_count>>(batch.rows);
    if (rows.size() < batch.row_count) {
        rows.resize(batch.row_count);
        contacts.resize(batch.row_count);
    }
    CableNode none;
    for (std::size_t i = 0; i < batch.row_count; ++i) {
        const Records nodes = records_of(batch, i, none);
        for_number_pairs(rows[i], [&](auto& one, auto& other, std::size_t offset)
                                      HWY_ATTR { load_pairs(one, other, nodes, offset); });
    }
}

void take_lane_velocities(SpanBatch& batch) {
    const V per_h = load(batch.active) * all(1 / batch.substep);
    for (Row& row : rows_of(batch)) {
        store(row.velocity, load(row.velocity) + (load(row.position) - load(row.coasting)) * per_h);
    }
}

void scatter_lanes(SpanBatch& batch) {
    CableNode unused;
    const std::span<Row> rows = rows_of(batch);
    const V3 first = load(rows[0].position);
    V3 low = first;
    V3 high = first;
    V top = all(0);
    V sum = all(0);
    for (std::uint32_t i = 0; i < rows.size(); ++i) {
        const auto real = all(i) <= load(batch.segments);
        const V3 p = choose(real, load(rows[i].position), first);
        const V3 velocity = load(rows[i].velocity);
        const V squared = hn::IfThenElseZero(real, dot(velocity, velocity));
        low = {hn::Min(low.x, p.x), hn::Min(low.y, p.y), hn::Min(low.z, p.z)};
        high = {hn::Max(high.x, p.x), hn::Max(high.y, p.y), hn::Max(high.z, p.z)};
        top = hn::Max(top, squared);
        sum = sum + squared;
        const Records nodes = records_of(batch, i, unused);
        for_number_pairs(rows[i], [&](const auto& one, const auto& other, std::size_t offset)
                                      HWY_ATTR { store_pairs(one, other, nodes, offset); });
    }
    store(batch.low, low);
    store(batch.high, high);
    store(batch.top_speed_squared, top);
    store(batch.speeds_squared, sum);
}

}  // namespace sunder::HWY_NAMESPACE::cable_lanes
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sunder {

HWY_EXPORT_T(CountTable, cable_lanes::count_lanes);
HWY_EXPORT_T(GatherTable, cable_lanes::gather_lanes);
HWY_EXPORT_T(PredictTable, cable_lanes::predict_lanes);
HWY_EXPORT_T(ImproveTable, cable_lanes::improve_lanes);
HWY_EXPORT_T(VelocityTable, cable_lanes::take_lane_velocities);
HWY_EXPORT_T(ScatterTable, cable_lanes::scatter_lanes);

std::size_t batch_lanes() {
    return HWY_DYNAMIC_DISPATCH_T(CountTable)();
}

void gather(SpanBatch& batch) {
    HWY_DYNAMIC_DISPATCH_T(GatherTable)(batch);
}

void predict(SpanBatch& batch) {
    HWY_DYNAMIC_DISPATCH_T(PredictTable)(batch);
}

void clear_contacts(SpanBatch& batch) {
    std::visit([&]<std::size_t width>(
                   Rows<width>& rows) { std::fill_n(rows.contacts.begin(), batch.row_count, ContactRow<width>{}); },
               batch.rows);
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
