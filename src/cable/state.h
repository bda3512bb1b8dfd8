// What a CableSolver holds between steps. It works in doubles: a cable may carry a million times the mass of one of its
// points, far from the origin.
#pragma once

#include "cable/node.h"
#include "cable/taut_line.h"
#include "core/slot_map.h"
#include "sunder/cable/solver.h"

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace sunder {

class CableCrossings;
class ShortSteps;
struct CableWorker;

/// What is slower than this, in m/s, counts as at rest.
inline constexpr double still_speed = 0.004;
/// A pin that is this much faster than its cable, in m/s, was teleported.
inline constexpr double teleport_speed = 100;
/// Between pins that nothing can move, a cable with less slack than this share of its length is drawn tight.
inline constexpr double tight_slack = 2e-5;
inline constexpr double standard_gravity = 9.81;

struct CableStep {
    double seconds = 0;  ///< What is simulated.
    double skipped = 0;  ///< The rest of a hitch.
    double whole = 0;    ///< The host's step, of which this may be a part: see short_steps.h.
    std::uint32_t substeps = 1;
    double time = 0;
    Vec3 gravity{0};
    bool bears_wraps = false;  ///< See wraps.h.
};

/// Both in N/m: the damper's is for a move made within one substep.
struct SpringAndDamper {
    double spring = 0;
    double damper = 0;
};

/// The stiffest link to a body that stays well within stability, given that the host applies its force a step late.
inline SpringAndDamper stable_spring(double inverse_mass, double step, double substep) {
    const double spring = 0.5 / (inverse_mass * step * step);
    return {spring, spring * step / substep};
}

struct SpanEnd {
    bool pinned = false;
    bool jumped = false;  ///< The pin is new, so the way to it is no motion.
    CablePin pin;
    double yield = 0;  ///< How far the end segment has given way to a body, in metres.
    DVec3 force{0};    ///< What the span puts on the pin, on top of the load.

    void relax() {
        yield = 0;
        force = DVec3(0);
    }
};

/// A place that pressed on a collider at the end of the last substep.
struct CableTouch {
    std::uint32_t segment = 0;
    double along = 0;  ///< From zero to one in the segment.
    DVec3 point{0};
    DVec3 normal{0};
    DVec3 surface_velocity{0};
    double pressure = 0;   ///< N along the normal.
    double grip = 0;       ///< The most friction, N.
    double most_drag = 0;  ///< N s/m that a body can take and stay stable. Zero for no bound.
    bool movable = false;
    std::uint64_t body = 0;
    double depth = 0;  ///< Under the skin of the collider. It is not kept past the step.
};

/// The force of a cable on this one, which may be the same, at the end of the last step.
struct CablePress {
    std::uint32_t segment = 0;  ///< Counted along the whole cable.
    double along = 0;
    DVec3 force{0};
    CableId other;
    std::uint32_t other_segment = 0;
};

/// A run of equal segments with no pin inside it. Each is solved alone, in one vector lane.
struct CableSpan {
    std::vector<CableNode> nodes;
    std::array<SpanEnd, 2> ends;
    double length = 0;    ///< At rest.
    double withheld = 0;  ///< Of that length, what had no room when the span was laid. It is let out soon after.
    double load = 0;
    bool fresh = true;  ///< Newly laid: it has yet to meet its colliders.
    bool taut = false;  ///< It lies on its line: see taut_span.h.
    std::vector<CableTouch> touches;

    double peak_tension = 0;
    double strain_tension = 0;  ///< Added to every tension that is read, as by fixed pins that are too far apart.
    double top_speed = 0;
    Aabb bounds;

    TautLine line;                 ///< It has no bends unless both ends are pinned, and it runs round something.
    std::vector<float> leg_loads;  ///< See set_leg_loads().
    double first_tension = 0;      ///< Of the line, while it is taut.
    double rub = 0;                ///< What friction adds to the load at its end, and takes from it at its start.
    double bounce_time = 0;        ///< Seconds for which it has been taut with no load.

    bool wrapped() const { return !line.bends.empty(); }
    std::uint32_t segments() const { return static_cast<std::uint32_t>(nodes.size()) - 1; }
    CableNode& node_at(int end) { return end == 0 ? nodes.front() : nodes.back(); }
    const CableNode& node_at(int end) const { return end == 0 ? nodes.front() : nodes.back(); }
};

struct Cable {
    CableProperties properties;
    double density = 1;  ///< kg/m.
    std::vector<CableSpan> spans;
    double mark = 0;  ///< The distance of the start from the mark in the material.
    double reel_to = 0;
    double reel_speed = 0;  ///< Zero when it is not reeling.
    double still_time = 0;
    bool asleep = false;
    bool paused = false;
    bool hurried = false;  ///< Only within a step: see short_steps.h.

    std::vector<CableCollider> colliders;  ///< For one step.
    std::vector<std::uint64_t> wheels;     ///< Likewise: see set_wheels().

    /// Two cables meet if each one's `blocks` has the other's `channel`.
    std::uint64_t channel = 1;
    std::uint64_t blocks = 1;
    std::vector<CablePress> presses;
    std::vector<Vec3> earlier_points;  ///< Before the last step that it took.

    // What callers read. The functions below make it from the rest.
    std::vector<Vec3> points;
    std::vector<float> distances;
    std::vector<CableContact> contacts;
    std::vector<CableSpanState> span_states;

    double length() const;
    /// How far from the middle of the cable a collider is kept.
    double radius() const;
    bool presses_on(CableId other) const;
    void wake() {
        asleep = false;
        still_time = 0;
    }
};

Aabb bounds_of(const CableSpan& span);
double top_speed_of(const Cable& cable);
/// Within which another cable may touch it.
Aabb crossing_bounds(const Cable& cable);

inline bool yields(const SpanEnd& end) {
    return end.pinned && end.pin.inverse_mass > 0;
}
/// Whether a span's tension can move anything that it is tied to, or runs round.
bool can_give(const CableSpan& span);
/// The mass that hangs on a span, kg.
double held_mass_of(const Cable& cable, const CableSpan& span);
/// N for a stretch of the whole length.
double rigidity_of(const Cable& cable, const CableSpan& span);
/// A pin that goes further than this in so many seconds was teleported.
double furthest_move(const CableSpan& span, double seconds);

/// After any change to the number of points or spans.
void publish_all(Cable& cable);
/// After a change of length.
void publish_distances(Cable& cable);
/// After a step.
void publish_contacts(Cable& cable);
/// After one span's part in a step.
void publish_points(Cable& cable, std::uint32_t span);
void publish_state(Cable& cable, std::uint32_t span);

/// The friction on a touch, in N for each m/s at which it slides; and the part of a vector that lies along its surface.
double friction_drag(const CableTouch& touch, double speed);
inline DVec3 tangential(const CableTouch& touch, const DVec3& vector) {
    return vector - glm::dot(vector, touch.normal) * touch.normal;
}

struct SpanJob {
    Cable* cable = nullptr;
    std::uint32_t span = 0;
    std::uint64_t order = 0;  ///< Spans that are alike share a batch.
    double reeled = 0;        ///< The change of length in this step.
    /// Its load is so much heavier that it merely follows, and half as many substeps do.
    bool follows_load = false;
    std::span<const CableNode> nodes;
};

struct CableOutcome {
    bool moves = false;
    bool fell_asleep = false;
    bool curled = false;
    bool pressed = false;
    bool hurried = false;
    Aabb swept;  ///< Empty unless it is awake, and meets other cables.
    std::optional<CableOverload> overload;
};

struct CableSolver::Data {
    Data();
    ~Data();

    CableSolverDef def;
    SlotMap<CableId, Cable> cables;
    double time = 0;
    std::vector<CableOverload> overloads;

    /// The cables that the next step looks at, so that the rest cost nothing.
    std::vector<std::uint32_t> stirred;  ///< Slots.
    std::vector<bool> is_stirred;        ///< By slot.
    std::vector<CableOutcome> outcomes;  ///< Of the last step, for each that was stirred.
    std::vector<CableWorker> workers;
    bool bears_wraps = false;

    std::unique_ptr<CableCrossings> crossings;
    std::unique_ptr<ShortSteps> short_steps;
    std::vector<CableId> crowd;  ///< Those that may meet a cable in the next step, in order.
    bool sleepers_changed = false;
    /// The cables that others have woken, for a host that gives colliders only to those that it knows to be awake. It
    /// is emptied by a step.
    std::vector<CableId> woken;

    void stir(CableId id);
    /// Wakes a cable that sleeps.
    void wake_up(CableId id);
    void wake_pressed(const Cable& cable);
};

/// `fraction` of the way along a cable.
struct CablePlace {
    std::uint32_t span = 0;
    double share = 0;  ///< Of that span.
};
CablePlace place_at(const Cable& cable, double fraction);

/// Each asks for memory that a host will soon use. It finds that through what the one before has brought.
void prefetch_cable(const CableSolver& solver, CableId id);
void prefetch_spans(const CableSolver& solver, CableId id);
void prefetch_ends(const CableSolver& solver, CableId id);

/// Writes or reads all state, for snapshots. The executor stays.
void transfer(Archive& archive, CableSolver& solver);
void transfer(Archive& archive, CableProperties& properties);

}  // namespace sunder
