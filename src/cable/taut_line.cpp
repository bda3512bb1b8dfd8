#include "cable/taut_line.h"

#include "cable/obstacles.h"
#include "core/archive.h"
#include "core/portable_math.h"

namespace sunder {

double TautLine::angle_at(std::size_t bend) const {
    return 2 * portable::asin(0.5 * glm::distance(direction(bend), direction(bend + 1)));
}

double TautLine::length() const {
    double sum = 0;
    for (std::size_t leg = 0; leg < legs(); ++leg) sum += leg_length(leg);
    return sum;
}

DVec3 TautLine::point_at(double distance) const {
    for (std::size_t leg = 0; leg < legs(); ++leg) {
        if (distance < leg_length(leg)) return corner(leg) + distance * direction(leg);
        distance -= leg_length(leg);
    }
    return end;
}

LineWrap TautLine::wrap_at(std::size_t bend) const {
    LineWrap wrap{bend, bend};
    for (std::size_t i = bend; i < bends.size() && bends[i].body == bends[bend].body; ++i) {
        const double angle = angle_at(i);
        wrap.last = i;
        wrap.length += i > bend ? leg_length(i) : 0;
        wrap.angle += angle;
        wrap.grip += bends[i].friction * angle;
    }
    return wrap;
}

void TautLine::sketch(const DVec3& from, const DVec3& to) {
    start = from;
    end = to;
    bends.clear();
    sketched = true;
}

void TautLine::carry(const Pose& by) {
    const ObstacleFrame frame(by);
    start = frame.apply(start);
    end = frame.apply(end);
    for (Bend& bend : bends) {
        bend.point = frame.apply(bend.point);
        bend.normal = frame.rotation * bend.normal;
    }
}

static void transfer(Archive& archive, Bend& bend) {
    archive(bend.point, bend.normal, bend.body, bend.friction, bend.movable, bend.tension, bend.burden);
    archive.require(is_finite(bend.point) && is_finite(bend.normal) && bend.friction >= 0);
}

void transfer(Archive& archive, TautLine& line) {
    archive(line.start, line.end, line.bends, line.sketched);
    archive.require(is_finite(line.start) && is_finite(line.end));
}

}  // namespace sunder
