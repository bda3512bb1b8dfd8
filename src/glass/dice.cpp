// The crazing of tempered glass. Cracks run outwards from the hit and fork whenever they have drawn a die's width
// apart, and short cracks across the lanes between them finish the dice.
#include "core/random.h"
#include "glass/plane_geometry.h"
#include "glass/sheet.h"

#include <algorithm>
#include <cmath>

namespace sunder {
namespace {

constexpr double max_dice = 500'000;

/// Keeps the stretches of hairline that are in the glass, and notes their shards.
class DiceClipper {
public:
    DiceClipper(const GlassSheet& sheet, float crack_speed)
        : sheet_(sheet), crack_speed_(crack_speed), buckets_(side * side) {
        const CrackMap& map = sheet.map;
        for (std::uint32_t cell = 0; cell < map.cells.size(); ++cell) {
            glm::ivec2 low(side);
            glm::ivec2 high(0);
            map.for_edges_of(cell, [&](std::uint32_t edge) {
                low = glm::min(low, bucket_of(map.start(edge)));
                high = glm::max(high, bucket_of(map.start(edge)));
            });
            for (int y = low.y; y <= high.y; ++y) {
                for (int x = low.x; x <= high.x; ++x) buckets_[y * side + x].push_back(cell);
            }
        }
    }

    std::uint32_t cell_at(const DVec2& point) const {
        if (glm::clamp(point, sheet_.bounds.min, sheet_.bounds.max) != point) return no_index;
        const glm::ivec2 bucket = bucket_of(point);
        for (const std::uint32_t cell : buckets_[bucket.y * side + bucket.x]) {
            if (sheet_.map.contains(cell, point)) return cell;
        }
        return no_index;
    }

    struct Point {
        DVec2 at{0};
        std::uint32_t cell = no_index;
    };

    void add(const Point& from, const Point& to) {
        if (from.cell == to.cell) {
            if (from.cell != no_index) keep(from.at, to.at, from.cell);
            return;
        }
        if (from.cell != no_index) keep(from.at, way_out(from, to.at), from.cell);
        if (to.cell != no_index) keep(way_out(to, from.at), to.at, to.cell);
    }

    std::vector<Crack> take() { return std::move(cracks_); }

private:
    static constexpr int side = 96;

    glm::ivec2 bucket_of(const DVec2& point) const {
        const DVec2 share = (point - sheet_.bounds.min) / (sheet_.bounds.max - sheet_.bounds.min);
        return glm::clamp(glm::ivec2(share * double{side}), 0, side - 1);
    }

    DVec2 way_out(const Point& from, const DVec2& to) const {
        const CrackMap& map = sheet_.map;
        double nearest = 1;
        map.for_edges_of(from.cell, [&](std::uint32_t edge) {
            const double t = flat::exit_through(from.at, to - from.at, map.start(edge), map.end(edge)).value_or(1);
            if (t >= 0) nearest = std::min(nearest, t);
        });
        return glm::mix(from.at, to, nearest);
    }

    void keep(const DVec2& from, const DVec2& to, std::uint32_t cell) {
        const auto arrival = [&](const DVec2& point) {
            return static_cast<float>(glm::distance(point, DVec2(sheet_.origins[0])) / crack_speed_);
        };
        const std::uint32_t shard = sheet_.map.cells[cell].shard;
        cracks_.push_back({Vec2(from), Vec2(to), arrival(from), arrival(to), 0, shard, shard});
    }

    const GlassSheet& sheet_;
    float crack_speed_;
    std::vector<std::vector<std::uint32_t>> buckets_;
    std::vector<Crack> cracks_;
};

/// The front of one outward crack.
struct Lane {
    DVec2 direction{0};  ///< From the hit.
    DiceClipper::Point tip;
    bool bridged = false;  ///< Its last step ended on a crack across to the next lane.
};

/// Drifts each lane, more away from the nearer of its neighbours than towards it, and forks the ones with room.
std::vector<Lane> spread(const std::vector<Lane>& lanes, double die_angle, Random& random) {
    std::vector<Lane> next;
    next.reserve(lanes.size() + 16);
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        const DVec2& before = lanes[(i + lanes.size() - 1) % lanes.size()].direction;
        const DVec2& after = lanes[(i + 1) % lanes.size()].direction;
        const auto turned = [&](double towards_before, double towards_after) {
            Lane lane = lanes[i];
            lane.direction += (before - lane.direction) * towards_before + (after - lane.direction) * towards_after;
            lane.direction = glm::normalize(lane.direction);
            return lane;
        };
        if (glm::distance(before, after) > die_angle * random.between(2.3, 5.0)) {
            next.push_back(turned(0.3, 0));
            next.push_back(turned(0, 0.3));
        } else {
            const double pull = random.between(0.0, 0.3);
            next.push_back(turned(pull, 0.3 - pull));
        }
    }
    return next;
}

}  // namespace

std::vector<Crack> list_dice_cracks(const GlassSheet& sheet, const GlassDef& def, std::uint64_t seed) {
    const DVec2 origin(sheet.origins[0]);
    const double reach = sheet.reach_from(0, sheet.origins[0]);
    const double die = std::max<double>(def.dice_size, reach * std::sqrt(pi / max_dice));
    Random random(seed);
    DiceClipper clipper(sheet, def.phases.crack_speed);

    constexpr int first_lanes = 8;
    std::vector<Lane> lanes;
    lanes.reserve(first_lanes);
    // Several clumps meet at the hit, so it is given to none: a first stretch belongs to the cell in which it ends.
    for (int i = 0; i < first_lanes; ++i) lanes.push_back({flat::heading(2 * pi * i / first_lanes), {origin}});
    const double stride = 0.5 * die;
    for (int step = 1; (step - 1) * stride < reach; ++step) {
        const double radius = step * stride;
        lanes = spread(lanes, die / radius, random);
        for (Lane& lane : lanes) {
            const DVec2 aside = flat::left_of(lane.direction) * (die * random.between(-0.12, 0.12));
            const DVec2 point = origin + lane.direction * (radius + stride * random.between(-0.48, 0.48)) + aside;
            const DiceClipper::Point tip{point, clipper.cell_at(point)};
            clipper.add(lane.tip, tip);
            lane.tip = tip;
        }
        bool beside_bridge = false;
        for (std::size_t i = 0; i < lanes.size(); ++i) {
            lanes[i].bridged = !lanes[i].bridged && random.unit() < (beside_bridge ? 0.3 : 0.9);
            beside_bridge = lanes[i].bridged;
            if (lanes[i].bridged) clipper.add(lanes[i].tip, lanes[(i + 1) % lanes.size()].tip);
        }
    }
    return clipper.take();
}

}  // namespace sunder
