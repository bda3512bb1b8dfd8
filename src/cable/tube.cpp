// Rings are turned by rotation-minimising frames (Bishop, "There is more than one way to frame a curve", 1975).
#include "sunder/cable/tube.h"

#include "core/errors.h"
#include "core/portable_math.h"
#include "sunder/core/limits.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr Vec3 along_y{0, 1, 0};
/// The most that a ring is widened across a bend. Two keeps the width up to a turn of 120 degrees.
constexpr float longest_mitre = 2;

/// The middle of a ring, and the unit directions in which the cable arrives and leaves.
struct Station {
    Vec3 center{0};
    Vec3 in{0};
    Vec3 out{0};
};

/// Turns a frame by as little as takes its Y along the cable.
Quat turned_to(const Quat& frame, const Station& station) {
    const Vec3 axis = frame * along_y;
    const Vec3 tangent = normalize_or(station.in + station.out, normalize_or(station.in, axis));
    return glm::normalize(rotation_between(axis, tangent) * frame);
}

/// Calls `visit(index, station)` for `count` centres. Where two are the same, the direction before them holds.
template <class Center, class Visit>
void for_each_station(std::uint32_t count, Center center, Visit visit) {
    Station station{.center = center(0)};
    for (std::uint32_t i = 0; i < count; ++i) {
        const Vec3 next = center(std::min(i + 1, count - 1));
        station.out = normalize_or(next - station.center, station.in);
        if (i == 0) station.in = station.out;
        visit(i, station);
        station = {next, station.out};
    }
}

/// A ring's place: `share` of the way from one point to the next.
struct RingPlace {
    std::uint32_t point = 0;
    float share = 0;
};

RingPlace place_of(std::uint32_t ring, const TubeDef& def) {
    const std::uint32_t rings = def.smoothing + 1;
    return {ring / rings, static_cast<float>(ring % rings) / static_cast<float>(rings)};
}

/// A Catmull-Rom spline, which goes straight on past the ends.
Vec3 on_spline(std::span<const Vec3> points, RingPlace place) {
    const auto [i, t] = place;
    if (t == 0) return points[i];
    const Vec3 edge = points[i + 1] - points[i];
    const Vec3 leaving = i > 0 ? 0.5F * (points[i + 1] - points[i - 1]) : edge;
    const Vec3 arriving = i + 2 < points.size() ? 0.5F * (points[i + 2] - points[i]) : edge;
    return points[i] + t * (edge + (1 - t) * ((1 - t) * (leaving - edge) + t * (edge - arriving)));
}

struct Ring {
    Station station;
    Quat frame = no_rotation;
    float radius = 0;
    float slope = 0;  ///< Of the radius, along the cable.
    float u = 0;
};

void write_ring(const Ring& ring, std::span<const Vec2> circle, const Vec4& color, TubeVertex* vertices) {
    const Mat3 axes = to_matrix(ring.frame);
    // A round tube that is cut on the slant shows an ellipse. A circle there would pinch it.
    const Vec3 across = normalize_or(ring.station.out - ring.station.in, Vec3(0));
    const float widening = 1 / std::max(glm::dot(axes[1], ring.station.out), 1 / longest_mitre) - 1;
    const float level = 1 / std::sqrt(1 + ring.slope * ring.slope);
    const auto sides = static_cast<float>(circle.size() - 1);
    for (std::size_t side = 0; side < circle.size(); ++side) {
        const Vec3 out = circle[side].x * axes[2] + circle[side].y * axes[0];
        vertices[side] = {ring.station.center + ring.radius * (out + widening * glm::dot(out, across) * across),
                          level * (out - ring.slope * axes[1]),
                          Vec4(level * (axes[1] + ring.slope * out), 1),
                          {ring.u, static_cast<float>(side) / sides},
                          color};
    }
}

/// `facing` is -1 at the start and 1 at the end.
void write_cap(const TubeVertex* ring, const Quat& frame, float facing, std::span<const Vec2> circle, TubeVertex* cap) {
    const Mat3 axes = to_matrix(frame);
    for (std::size_t side = 0; side + 1 < circle.size(); ++side) {
        cap[side] = {ring[side].position, facing * axes[1], Vec4(axes[2], -facing), 0.5F + 0.5F * circle[side],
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
    for_each_station(
        count, [&](std::uint32_t i) { return points[i]; },
        [&](std::uint32_t i, const Station& station) { frames[i] = turned_to(frames[i == 0 ? 0 : i - 1], station); });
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
    Ring ring{.frame = start_frame_, .slope = length > 0 ? growth / length : 0};
    float travelled = 0;
    const auto center = [&](std::uint32_t index) { return on_spline(points, place_of(index, def_)); };
    for_each_station(last + 1, center, [&](std::uint32_t index, const Station& station) {
        if (index > 0) travelled += glm::distance(ring.station.center, station.center);
        const auto [point, share] = place_of(index, def_);
        const std::uint32_t next = std::min(point + 1, point_count_ - 1);
        ring.station = station;
        ring.frame = turned_to(ring.frame, station);
        ring.radius = 0.5F * def_.width + growth * static_cast<float>(index) / static_cast<float>(last);
        ring.u = def_.tiling * (distances.empty() ? travelled : glm::mix(distances[point], distances[next], share));
        if (index == 0) start_frame_ = ring.frame;
        write_ring(ring, circle_, def_.color, &vertices[index * circle_.size()]);
    });
    if (def_.caps) {
        TubeVertex* caps = &vertices[(last + 1) * circle_.size()];
        write_cap(vertices.data(), start_frame_, -1, circle_, caps);
        write_cap(caps - circle_.size(), ring.frame, 1, circle_, caps + def_.sides);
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
