// Spans side by side, one in each vector lane, and the two passes that move them.
//
// A substep is implicit Euler. Newton's method solves it, with each segment's tension as an unknown of its own that
// also stiffens the segment sideways (Tournier, Nesme, Gilles and Faure, "Stable constrained dynamics", 2015). The
// matrix is block tridiagonal, so it is solved directly and no mass ratio slows it down.
#pragma once

#include "cable/fetch_queue.h"
#include "cable/node.h"
#include "sunder/core/math.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

/// The same for every vector width, so that the same spans share a batch on every machine.
inline constexpr std::size_t batch_lanes = 8;

struct alignas(64) Lanes {
    std::array<double, batch_lanes> values{};

    double& operator[](std::size_t lane) { return values[lane]; }
    double operator[](std::size_t lane) const { return values[lane]; }
};

struct Lanes3 {
    Lanes x, y, z;

    DVec3 get(std::size_t lane) const { return {x[lane], y[lane], z[lane]}; }
    void set(std::size_t lane, const DVec3& v) {
        x[lane] = v.x;
        y[lane] = v.y;
        z[lane] = v.z;
    }
    void add(std::size_t lane, const DVec3& v) { set(lane, get(lane) + v); }
};

/// A symmetric matrix.
struct Lanes6 {
    Lanes xx, yy, zz, xy, xz, yz;

    /// Adds `every` times the identity, and `outer` times n nᵀ.
    void add(std::size_t lane, double every, double outer, const DVec3& n) {
        xx[lane] += every + outer * n.x * n.x;
        yy[lane] += every + outer * n.y * n.y;
        zz[lane] += every + outer * n.z * n.z;
        xy[lane] += outer * n.x * n.y;
        xz[lane] += outer * n.x * n.z;
        yz[lane] += outer * n.y * n.z;
    }
};

/// One node of each span, and the segment that follows it. Past a span's end there is no stiffness or force.
struct NodeRow {
    Lanes3 position;
    Lanes3 velocity;  ///< At the start of the substep.
    Lanes tension;

    Lanes3 coasting;  ///< Where that velocity alone leads.
    Lanes3 force;     ///< All that is not solved for.
    Lanes inertia;    ///< Mass over the square of the substep.
    Lanes stiffness;  ///< The segment's tension is this times its length past `rest`.
    Lanes rest;

    Lanes3 direction;
    Lanes length;
    Lanes sideways;  ///< The segment's stiffness across itself.

    // From the way down the span, for the way back.
    Lanes6 factor;
    Lanes3 move;
};

/// What contacts and friction add to a row's equations.
struct ContactRow {
    Lanes3 force;
    Lanes6 own;   ///< Stiffness against the node's own move.
    Lanes6 next;  ///< Stiffness against the move of the next.
};

struct SpanBatch {
    std::vector<NodeRow> rows;
    std::vector<ContactRow> contact_rows;
    std::uint32_t row_count = 0;
    std::array<std::span<CableNode>, batch_lanes> nodes;  ///< Empty for a lane that is not used.
    FetchQueue ahead;  ///< What the next batch needs. improve() works it off while it waits on its own results.
    double substep = 0;
    bool has_contacts = false;
    bool has_wind = false;
    bool has_bending = false;

    Lanes segments;
    Lanes segment_length;
    Lanes segment_mass;
    Lanes stiffness;
    Lanes rest;
    Lanes bending;  ///< N/m, for a node's distance from the middle of its neighbours.
    Lanes3 acceleration;
    Lanes damping;          ///< 1/s.
    Lanes3 calm_velocity;   ///< What damping leads to at the first node,
    Lanes3 calm_increment;  ///< and what each further node adds to that.
    Lanes3 wind;
    Lanes drag;  ///< 1/m: the wind accelerates a node by this times the square of its speed across the cable.

    Lanes active;  ///< One, or zero for a lane that improve() must leave alone.

    // What improve() found, as the greatest along each span.
    Lanes turn_squared;  ///< Of a segment, in radians. What is left to solve is of this order.
    Lanes move_squared;
    Lanes peak_tension;

    // What scatter() found.
    Lanes3 low;
    Lanes3 high;
    Lanes top_speed_squared;
    Lanes speeds_squared;  ///< Their sum, which shows a NaN.
};

/// Begins a step: fills the rows from `nodes`.
void gather(SpanBatch& batch);

/// Begins a substep: moves every node at its velocity, and fills in its force, inertia, stiffness and rest.
void predict(SpanBatch& batch);

/// One step of Newton's method.
void improve(SpanBatch& batch);

/// Ends a substep: gives each node the velocity of its move, in the lanes that are `active`.
void take_velocities(SpanBatch& batch);

/// Ends a step: writes `nodes`, and finds each span's bounds and speed.
void scatter(SpanBatch& batch);

}  // namespace sunder
