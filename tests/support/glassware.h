// Curved surfaces whose areas are known.
#pragma once

#include "sunder/mesh/mesh.h"

#include <cmath>
#include <memory>
#include <utility>
#include <vector>

namespace sunder::test {

/// One sheet, spun round Y from (radius, height) points. It faces out where they rise.
inline Mesh spun(const std::vector<Vec2>& profile, std::uint32_t segments) {
    Mesh mesh;
    for (const Vec2& point : profile) {
        for (std::uint32_t k = 0; k < segments; ++k) {
            const double angle = 2 * pi * k / segments;
            mesh.positions.emplace_back(point.x * std::sin(angle) + 0.0, point.y, point.x * std::cos(angle) + 0.0);
        }
    }
    for (std::uint32_t ring = 0; ring + 1 < profile.size(); ++ring) {
        for (std::uint32_t k = 0; k < segments; ++k) {
            const std::uint32_t a = ring * segments + k;
            const std::uint32_t b = ring * segments + (k + 1) % segments;
            if (profile[ring].x > 0) mesh.triangles.push_back({a, b, b + segments});
            if (profile[ring + 1].x > 0) mesh.triangles.push_back({a, b + segments, a + segments});
        }
    }
    return mesh;
}

/// Half a sphere, on the XZ plane.
inline Mesh dome(float radius, std::uint32_t segments = 24) {
    std::vector<Vec2> profile;
    profile.reserve(segments / 4 + 1);
    for (std::uint32_t k = 0; k < segments / 4; ++k) {
        profile.emplace_back(radius * std::cos(2 * pi * k / segments), radius * std::sin(2 * pi * k / segments));
    }
    profile.emplace_back(0, radius);
    return spun(profile, segments);
}

/// 0.3 m high, with a radius of 0.04 m, and open at the mouth.
inline Mesh bottle(std::uint32_t segments = 12) {
    return spun({{0, 0}, {0.04F, 0}, {0.04F, 0.18F}, {0.015F, 0.23F}, {0.015F, 0.3F}}, segments);
}

inline Mesh turned_over(Mesh mesh) {
    for (Triangle& t : mesh.triangles) std::swap(t[1], t[2]);
    return mesh;
}

inline Mesh moved_by(Mesh mesh, const Vec3& offset) {
    for (Vec3& position : mesh.positions) position += offset;
    return mesh;
}

inline Mesh joined(Mesh mesh, const Mesh& other) {
    append(mesh, other);
    return mesh;
}

inline std::shared_ptr<const Mesh> shared(Mesh mesh) {
    return std::make_shared<const Mesh>(std::move(mesh));
}

}  // namespace sunder::test
