#include "physics/outlines.h"

#include "core/portable_math.h"

namespace sunder {
namespace {

class Outliner {
public:
    Outliner(const Pose& pose, const Vec4& color, std::vector<Line>& lines)
        : pose_(pose), color_(color), lines_(lines) {}

    void operator()(const Sphere& sphere) { (*this)(Capsule{sphere.radius, 0}); }

    void operator()(const Capsule& capsule) {
        const Vec3 x(capsule.radius, 0, 0);
        const Vec3 z(0, 0, capsule.radius);
        const Vec3 top(0, 0.5F * capsule.length, 0);
        for (const float side : {1.0F, -1.0F}) {
            const Vec3 y(0, side * capsule.radius, 0);
            half_circle(side * top, x, y);
            half_circle(side * top, z, y);
            half_circle(top, x, side * z);
            if (capsule.length == 0) continue;
            half_circle(-top, x, side * z);
            line(top + side * x, side * x - top);
            line(top + side * z, side * z - top);
        }
    }

    void operator()(const Box& box) {
        const auto corner = [&](int bits) { return box.size * (Vec3(bits & 1, bits >> 1 & 1, bits >> 2) - 0.5F); };
        for (int from = 0; from < 8; ++from) {
            for (const int axis : {1, 2, 4}) {
                if ((from & axis) == 0) line(corner(from), corner(from | axis));
            }
        }
    }

    void operator()(const Hull& hull) {
        for (const HullFace& face : hull.faces) {
            for (int i = 0; i < face.count; ++i) {
                // Each edge is in two faces, once each way.
                const std::uint16_t from = hull.corners[face.first + i];
                const std::uint16_t to = hull.corners[face.first + (i + 1) % face.count];
                if (from < to) line(hull.points[from], hull.points[to]);
            }
        }
    }

    void operator()(const TriangleMesh& mesh) {
        for (const Triangle& triangle : mesh.triangles) {
            for (int i = 0; i < 3; ++i) line(mesh.positions[triangle[i]], mesh.positions[triangle[(i + 1) % 3]]);
        }
    }

    void operator()(const HeightField& field) {
        const auto sample = [&](std::uint32_t x, std::uint32_t z) {
            return Vec3(static_cast<float>(x) * field.spacing.x, field.heights[z * field.columns + x],
                        static_cast<float>(z) * field.spacing.y);
        };
        for (std::uint32_t z = 0; z < field.rows; ++z) {
            for (std::uint32_t x = 0; x < field.columns; ++x) {
                if (x > 0) line(sample(x - 1, z), sample(x, z));
                if (z > 0) line(sample(x, z - 1), sample(x, z));
            }
        }
    }

private:
    void line(const Vec3& from, const Vec3& to) { lines_.push_back({pose_.apply(from), pose_.apply(to), color_}); }

    /// From `center + start` over `center + middle` to `center - start`.
    void half_circle(const Vec3& center, const Vec3& start, const Vec3& middle) {
        constexpr int segments = 12;
        Vec3 from = center + start;
        for (int i = 1; i <= segments; ++i) {
            const auto angle = static_cast<float>(pi * i / segments);
            const Vec3 to = center + portable::cos(angle) * start + portable::sin(angle) * middle;
            line(from, to);
            from = to;
        }
    }

    Pose pose_;
    Vec4 color_;
    std::vector<Line>& lines_;
};

}  // namespace

void add_outline(const Geometry& geometry, const Pose& pose, const Vec4& color, std::vector<Line>& lines) {
    std::visit(Outliner(pose, color, lines), geometry);
}

}  // namespace sunder
