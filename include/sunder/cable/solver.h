// Cables with no physics engine: the host says where their pins are and what is near them, and reads back points and
// forces. A cable of n segments has points 0 to n. Its pins divide it into spans, counted from the start.
#pragma once

#include "sunder/cable/properties.h"
#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/core/tasks.h"
#include "sunder/mesh/shape.h"

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace sunder {

struct CableSolverDef {
    Vec3 gravity{0, -9.81F, 0};
    Executor* executor = nullptr;  ///< Must outlive the solver. Null is the calling thread.
    bool collide = true;           ///< Whether cables meet each other, and themselves.
};

/// Where a cable begins its life. It starts at rest in the curve that it would hang in, on top of any colliders that
/// it is given by its first step. Pins further apart than its length pull it straight.
struct CableLayout {
    Vec3 start{0};
    std::optional<Vec3> end;  ///< With none, the end is free and the cable hangs from the last place of its route.
    std::vector<Vec3> route;  ///< Places that it is laid through, as over a beam. They do not hold it.
    bool start_pinned = true;
    bool end_pinned = true;
    float length = 1;  ///< At rest, in metres.
    std::uint32_t segments = 16;
    Vec3 velocity{0};
};

/// Holds one point of a cable.
struct CablePin {
    Vec3 position{0};  ///< Where it is at the end of the next step.
    /// 1/kg: the most that the point of a body accelerates for each newton, times the number of spans that pull on
    /// the body. The cable yields just enough to keep its pull stable. Zero if the pull will not be applied.
    float inverse_mass = 0;
    std::uint64_t body = 0;  ///< Near the pin, the cable ignores colliders with this tag, and any that the pin is in.
};

/// Something solid, as it is at the end of the next step.
struct CableCollider {
    const Geometry* geometry = nullptr;  ///< A hull needs its faces. Null stands for `triangle`.
    std::array<Vec3, 3> triangle{};
    Pose pose;
    Vec3 velocity{0};  ///< Of the origin of `pose`.
    Vec3 angular_velocity{0};
    float friction = 0.5F;
    float inverse_mass = 0;  ///< As for a pin.
    std::uint64_t body = 0;  ///< The host's own tag.
};

/// A force on a collider, for the host to apply over its next step.
struct CableContact {
    std::uint64_t body = 0;
    Vec3 point{0};
    Vec3 force{0};
    bool movable = false;  ///< The collider had an inverse mass.
};

/// What one span asks of the bodies at its two ends. A host applies `pulls` over its next step. For a cable that must
/// not stretch under shocks, it also limits the distance from the ends to their `leads`, and gives the tension in that
/// limit to set_load().
struct CableSpanState {
    std::uint32_t first = 0;  ///< The points at its ends.
    std::uint32_t last = 0;
    std::array<Vec3, 2> pulls{};  ///< N, on top of the load.
    /// Where the cable would head from each end if it were taut: the other end, or what it is wrapped round.
    std::array<Vec3, 2> leads{};
    bool wrapped = false;
    /// The most that the two ends may be apart or, if it is wrapped, that their distances to their leads may add up to.
    float reach = 0;
    float stiffness = infinity;  ///< N/m past that.
    float to_reel = 0;           ///< Metres that it has yet to gain, or to lose if negative,
    float reel_speed = 0;        ///< at so many m/s.
};

/// A cable that was pulled harder than its `tear_tension`.
struct CableOverload {
    CableId cable;
    float fraction = 0;  ///< Where, for cut().
    float tension = 0;
};

/// A call that fails changes nothing. Lists are empty for a stale id, and last until the next call that is not const.
class CableSolver {
public:
    static Result<CableSolver> create(const CableSolverDef& def = {});
    CableSolver(CableSolver&&) noexcept;
    CableSolver& operator=(CableSolver&&) noexcept;
    ~CableSolver();

    Result<CableId> add(const CableLayout& layout, const CableProperties& properties = {});
    Status remove(CableId cable);
    bool contains(CableId cable) const;

    // Before a step

    /// Pins a point, or moves its pin. A new pin, or one that jumps further than it could have travelled, carries
    /// the cable along without a jolt.
    Status pin(CableId cable, std::uint32_t point, const CablePin& pin);
    Status unpin(CableId cable, std::uint32_t point);
    /// For the next step alone, which the geometry must outlive. Every triangle of a mesh is tested, so give only
    /// those within reach(). A sleeping cable needs colliders only if they move, and then wakes if they come near.
    Status set_colliders(CableId cable, std::span<const CableCollider> colliders);
    /// The tension, N, that the host's own limit carries for a span. It stays until it is set again.
    Status set_load(CableId cable, std::uint32_t span, float tension);

    Status set_properties(CableId cable, const CableProperties& properties);
    Status set_gravity(const Vec3& gravity);
    /// Takes a finite `offset` from every position, and wakes nothing.
    void shift_origin(const Vec3& offset);
    /// Winds cable in or out at the start, at `speed` m/s, until `length` is left. Only the first span changes, and
    /// it keeps its number of points.
    Status reel(CableId cable, float length, float speed);
    /// Cuts at a share of the length, above zero and below one. The cable keeps what is before the cut, and the rest
    /// becomes the new cable that is returned. They share out the points, and each keeps its pins.
    Result<CableId> cut(CableId cable, float fraction);
    /// Adds a velocity to each point that is not pinned.
    Status push(CableId cable, std::span<const Vec3> velocities);
    /// A paused cable costs nothing. When it goes on, it is carried to where its pins are by then.
    Status set_paused(CableId cable, bool paused);
    /// For when something that it lay on is gone.
    Status wake(CableId cable);

    /// Of any length. Of a hitch, only the last tenth of a second is simulated.
    Status step(float seconds);

    // After a step

    std::span<const Vec3> points(CableId cable) const;
    /// For each point, metres along the cable from a mark that is fixed in its material.
    std::span<const float> distances(CableId cable) const;
    std::span<const CableContact> contacts(CableId cable) const;
    std::span<const CableSpanState> spans(CableId cable) const;
    /// The solver tears nothing by itself: cut() these, or leave that to an authority.
    std::span<const CableOverload> overloads() const;

    /// N: the greatest along the cable, or that at a share of its length.
    Result<float> tension(CableId cable, std::optional<float> fraction = {}) const;
    Result<float> length(CableId cable) const;  ///< At rest.
    Result<CableProperties> properties(CableId cable) const;
    /// What the cable may touch in a next step of `seconds`, with its pins as they have been set.
    Aabb reach(CableId cable, float seconds) const;
    bool awake(CableId cable) const;

    /// For Sunder's own use.
    struct Data;
    Data& data() const { return *data_; }

private:
    explicit CableSolver(std::unique_ptr<Data> data);
    std::unique_ptr<Data> data_;
};

}  // namespace sunder
