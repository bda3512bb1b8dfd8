// Cables in a World: they collide with it, and tow, hoist and swing its bodies. Draw them with a CableTube.
//
//     Result<CableId> wire = world.add(CableDef{.start = {.frame = {{0, 8, 0}}}, .end = Attachment{ball}});
#pragma once

#include "sunder/cable/properties.h"
#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/physics/channels.h"
#include "sunder/world/ids.h"

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace sunder {

class CableSystem;
struct Blade;

/// Holds one of a cable's points, which are numbered from zero at the start to `segments` at the end.
struct CableTie {
    std::uint32_t point = 0;
    Attachment to;
};

/// A cable begins at rest in the curve that it would hang in, on top of whatever is in the way.
struct CableDef {
    Attachment start;
    std::optional<Attachment> end;  ///< With none, the end hangs free.
    bool start_free = false;        ///< The start is laid at `start`, but not held there.
    bool end_free = false;
    std::vector<Vec3> route;  ///< Places in the world that it is laid through, as over a beam. They do not hold it.
    std::vector<CableTie> ties;

    /// At rest, in metres. By default it just reaches from the start along the route to the end, or else is one metre.
    std::optional<float> length;
    std::uint32_t segments = 16;
    CableProperties properties;
    CollisionProfile collision{.channel = Channel::cable};
    bool pulls = true;      ///< If not, it follows bodies and is pushed by them, but never moves them.
    std::uint64_t key = 0;  ///< See World::find().
};

/// One unbroken run of a cable. Strand zero has the start, and each cut or tear makes the next strand from what lay
/// past it. A CableId converts to its strand zero.
struct CableStrand {
    CableId cable;
    std::uint32_t index = 0;

    CableStrand(CableId of = {}, std::uint32_t strand = 0) : cable(of), index(strand) {}
    bool operator==(const CableStrand&) const = default;
};

/// A cut or tear is told by a `broke` event, whose `part` is the new strand. An attachment whose object is gone lets
/// go, with a `detached` event. Lists are empty for a stale id, and last until the next call that is not const.
class Cables {
public:
    explicit Cables(CableSystem& system) : system_(system) {}

    /// Holds a point, in place of what held it. Calling it in every step moves the point.
    Status attach(CableStrand strand, std::uint32_t point, const Attachment& to);
    Status release(CableStrand strand, std::uint32_t point);
    /// Winds cable in or out at the start, at `speed` m/s, until `length` is left.
    Status reel(CableStrand strand, float length, float speed);
    /// Cuts at a share of the length, above zero and below one, and gives the new strand. The two share out the
    /// points, and each counts them from zero. A replica cuts nothing, and gives a null strand.
    Result<CableStrand> cut(CableStrand strand, float fraction);
    /// Cuts every strand wherever it crosses a blade in world space, whatever its strength, and gives the number of
    /// cuts. The new ends are pushed apart at `speed`. See sunder/asset/wreck.h.
    Result<std::uint32_t> slice(CableId cable, const Blade& blade, float speed = 0);
    Status set_properties(CableStrand strand, const CableProperties& properties);
    /// For a cable that nobody sees. It costs nothing, and still bears its loads but cannot tear.
    Status set_paused(CableId cable, bool paused);

    std::uint32_t strand_count(CableId cable) const;
    std::span<const Vec3> points(CableStrand strand) const;
    /// Replaces `points` with where to draw them: between the last two steps, by World::blend().
    Status interpolated_points(CableStrand strand, std::vector<Vec3>& points) const;
    /// For each point, metres from a mark that is fixed in the material. They keep a tube's texture from sliding.
    std::span<const float> distances(CableStrand strand) const;
    /// The share of the length at which a strand comes nearest to a place, for cut().
    Result<float> fraction_near(CableStrand strand, const Vec3& place) const;

    /// N: the greatest along the strand, or that at a share of its length.
    Result<float> tension(CableStrand strand, std::optional<float> fraction = {}) const;
    Result<float> length(CableStrand strand) const;  ///< At rest.
    Result<CableProperties> properties(CableStrand strand) const;
    bool awake(CableStrand strand) const;

private:
    CableSystem& system_;
};

}  // namespace sunder
