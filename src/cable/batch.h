// Spans side by side, one in each vector lane, and the two passes that move them.
//
// A substep is implicit Euler. Newton's method solves it, with each segment's tension as an unknown of its own that
// also stiffens the segment sideways (Tournier, Nesme, Gilles and Faure, "Stable constrained dynamics", 2015). The
// matrix is block tridiagonal, so it is solved directly and no mass ratio slows it down.
#pragma once

#include "cable/fetch_queue.h"
#include "cable/lanes.h"
#include "cable/node.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

namespace sunder {

/// One node of each span, and the segment that follows it. Past a span's end there is no stiffness or force.
template <std::size_t width>
struct NodeRow {
    Lanes3<width> position;
    Lanes3<width> velocity;  ///< At the start of the substep.
    Lanes<width> tension;

    Lanes3<width> coasting;  ///< Where that velocity alone leads.
    Lanes3<width> force;     ///< All that is not solved for.
    Lanes<width> inertia;    ///< Mass over the square of the substep.
    Lanes<width> stiffness;  ///< The segment's tension is this times its length past `rest`.
    Lanes<width> rest;

    Lanes3<width> direction;
    Lanes<width> length;
    Lanes<width> sideways;  ///< The segment's stiffness across itself.

    // From the way down the span, for the way back.
    Lanes6<width> factor;
    Lanes3<width> move;
};

/// What contacts and friction add to a row's equations.
template <std::size_t width>
struct ContactRow {
    Lanes3<width> force;
    Lanes6<width> own;   ///< Stiffness against the node's own move.
    Lanes6<width> next;  ///< Stiffness against the move of the next.
};

template <std::size_t width>
struct Rows {
    std::vector<NodeRow<width>> nodes;
    std::vector<ContactRow<width>> contacts;
};

struct SpanBatch {
    /// Exactly one vector wide. Wider rows would overflow the first-level cache, and use only part of each line.
    std::variant<Rows<2>, Rows<4>, Rows<most_lanes>> rows;
    std::uint32_t row_count = 0;
    std::array<std::span<CableNode>, most_lanes> nodes;  ///< Empty for a lane that is not used.
    FetchQueue ahead;  ///< What the next batch needs. improve() works it off while it waits on its own results.
    double substep = 0;
    bool has_contacts = false;
    bool has_wind = false;
    bool has_bending = false;

    Lanes<> segments;
    Lanes<> segment_length;
    Lanes<> segment_mass;
    Lanes<> stiffness;
    Lanes<> rest;
    Lanes<> bending;  ///< N/m, for a node's distance from the middle of its neighbours.
    Lanes3<> acceleration;
    Lanes<> damping;          ///< 1/s.
    Lanes3<> calm_velocity;   ///< What damping leads to at the first node,
    Lanes3<> calm_increment;  ///< and what each further node adds to that.
    Lanes3<> wind;
    Lanes<> drag;  ///< 1/m: the wind accelerates a node by this times the square of its speed across the cable.

    Lanes<> active;  ///< One, or zero for a lane that improve() must leave alone.

    // What improve() found, as the greatest along each span.
    Lanes<> turn_squared;  ///< Of a segment, in radians. What is left to solve is of this order.
    Lanes<> move_squared;
    Lanes<> peak_tension;

    // What scatter() found.
    Lanes3<> low;
    Lanes3<> high;
    Lanes<> top_speed_squared;
    Lanes<> speeds_squared;  ///< Their sum, which shows a NaN.

    /// Calls `use(row)`.
    template <class Use>
    auto with_row(std::uint32_t node, Use use) {
        return std::visit([&](auto& all) { return use(all.nodes[node]); }, rows);
    }
    DVec3 position(std::uint32_t node, std::size_t lane) {
        return with_row(node, [&](const auto& row) { return row.position.get(lane); });
    }
    double tension(std::uint32_t segment, std::size_t lane) {
        return with_row(segment, [&](const auto& row) { return row.tension[lane]; });
    }
};

/// How many spans a batch holds on this processor. No span's result depends on the others in its batch.
std::size_t batch_lanes();

/// Begins a step: makes `row_count` rows, and fills them from `nodes`.
void gather(SpanBatch& batch);

/// Begins a substep: moves every node at its velocity, and fills in its force, inertia, stiffness and rest.
void predict(SpanBatch& batch);

void clear_contacts(SpanBatch& batch);

/// One step of Newton's method.
void improve(SpanBatch& batch);

/// Ends a substep: gives each node the velocity of its move, in the lanes that are `active`.
void take_velocities(SpanBatch& batch);

/// Ends a step: writes `nodes`, and finds each span's bounds and speed.
void scatter(SpanBatch& batch);

}  // namespace sunder
