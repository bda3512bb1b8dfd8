#include "mesh/colliders/hull_error.h"

#include <algorithm>
#include <bit>
#include <span>

namespace sunder {
namespace {

SUNDER_INLINE float squared_distance(const Aabb& box, const Vec3& point) {
    return length_squared(point - glm::min(glm::max(point, box.min), box.max));
}

Vec3 nearest_on_segment(const Vec3& a, const Vec3& b, const Vec3& point) {
    const float along = glm::dot(point - a, b - a);
    const float whole = length_squared(b - a);
    if (along <= 0) return a;
    return along >= whole ? b : a + (along / whole) * (b - a);
}

/// May also be true of a ray that passes just beside the box.
SUNDER_INLINE bool is_crossed(const Aabb& box, const Vec3& from, const Vec3& direction) {
    const Vec3 to_box = box.center() - from;
    const Vec3 half = 0.51F * box.size() + 1e-5F * (glm::abs(to_box) + glm::abs(from));
    const Vec3 steep = glm::abs(direction);
    const Vec3 miss = glm::abs(glm::cross(to_box, direction));
    return miss.x <= half.y * steep.z + half.z * steep.y && miss.y <= half.z * steep.x + half.x * steep.z &&
           miss.z <= half.x * steep.y + half.y * steep.x && glm::dot(to_box, direction) >= -glm::dot(half, steep);
}

std::span<const std::uint16_t> ring_of(const Hull& hull, const HullFace& face) {
    return std::span(hull.corners).subspan(face.first, face.count);
}

}  // namespace

void HullErrorMeter::reset(const Mesh& mesh, float tolerance, bool hasty) {
    hasty_ = hasty;
    mesh_ = &mesh;
    last_near_ = 0;
    room_inside_ = 0;
    boxes_.resize(mesh.triangles.size());
    for (std::uint32_t t = 0; t < boxes_.size(); ++t) {
        const Vec3& a = mesh.positions[mesh.triangles[t][0]];
        const Vec3& b = mesh.positions[mesh.triangles[t][1]];
        const Vec3& c = mesh.positions[mesh.triangles[t][2]];
        for (int axis = 0; axis < 3; ++axis) {
            boxes_[t].min[axis] = std::min(std::min(a[axis], b[axis]), c[axis]);
            boxes_[t].max[axis] = std::max(std::max(a[axis], b[axis]), c[axis]);
        }
    }
    tree_ = BoxTree(boxes_, hull_padding);
    for (Columns<float>& corner : columns_) corner.resize(boxes_.size());
    for (std::size_t i = 0; i < boxes_.size(); ++i) {
        const Triangle& t = mesh.triangles[tree_.order[i]];
        for (std::size_t k = 0; k < 3; ++k) columns_[k].set(i, mesh.positions[t[k]]);
    }
    tolerance_ = tolerance;
    spacing_ = std::max(1.4F * tolerance, glm::length(tree_.nodes[0].box.size()) / 40);
}

Vec3 HullErrorMeter::nearest_on(std::uint32_t triangle, const Vec3& point) const {
    const std::array<Vec3, 3> at = corners_of(triangle);
    const Vec3 normal = glm::cross(at[1] - at[0], at[2] - at[0]);
    Vec3 nearest = at[0];
    float least = infinity;
    for (std::size_t from = 2, to = 0; to < 3; from = to++) {
        if (glm::dot(glm::cross(at[to] - at[from], point - at[from]), normal) > 0) continue;
        const Vec3 on_side = nearest_on_segment(at[from], at[to], point);
        if (const float squared = length_squared(on_side - point); squared < least) {
            least = squared;
            nearest = on_side;
        }
    }
    return least < infinity ? nearest : point - normal * (glm::dot(normal, point - at[0]) / length_squared(normal));
}

/// Calls `visit(crossing, leaving)`. An edge gives both its triangles one number, so no ray slips between them.
template <class Visit>
void HullErrorMeter::for_each_crossing(const Vec3& from, const Vec3& direction, Visit visit) const {
    const DVec3 along(direction);
    const auto try_triangle = [&](std::uint32_t t) {
        const std::array<Vec3, 3> at = corners_of(t);
        const DVec3 a(at[0] - from);
        const DVec3 b(at[1] - from);
        const DVec3 c(at[2] - from);
        const DVec3 sides{glm::dot(glm::cross(b, c), along), glm::dot(glm::cross(c, a), along),
                          glm::dot(glm::cross(a, b), along)};
        const bool leaving = sides.x > 0;
        const double facing = sides.x + sides.y + sides.z;
        if ((sides.y > 0) != leaving || (sides.z > 0) != leaving || facing == 0) return;
        const double distance = glm::dot(glm::cross(a, b), c) / facing;
        if (distance > 0) visit(Crossing{static_cast<float>(distance), t}, leaving);
    };
    tree_.descend([&](const BoxTree::Node& node) {
        if (!is_crossed(node.box, from, direction)) return false;
        if (!node.is_leaf()) return true;
        for (auto bits = kernels_.boxes_on_ray(columns_, node.first, node.count, from, direction); bits != 0;
             bits &= bits - 1)
            try_triangle(tree_.order[node.first + std::countr_zero(bits)]);
        return false;
    });
}

bool HullErrorMeter::contains(const Vec3& point) const {
    constexpr Vec3 askew(0.5377F, 0.7071F, 0.4592F);
    int winding = 0;
    for_each_crossing(point, askew, [&](const Crossing&, bool leaving) { winding += leaving ? 1 : -1; });
    return winding != 0;
}

std::optional<HullErrorMeter::Crossing> HullErrorMeter::first_crossing(const Vec3& from, const Vec3& direction) const {
    std::optional<Crossing> first;
    for_each_crossing(from, direction, [&](const Crossing& crossing, bool) {
        if (!first || crossing.distance < first->distance) first = crossing;
    });
    return first;
}

/// The square of the radius up to which a face, or half an edge, is too small to try.
float HullErrorMeter::squared_limit(const HullError& widest) const {
    const float limit = hasty_ ? std::max(tolerance_, widest.depth) : tolerance_;
    return limit * limit;
}

float HullErrorMeter::spacing_for(const HullError& widest) const {
    return hasty_ ? 1.5F * std::max(spacing_, widest.depth) : spacing_;
}

/// Lowers `least`, a squared distance from the point, until it is `enough`. The nearer of two boxes comes first.
void HullErrorMeter::search(const Vec3& point, float enough, float& least) {
    struct Waiting {
        float squared;
        std::uint32_t index;
    };
    std::array<Waiting, BoxTree::most_depth + 1> waiting;
    std::size_t depth = 0;
    for (Waiting next{0, 0};;) {
        const BoxTree::Node& node = tree_.nodes[next.index];
        if (node.is_leaf()) {
            TriangleDistances to;
            auto bits = kernels_.nearer_triangles(columns_, node.first, node.count, point, least, to);
            for (; bits != 0; bits &= bits - 1) {
                const int i = std::countr_zero(bits);
                if (std::max(to.to_box[i], to.to_triangle[i]) >= least) continue;
                least = to.to_triangle[i];
                last_near_ = tree_.order[node.first + i];
                if (least <= enough) return;
            }
        } else {
            const float first = squared_distance(tree_.nodes[next.index + 1].box, point);
            const float second = squared_distance(tree_.nodes[node.second_child].box, point);
            const std::uint32_t swap =
                (node.second_child ^ (next.index + 1)) * static_cast<std::uint32_t>(second < first);
            waiting[depth] = {std::max(first, second), node.second_child ^ swap};
            depth += waiting[depth].squared < least ? 1 : 0;
            next = {std::min(second, first), (next.index + 1) ^ swap};
            if (next.squared < least) continue;
        }
        do {
            if (depth == 0) return;
            next = waiting[--depth];
        } while (next.squared >= least);
    }
}

void HullErrorMeter::try_point(const Vec3& point, const Vec3& normal, HullError& widest) {
    const float enough = std::max(tolerance_, widest.depth) * std::max(tolerance_, widest.depth);
    if (length_squared(point - last_inside_) < room_inside_) return;
    // On a dense mesh a corner is about as near as its triangle, and much cheaper.
    if (length_squared(point - corners_of(last_near_)[0]) <= enough) return;
    float least = length_squared(nearest_on(last_near_, point) - point);
    if (least <= enough) return;
    search(point, enough, least);
    if (least <= enough) return;
    if (contains(point)) {
        last_inside_ = point;
        room_inside_ = least;
    } else {
        widest = {std::sqrt(least), point, normal, last_near_};
    }
}

void HullErrorMeter::try_edges(const Hull& hull, const HullFace& face, HullError& widest) {
    std::uint16_t from = ring_of(hull, face).back();
    for (const std::uint16_t to : ring_of(hull, face)) {
        const Vec3 edge = hull.points[to] - hull.points[from];
        if (from < to && length_squared(edge) > 4 * squared_limit(widest)) {
            const int steps =
                2 * static_cast<int>(std::min(glm::length(edge) / (2 * spacing_for(widest)) + 0.75F, 32.0F));
            for (int i = 1; i < steps; ++i) {
                try_point(hull.points[from] + edge * (static_cast<float>(i) / static_cast<float>(steps)), face.normal,
                          widest);
            }
        }
        from = to;
    }
}

/// A grid of points, about the middle of the face.
void HullErrorMeter::try_inside(const Hull& hull, const HullFace& face, HullError& widest) {
    const auto ring = ring_of(hull, face);
    Vec3 middle(0);
    for (const std::uint16_t corner : ring) middle += hull.points[corner];
    middle /= static_cast<float>(ring.size());
    float reach = 0;
    for (const std::uint16_t corner : ring) reach = std::max(reach, length_squared(hull.points[corner] - middle));
    if (reach <= squared_limit(widest)) return;
    try_point(middle, face.normal, widest);

    const float spacing = spacing_for(widest);
    const int steps = static_cast<int>(std::min(std::sqrt(reach) / spacing - 0.5F, 40.0F));
    if (steps < 1) return;
    const Vec3 u = spacing * perpendicular(face.normal);
    const Vec3 v = glm::cross(face.normal, u);
    for (int row = -steps; row <= steps; ++row) {
        const Vec3 start = middle + static_cast<float>(row) * v;
        auto low = static_cast<float>(-steps);
        auto high = static_cast<float>(steps);
        for (std::size_t from = ring.size() - 1, to = 0; to < ring.size(); from = to++) {
            const Vec3 inward = glm::cross(face.normal, hull.points[ring[to]] - hull.points[ring[from]]);
            const float room = glm::dot(inward, start - hull.points[ring[from]]);
            const float rate = glm::dot(inward, u);
            const float end = -room / rate;
            low = std::max(low, rate > 0 ? end : low);
            high = std::min(high, rate < 0 ? end : high);
            if (rate == 0 && room < 0) high = -infinity;
        }
        if (low > high) continue;
        auto column = static_cast<int>(low);
        for (column += static_cast<float>(column) < low ? 1 : 0; static_cast<float>(column) <= high; ++column)
            try_point(start + static_cast<float>(column) * u, face.normal, widest);
    }
}

HullError HullErrorMeter::widest_gap(const Hull& hull) {
    HullError widest;
    if (!(spacing_ > 0)) return widest;
    for (const HullFace& face : hull.faces) {
        try_inside(hull, face, widest);
        try_edges(hull, face, widest);
    }
    return widest;
}

}  // namespace sunder
