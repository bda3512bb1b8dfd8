// The number of radial cracks grows with the square root of the impact speed: Vandenberghe, Vermorel and Villermaux,
// "Star-shaped crack pattern of broken windows", 2013. The other figures here are chosen by eye.
#include "core/saturate.h"
#include "glass/patterns.h"
#include "glass/plane_geometry.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace sunder {
namespace {

constexpr std::uint32_t max_radials = 64;
constexpr std::size_t max_forks = 96;
constexpr std::size_t max_rings = 40;

std::uint32_t radials_at(double speed, double factor) {
    return saturate_to_int<std::uint32_t>(std::round(factor * std::sqrt(speed)), 3, max_radials);
}

/// A radial crack or a fork of one. Its waypoints lie on the rings, from `first_ring` outwards.
struct Arm {
    Course course;
    std::size_t first_ring = 0;
    double gap = 0;  ///< The angle to the next arm, counter-clockwise.
};

class StarCracker {
public:
    StarCracker(Cracker& cracker, const CrackOrigin& origin, const StarPattern& star, Random& random)
        : cracker_(cracker), origin_(origin), star_(star), random_(random) {
        radii_ = {0, std::min(star.first_ring, origin.reach)};
        while (radii_.back() < origin.reach && radii_.size() < max_rings) {
            radii_.push_back(radii_.back() * star.ring_ratio);
        }
        radii_.push_back(2 * std::max(radii_.back(), origin.reach));
    }

    std::uint32_t run() {
        Rays rays(star_.radials, radii_.size(), origin_.point);
        lay_radials(rays);
        const std::uint32_t radials = rays.run(cracker_);
        // Forks join the list, and may fork in their turn.
        for (std::size_t arm = 0; arm < arms_.size(); ++arm) add_forks(arms_[arm]);
        for (const Arm& arm : arms_) add_rings(arm);
        for (const Arm& arm : arms_) add_splinters(arm);
        return radials;
    }

private:
    void lay_radials(Rays& rays) {
        const double step = 2 * pi / star_.radials;
        const double sway = std::min(0.36 * step, 0.3);
        std::vector<double> angles;
        angles.reserve(star_.radials + 1);
        for (std::uint32_t ray = 0; ray < star_.radials; ++ray) {
            angles.push_back(origin_.aim + ray * step + random_.between(-sway, sway));
        }
        angles.push_back(angles[0] + 2 * pi);
        for (std::uint32_t ray = 0; ray < star_.radials; ++ray) {
            lay_course(rays[ray], 0, angles[ray]);
            arms_.push_back({rays[ray], 0, angles[ray + 1] - angles[ray]});
        }
    }

    /// Sets out at `angle`, and curves gently from ring to ring.
    void lay_course(Course course, std::size_t first_ring, double angle) {
        const double stagger = 0.22 * std::min(star_.ring_ratio - 1, 1.0);
        double radius = glm::distance(course[0].point, origin_.point);
        double turn = 0;
        for (std::size_t i = 1; i < course.size(); ++i) {
            const double next_radius = radii_[first_ring + i] * (1 + random_.between(-stagger, stagger));
            course[i].point = course[i - 1].point + flat::heading(angle) * (next_radius - radius);
            radius = next_radius;
            turn = 0.6 * turn + random_.between(-star_.wander, star_.wander);
            // The stress round the hit draws a crack that has strayed back to running outwards.
            const DVec2 outwards = normalize_or(course[i].point - origin_.point, DVec2(0));
            angle += turn + 0.25 * flat::cross(flat::heading(angle), outwards);
        }
    }

    double angle_at(const Arm& arm, std::size_t i) const {
        return flat::angle_of(arm.course[i].point - arm.course[i - 1].point);
    }

    void add_forks(Arm arm) {
        for (std::size_t i = 2; i + 1 < arm.course.size() && forks_.size() < max_forks; ++i) {
            const double radius = radii_[arm.first_ring + i];
            if (arm.course[i].vertex == no_index || radius < star_.whole_rings) continue;
            if (random_.unit() >= star_.forks) continue;
            const double side = random_.below(2) == 0 ? -1 : 1;
            const double spread = random_.between(0.1, 0.28);
            std::vector<Waypoint>& fork = forks_.emplace_back(arm.course.size() - i);
            fork[0] = arm.course[i];
            lay_course(fork, arm.first_ring + i, angle_at(arm, i) + side * spread);
            cracker_.run(fork);
            arms_.push_back({fork, arm.first_ring + i, spread});
        }
    }

