// Rings are turned by rotation-minimising frames (Bishop, "There is more than one way to frame a curve", 1975).
#include "sunder/cable/tube.h"

#include "cable/tube_rings.h"
#include "core/errors.h"
#include "core/portable_math.h"
#include "sunder/core/limits.h"

#include <algorithm>
#include <array>

namespace sunder {
namespace {

constexpr Vec3 along_y{0, 1, 0};
/// The cosine of a turn so near to a reversal that floats no longer tell its axis.
constexpr float sharpest_turn = -0.9F;

/// The middle of a ring, and the unit directions in which the cable arrives and leaves.
struct Station {
    Vec3 center{0};
    Vec3 in{0};
    Vec3 out{0};

    SUNDER_INLINE Vec3 tangent_or(const Vec3& fallback) const {
        const Vec3 sum = in + out;
        const float squared = length_squared(sum);
        return squared > 1e-12F ? sum * (1 / std::sqrt(squared)) : normalize_or(in, fallback);
    }
};

/// Turns a frame by as little as takes its Y along the cable.
Quat turned_to(const Quat& frame, const Station& station) {
    const Vec3 axis = frame * along_y;
    const Vec3 tangent = station.tangent_or(axis);
    const float cosine = glm::dot(axis, tangent);
    const Quat turn =
        cosine > sharpest_turn ? Quat(1 + cosine, glm::cross(axis, tangent)) : rotation_between(axis, tangent);
    return glm::normalize(turn * frame);
}

/// The same for only the Y and Z of a frame, which is quicker.
struct RingAxes {
    Vec3 along;
    Vec3 side;

