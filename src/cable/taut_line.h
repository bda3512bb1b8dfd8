// The way that a line takes round solid things when it is pulled tight. It lies on their own surfaces, so it is as
// exact for a coarse cable as for a fine one. Cables and chains both carry their loads along one.
#pragma once

#include "sunder/core/math.h"

#include <cstdint>
#include <vector>

namespace sunder {

class Archive;

/// Where the middle of a line turns, on the skin of a collider.
struct Bend {
    DVec3 point{0};
    DVec3 normal{0};
    std::uint64_t body = 0;
    double friction = 0;
    bool movable = false;

    double tension = 0;  ///< In the leg that follows.
    DVec3 burden{0};     ///< The force of the line's own weight on the collider.
};

/// Bends that follow one another on one body.
struct LineWrap {
    std::size_t first = 0;
    std::size_t last = 0;
    double length = 0;
    double angle = 0;
    double grip = 0;  ///< The sum of friction times angle: the exponent of the capstan law.
};

struct TautLine {
    DVec3 start{0};
    DVec3 end{0};
    std::vector<Bend> bends;
    /// The bends are only places that it is led through, and it has yet to be pulled tight.
    bool sketched = false;

    /// Leg `i` runs from corner `i` to the next, and ends at bend `i`.
    const DVec3& corner(std::size_t i) const { return i == 0 ? start : (i > bends.size() ? end : bends[i - 1].point); }
    std::size_t legs() const { return bends.size() + 1; }
    double leg_length(std::size_t leg) const { return glm::distance(corner(leg), corner(leg + 1)); }
    DVec3 direction(std::size_t leg) const { return normalize_or(corner(leg + 1) - corner(leg), DVec3(0)); }
    double angle_at(std::size_t bend) const;
    double length() const;
    /// So many metres from the start.
    DVec3 point_at(double distance) const;

    /// The one that begins at a bend.
    LineWrap wrap_at(std::size_t bend) const;
    template <class Visit>
    void for_each_wrap(Visit visit) const {
        for (std::size_t bend = 0; bend < bends.size();) {
            const LineWrap wrap = wrap_at(bend);
            visit(wrap);
            bend = wrap.last + 1;
        }
    }

    /// Begins a sketch, to which places are then added as bends.
    void sketch(const DVec3& from, const DVec3& to);
    /// Moves it rigidly.
    void carry(const Pose& by);
};

void transfer(Archive& archive, TautLine& line);

}  // namespace sunder
