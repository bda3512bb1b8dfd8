// Compares what two meshes show, by drawing them. It shares no code with the rays by which a repair decides.
#pragma once

#include "sunder/mesh/repair.h"

#include <algorithm>
#include <cmath>

namespace sunder::test {

struct Pixel {
    double nearness = -1;  ///< In diagonals.
    int material = -1;
};

/// The nearest faces, from one way. As in most renderers, the later of two at one depth wins.
inline std::vector<Pixel> draw(const Mesh& mesh, const Aabb& box, const DVec3& eye, const RepairDef& def) {
    constexpr int side = 128;
    const DVec3 right = glm::normalize(glm::cross(DVec3(0, 1, 0), eye));
    const DVec3 up = glm::cross(eye, right);
    const auto project = [&](std::uint32_t vertex) {
        const DVec3 p = (DVec3(mesh.positions[vertex]) - DVec3(box.center())) / glm::length(DVec3(box.size()));
        return DVec3(side * (glm::dot(p, right) + 0.5) + 0.37, side * (glm::dot(p, up) + 0.5) + 0.21, glm::dot(p, eye));
    };
    const auto twice_area = [](const DVec3& a, const DVec3& b, const DVec3& c) { return glm::cross(b - a, c - a).z; };
    std::vector<Pixel> pixels(side * side);
    for (std::size_t t = 0; t < mesh.triangles.size(); ++t) {
        const DVec3 a = project(mesh.triangles[t][0]);
        const DVec3 b = project(mesh.triangles[t][1]);
        const DVec3 c = project(mesh.triangles[t][2]);
        const double area = twice_area(a, b, c);
        const std::uint16_t material = mesh.material_of(t);
        if (area == 0 || (area < 0 && std::ranges::count(def.double_sided, material) == 0)) continue;
        if (std::ranges::count(def.see_through, material) > 0) continue;
        const glm::ivec3 low(glm::max(glm::ceil(glm::min(a, glm::min(b, c))), 0.0));
        const glm::ivec3 high(glm::min(glm::floor(glm::max(a, glm::max(b, c))), side - 1.0));
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const DVec3 p(x, y, 0);
                const DVec3 shares = DVec3(twice_area(p, b, c), twice_area(p, c, a), twice_area(p, a, b)) / area;
                const double nearness = glm::dot(shares, DVec3(a.z, b.z, c.z));
                Pixel& pixel = pixels[y * side + x];
                if (std::min({shares.x, shares.y, shares.z}) >= -1e-9 && nearness > pixel.nearness - 1e-12)
                    pixel = {nearness, material};
            }
        }
    }
    return pixels;
}

/// The share of what `source` shows, from the sides and from above, that has another material in `solid`, or has moved
/// by over 0.3% of the diagonal.
inline double share_changed(const Mesh& source, const ClosedMesh& solid, const RepairDef& def = {}) {
    Mesh shown = solid.mesh;
    append(shown, solid.detail);
    double judged = 0;
    double changed = 0;
    for (int view = 0; view < 8; ++view) {
        const double turn = 0.2 + 0.785 * view;
        const double tilt = view % 2 == 0 ? 0.1 : 0.8;
        const DVec3 eye(std::sin(turn) * std::cos(tilt), std::sin(tilt), std::cos(turn) * std::cos(tilt));
        const std::vector<Pixel> before = draw(source, bounds(source), eye, def);
        const std::vector<Pixel> after = draw(shown, bounds(source), eye, def);
        for (std::size_t i = 0; i < before.size(); ++i) {
            if (before[i].material < 0) continue;
            ++judged;
            if (after[i].material != before[i].material || std::abs(after[i].nearness - before[i].nearness) > 0.003)
                ++changed;
        }
    }
    return changed / judged;
}

}  // namespace sunder::test