    SUNDER_INLINE void turn_to(const Vec3& tangent) {
        const float cosine = glm::dot(along, tangent);
        if (cosine > sharpest_turn) {
            side -= glm::dot(side, tangent) * ((along + tangent) * (1 / (1 + cosine)));
        } else {
            side = rotation_between(Vec3(along), Vec3(tangent)) * side;
        }
        along = tangent;
    }
};

/// Moves on to the next centre, and gives the distance to the one that is `ahead` of that. Where two are the same, the
/// direction before them holds.
SUNDER_INLINE float advance(Station& station, const Vec3& center, const Vec3& ahead) {
    const float distance = glm::distance(center, ahead);
    station = {center, station.out, distance > 1e-18F ? (ahead - center) * (1 / distance) : station.out};
    return distance;
}

/// A ring's place: `share` of the way from one point to the next.
struct RingPlace {
    std::uint32_t point = 0;
    float share = 0;
};

RingPlace place_of(std::uint32_t ring, const TubeDef& def) {
    if (def.smoothing == 0) return {ring, 0};
    const std::uint32_t rings = def.smoothing + 1;
    return {ring / rings, static_cast<float>(ring % rings) / static_cast<float>(rings)};
}

/// A Catmull-Rom spline, which goes straight on past the ends.
SUNDER_INLINE Vec3 on_spline(std::span<const Vec3> points, RingPlace place) {
    const auto [i, t] = place;
    if (t == 0) return points[i];
    const Vec3 edge = points[i + 1] - points[i];
    const Vec3 leaving = i > 0 ? 0.5F * (points[i + 1] - points[i - 1]) : edge;
    const Vec3 arriving = i + 2 < points.size() ? 0.5F * (points[i + 2] - points[i]) : edge;
    return points[i] + t * (edge + (1 - t) * ((1 - t) * (leaving - edge) + t * (edge - arriving)));
}

/// `slant` is the cosine and sine of the angle at which the tube widens.
SUNDER_INLINE void shape_ring(const Station& station, const RingAxes& axes, float radius, Vec2 slant, TubeRing& ring) {
    // A round tube that is cut on the slant shows an ellipse. A circle there would pinch it. This widens it across the
    // bend by one over the cosine of half the turn, and at most to double, which a turn of 120 degrees needs.
    const Vec3 bend = station.out - station.in;
    const float cosine = std::abs(glm::dot(axes.along, station.out));
    const float widening = 0.25F / ((1 + cosine) * std::max(cosine, 1 - cosine));
    const auto set_arm = [&](const Vec3& out, TubeVertex& arm) {
        arm.position = radius * (out + (widening * glm::dot(out, bend)) * bend);
        arm.normal = slant.x * out;
        arm.tangent = Vec4(slant.y * out, 0);
    };
    set_arm(axes.side, ring.by_cosine);
    set_arm(glm::cross(axes.along, axes.side), ring.by_sine);
    ring.middle.position = station.center;
    ring.middle.normal = -slant.y * axes.along;
    ring.middle.tangent = Vec4(slant.x * axes.along, 1);
}

/// `facing` is -1 at the start and 1 at the end.
void write_cap(const TubeVertex* ring, RingAxes axes, float facing, std::span<const Vec2> circle, TubeVertex* cap) {
    for (std::size_t side = 0; side + 1 < circle.size(); ++side) {
        cap[side] = {ring[side].position, facing * axes.along, Vec4(axes.side, -facing), 0.5F + 0.5F * circle[side],
                     ring[side].color};
    }
}

}  // namespace

Status validate(const TubeDef& def) {
    if (def.sides < 3) return invalid("a cable's tube needs at least 3 sides, not ", def.sides);
    if (def.sides > 256) return fail(ErrorCode::limit_exceeded, "a cable's tube may have at most 256 sides");
    SUNDER_TRY(require_positive("a cable's width", def.width));
    SUNDER_TRY(require_between("a cable's taper", def.taper, 0, 1000));
    SUNDER_TRY(require_between("a cable's smoothing", def.smoothing, 0, 16));
    SUNDER_TRY(require_between("a cable's tiling", def.tiling, -1e6, 1e6));
    return is_finite(def.color) ? Status() : invalid("a cable's colour must be finite");
}

void carry_frames(std::span<const Vec3> points, std::span<Quat> frames) {
    const auto count = static_cast<std::uint32_t>(std::min(points.size(), frames.size()));
    if (count == 0) return;
    if (!(std::abs(glm::length(frames[0]) - 1) < 0.1F)) frames[0] = no_rotation;
    Station station;
    for (std::uint32_t i = 0; i < count; ++i) {
        advance(station, points[i], points[std::min(i + 1, count - 1)]);
        frames[i] = turned_to(frames[i == 0 ? 0 : i - 1], station);
    }
}

Result<CableTube> CableTube::create(const TubeDef& def, std::uint32_t point_count) {
    SUNDER_TRY(validate(def));
    if (point_count < 2) return invalid("a cable's tube needs at least 2 points, not ", point_count);
    if (point_count > 2 * limits::segments || point_count * (def.smoothing + 1) * def.sides > limits::triangles / 2) {
        return fail(ErrorCode::limit_exceeded, "the cable's tube is too large: use fewer points, sides or smoothing");
    }
    return CableTube(def, point_count);
}

CableTube::CableTube(const TubeDef& def, std::uint32_t point_count) : def_(def), point_count_(point_count) {
    const std::uint32_t sides = def.sides;
    for (std::uint32_t side = 0; side <= sides; ++side) {
        const double angle = 2 * pi * (side % sides) / sides;
        circle_.emplace_back(portable::cos(angle), portable::sin(angle));
    }
    for (std::uint32_t ring = 0; ring + 1 < ring_count(); ++ring) {
        for (std::uint32_t side = 0; side < sides; ++side) {
            const std::uint32_t here = ring * (sides + 1) + side;
            const std::uint32_t ahead = here + sides + 1;
            triangles_.push_back({here, here + 1, ahead + 1});
            triangles_.push_back({here, ahead + 1, ahead});
        }
    }
    const std::uint32_t start = ring_count() * (sides + 1);
    const std::uint32_t end = start + sides;
    for (std::uint32_t side = 1; def.caps && side + 1 < sides; ++side) {
        triangles_.push_back({start, start + side + 1, start + side});
        triangles_.push_back({end, end + side, end + side + 1});
    }
}

std::uint32_t CableTube::ring_count() const {
    return (point_count_ - 1) * (def_.smoothing + 1) + 1;
}

std::uint32_t CableTube::vertex_count() const {
    return ring_count() * (def_.sides + 1) + (def_.caps ? 2 * def_.sides : 0);
}

Status CableTube::write(std::span<const Vec3> points, std::span<const float> distances,
                        std::span<TubeVertex> vertices) {
    if (points.size() != point_count_ || (!distances.empty() && distances.size() != point_count_)) {
        return invalid("this tube is for ", point_count_, " points and as many distances: after a cut, make a new one");
    }
    if (vertices.size() < vertex_count()) {
        return invalid("the tube needs room for ", vertex_count(), " vertices, not ", vertices.size());
    }
    float length = 0;
    for (std::size_t i = 1; i < points.size(); ++i) length += glm::distance(points[i - 1], points[i]);
    if (!std::isfinite(length)) return invalid("the points of a tube must be finite");

    const std::uint32_t last = ring_count() - 1;
    const float growth = 0.5F * def_.width * (def_.taper - 1);
    const float radius_step = growth / static_cast<float>(last);
    const Vec2 slant = glm::normalize(Vec2(1, length > 0 ? growth / length : 0));
    Station station;
    advance(station, points[0], on_spline(points, place_of(1, def_)));
    start_frame_ = turned_to(start_frame_, station);
    const RingAxes start{start_frame_ * along_y, start_frame_ * Vec3(0, 0, 1)};
    RingAxes axes = start;
    float travelled = 0;
    Vec3 center = points[0];

    // Short loops over a few rings, so that many roots and divisions are under way at once.
    constexpr std::uint32_t batch = 12;
    std::array<Station, batch> stations;
    std::array<RingAxes, batch> turned;
    std::array<TubeRing, batch> rings;
    for (std::uint32_t first = 0; first <= last; first += batch) {
        const std::uint32_t count = std::min(batch, last + 1 - first);
        for (std::uint32_t i = 0; i < count; ++i) {
            const auto [point, share] = place_of(first + i, def_);
            const std::uint32_t next = std::min(point + 1, point_count_ - 1);
            const float along = distances.empty() ? travelled : glm::mix(distances[point], distances[next], share);
            rings[i].middle.uv.x = def_.tiling * along;
            rings[i].middle.color = def_.color;
            const Vec3 ahead = on_spline(points, place_of(std::min(first + i + 1, last), def_));
            travelled += advance(station, center, ahead);
            center = ahead;
            stations[i] = station;
        }
        for (std::uint32_t i = 0; i < count; ++i) {
            axes.turn_to(stations[i].tangent_or(axes.along));
            turned[i] = axes;
        }
        axes.side = glm::normalize(axes.side);  // Or rounding would add up along the cable.
        for (std::uint32_t i = 0; i < count; ++i) {
            const float radius = 0.5F * def_.width + radius_step * static_cast<float>(first + i);
            shape_ring(stations[i], turned[i], radius, slant, rings[i]);
        }
        write_rings(std::span(rings).first(count), circle_, &vertices[first * circle_.size()]);
    }
    if (def_.caps) {
        TubeVertex* caps = &vertices[(last + 1) * circle_.size()];
        write_cap(vertices.data(), start, -1, circle_, caps);
        write_cap(caps - circle_.size(), axes, 1, circle_, caps + def_.sides);
    }
    return {};
}

Result<Mesh> CableTube::mesh(std::span<const Vec3> points, std::span<const float> distances) {
    std::vector<TubeVertex> vertices(vertex_count());
    SUNDER_TRY(write(points, distances, vertices));
    Mesh mesh;
    mesh.uv_sets.resize(1);
    for (const TubeVertex& vertex : vertices) {
        mesh.positions.push_back(vertex.position);
        mesh.normals.push_back(vertex.normal);
        mesh.tangents.push_back(vertex.tangent);
        mesh.colors.push_back(vertex.color);
        mesh.uv_sets[0].push_back(vertex.uv);
    }
    mesh.triangles = triangles_;
    return mesh;
}

std::vector<BoneWeights> CableTube::skin() const {
    std::vector<BoneWeights> weights;
    const auto add = [&](std::uint32_t ring, std::uint32_t count) {
        const auto [point, share] = place_of(ring, def_);
        const auto next = static_cast<std::uint16_t>(share > 0 ? point + 1 : 0);
        weights.insert(weights.end(), count, {{static_cast<std::uint16_t>(point), next}, {1 - share, share, 0, 0}});
    };
    for (std::uint32_t ring = 0; ring < ring_count(); ++ring) add(ring, def_.sides + 1);
    if (def_.caps) {
        add(0, def_.sides);
        add(ring_count() - 1, def_.sides);
    }
    return weights;
}

}  // namespace sunder
