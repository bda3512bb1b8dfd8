// Keeps a TautLine tight. A leg that cuts into something gets a bend there, a bend that no longer presses is taken out,
// and bends slide sideways as far as friction lets them. Every move of a leg is swept, so the line never changes sides.
#pragma once

#include "cable/obstacles.h"
#include "cable/taut_line.h"

#include <array>
#include <optional>
#include <span>

namespace sunder {

struct LineSetting {
    std::span<Obstacle> obstacles;
    double radius = 0;    ///< How far from them the line is kept.
    double friction = 0;  ///< A bend has the geometric mean of this and the collider's.
};

class Tightener {
public:
    /// Round the obstacles where they are now.
    void tighten(TautLine& line, const LineSetting& setting);
    /// Takes its ends to new places, and the obstacles from the start of a step to its end.
    void advance(TautLine& line, const Segment& ends, const LineSetting& setting, double seconds);
    /// Whether nothing is in the way of a straight line. What either end is inside does not count.
    bool is_clear(const Segment& line, const LineSetting& setting);

private:
    /// What is known of the leg that ends at a waypoint.
    enum class Known : std::uint8_t {
        nothing,
        clear,
        was_in_place,  ///< It was clear at `was`, with the obstacles as they are.
        was_earlier,   ///< It was clear at `was`, with the obstacles as they were.
    };
    struct Waypoint : Bend {
        const Obstacle* on = nullptr;  ///< Null at an end, and for a place in a sketch that is in the air.
        Known known = Known::nothing;
        Segment was;
    };
    /// The tridiagonal equation of one bend's slide.
    struct Slip {
        DVec3 way{0};
        double distance = 0;
        double own = 0;
        double next = 0;
    };

    void begin(const LineSetting& setting, const Segment& ends);
    void box_obstacles();
    void load(const TautLine& line);
    void store(TautLine& line) const;
    void put_on(Waypoint& waypoint, const Obstacle& obstacle, const Nearest& found) const;
    bool settle(Waypoint& waypoint, double reach, bool any_body) const;
    bool is_buried_in(std::uint64_t body, std::array<bool, 2> ends) const;
    void carry(const Segment& ends);
    std::optional<Waypoint> find_snag(const Waypoint& from, const Waypoint& to, std::array<bool, 2> at_ends,
                                      double& along) const;
    void pull();

    // In tightener_slide.cpp.
    void pull_and_slide();
    DVec3 pull_at(std::size_t i) const;
    DVec3 ruling_at(std::size_t i) const;
    bool solve_slips(std::size_t first, std::size_t end);
    bool is_blocked(const Waypoint& from, const DVec3& to) const;
    bool slide(std::size_t first, std::size_t end);

    LineSetting setting_;
    double tolerance_ = 0;                   ///< How far a leg may cut into a skin.
    std::array<std::uint64_t, 2> buried_{};  ///< The body that each end is inside, by which its leg leaves freely.
    std::vector<Aabb> boxes_;                ///< Of the obstacles' skins, through their last move.
    std::vector<Waypoint> way_;              ///< With both ends.
    std::vector<Waypoint> ahead_;
    std::vector<Slip> slips_;
};

}  // namespace sunder
