// Runs cracks through one shard of a CrackMap. Patterns say where they would like cracks to go; a crack that would
// spoil the map's clearance is bent or left out, so no pattern can make an unsound shard.
#pragma once

#include "glass/crack_map.h"

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace sunder {

struct Waypoint {
    DVec2 point{0};
    std::uint32_t vertex = no_index;  ///< Set once a crack has passed through.
};

/// The way that a crack is to take. Its last stretch goes on until it meets something.
using Course = std::span<Waypoint>;

class Cracker {
public:
    Cracker(CrackMap& map, std::uint32_t first_cell, std::uint32_t hit);

    const CrackMap& map() const { return map_; }
    std::uint32_t first_cell() const { return first_cell_; }

    /// Cracks from the first waypoint, if a crack has passed through that, up to the next crack or edge.
    void run(Course course);

    /// As run(), but a course that starts outside the shard, or leaves it, cracks on from wherever it comes back in.
    void run_across_gaps(Course course);

    /// Runs two courses from the first waypoint of both, which lies in unbroken glass in `cell`. False if there is no
    /// room for that.
    bool run_both_ways(std::uint32_t cell, Course one, Course other, bool across_gaps);

private:
    /// Where a crack meets the ring of its cell: on the side that starts at a corner, or at that corner.
    struct Landing {
        std::size_t corner = 0;
        DVec2 point{0};
        bool at_corner = false;
    };

    /// The front of a crack.
    struct Tip {
        Course course;
        std::size_t next = 1;
        std::uint32_t vertex = no_index;
        bool stopped = false;
    };

    void advance(Tip& tip, bool across_gaps);
    void cross_cell(Tip& tip);
    bool come_back_in(Tip& tip);

    void load_ring(std::uint32_t first_edge);
    std::optional<Landing> trace(Tip& tip);
    std::optional<Landing> first_obstacle(const DVec2& from, const DVec2& to, bool endless) const;
    bool keeps_clear(const DVec2& to, std::size_t landing_side) const;
    bool can_split(std::uint32_t edge, const DVec2& point) const;
    bool opens_towards(std::uint32_t edge, const DVec2& point) const;
    std::uint32_t land(const Landing& landing, Tip& tip);
    void commit(const Landing& landing, Tip& tip);

    CrackMap& map_;
    std::uint32_t first_cell_;
    std::uint32_t shard_;
    std::uint32_t hit_;
    double snap_;                               ///< A crack that passes this near a vertex ends there.
    std::vector<std::array<DVec2, 2>> border_;  ///< The shard's, before these cracks.

    // The cell that a crack is crossing, with its first corner repeated at the end, and the way so far.
    std::vector<DVec2> ring_;
    std::vector<std::uint32_t> ring_edges_;
    std::vector<DVec2> path_;
    std::vector<Waypoint*> bends_;  ///< One for each point of the path but the first.
};

}  // namespace sunder