    void add_rings(const Arm& arm) {
        for (std::size_t i = arm.course.size() - 2; i > 0; --i) {
            if (arm.course[i].vertex == no_index) continue;
            const std::size_t ring = arm.first_ring + i;
            const bool is_whole = radii_[ring] <= star_.whole_rings;
            const double beyond = radii_[ring] / star_.partial_rings;
            if (!is_whole && !(random_.unit() * (1 + beyond * beyond * beyond) < 0.95)) continue;
            const bool is_dagger = !is_whole && random_.unit() < star_.daggers;
            const double slant = is_dagger ? random_.between(-1.3, -0.8) : random_.between(-0.25, 0.25);
            const double turn = (pi + arm.gap) / 2 + (is_dagger && random_.below(2) == 0 ? -0.8 * slant : slant);
            branch(arm.course[i], angle_at(arm, i) + turn, radii_[ring]);
        }
    }

    void add_splinters(const Arm& arm) {
        for (std::size_t i = 1; i + 1 < arm.course.size(); ++i) {
            const double radius = radii_[arm.first_ring + i];
            if (radius > star_.partial_rings) break;
            if (arm.course[i].vertex == no_index || random_.unit() >= star_.splinters) continue;
            const double slant = random_.between(0.15, 0.5);
            branch(arm.course[i], angle_at(arm, i) + (random_.below(2) == 0 ? -slant : slant), radius);
        }
    }

    void branch(const Waypoint& from, double angle, double length) {
        std::array course{from, Waypoint{from.point + flat::heading(angle) * length}};
        cracker_.run(course);
    }

    Cracker& cracker_;
    const CrackOrigin& origin_;
    const StarPattern& star_;
    Random& random_;
    std::vector<double> radii_;
    std::vector<Arm> arms_;
    std::vector<std::vector<Waypoint>> forks_;
};

}  // namespace

double energy_of(const GlassHit& hit) {
    return 0.5 * hit.mass * hit.speed * hit.speed;
}

HitZones zones_of(const GlassDef& def, const GlassHit& hit, double pane_area, double reach) {
    // About 0.2 m for a pistol bullet in 4 mm glass.
    const double shaken = 0.045 * std::sqrt(std::sqrt(energy_of(hit) * 0.004 / def.thickness));
    const double way_through = 1.25 * hit.radius;
    HitZones zones{.crushed = std::min(0.006 + 0.06 * shaken, 0.035 * std::sqrt(pane_area))};
    switch (def.kind) {
        case GlassKind::web:
            zones.knocked_out = std::max(way_through, 0.3 * reach);
            break;
        case GlassKind::laminated:
            zones.crushed /= 2;
            zones.knocked_out = std::max(way_through, zones.crushed);
            break;
        case GlassKind::tempered:
            zones.knocked_out = way_through + std::min(0.35 * shaken, 0.15 * reach);
            break;
        case GlassKind::annealed:
            zones.knocked_out = way_through + std::min(0.7 * shaken, 0.3 * reach);
    }
    return zones;
}

StarPattern star_of(GlassKind kind, const GlassHit& hit, const HitZones& zones) {
    // A broad blow leaves a coarser centre than a bullet.
    const double first_ring = std::max(zones.crushed, 0.2 * std::min(double{hit.radius}, zones.knocked_out));
    if (kind == GlassKind::laminated) {
        const double bruise = 0.07 * std::sqrt(std::sqrt(energy_of(hit)));
        return {.radials = radials_at(hit.speed, 2.4),
                .first_ring = first_ring,
                .ring_ratio = 1.3,
                .whole_rings = std::max(1.4 * zones.knocked_out, 0.15 * bruise),
                .partial_rings = zones.knocked_out + bruise,
                .forks = 0.05,
                .splinters = 0.12,
                .daggers = 0.1,
                .wander = 0.025};
    }
    // A broad blow bends more of the pane before it gets through, which starts more cracks.
    const double breadth = std::clamp(hit.radius / 0.03, 1.0, 3.5);
    return {.radials = radials_at(hit.speed, 1.4 * breadth),
            .first_ring = first_ring,
            .ring_ratio = 1.45,
            .whole_rings = std::max(first_ring, 2.0 * hit.radius),
            .partial_rings = 1.4 * zones.knocked_out,
            .forks = 0.07,
            .splinters = 0.08,
            .daggers = 0.6,
            .wander = 0.04};
}

std::uint32_t crack_star(Cracker& cracker, const CrackOrigin& origin, const StarPattern& star, Random& random) {
    return StarCracker(cracker, origin, star, random).run();
}

}  // namespace sunder
