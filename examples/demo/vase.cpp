#include "vase.h"

#include "sunder/mesh/primitives.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

using namespace sunder;

namespace {

constexpr float height = 0.6F;
constexpr float wall = 0.02F;
constexpr float turn = 2 * static_cast<float>(pi);
constexpr float motifs = 6;  ///< Round the vase.

/// A Catmull-Rom curve through radii at even heights. `up` runs from 0 to 1.
float radius_at(float up) {
    constexpr std::array<float, 13> radii = {0.13F,  0.105F, 0.112F, 0.15F, 0.185F, 0.205F, 0.203F,
                                             0.168F, 0.105F, 0.074F, 0.08F, 0.118F, 0.17F};
    const float along = up * (radii.size() - 3);
    const std::size_t k = std::min(static_cast<std::size_t>(along), radii.size() - 4);
    const float t = along - static_cast<float>(k);
    const auto [a, b, c, d] = std::array{radii[k], radii[k + 1], radii[k + 2], radii[k + 3]};
    return b + 0.5F * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

/// Up the outside and down the inside.
std::vector<Vec2> outline() {
    constexpr int rings = 30;
    std::vector<Vec2> points{{0, 0}};
    for (int k = 0; k <= rings; ++k) {
        const float up = static_cast<float>(k) / rings;
        points.emplace_back(radius_at(up), height * up);
    }
    for (int k = rings; k >= 2; k -= 2) {
        const float up = static_cast<float>(k) / rings;
        points.emplace_back(radius_at(up) - wall, height * up);
    }
    points.emplace_back(0, points.back().y);
    return points;
}

/// Whether the brush has been at a point. `across` runs from -0.5 to 0.5 over one motif.
bool is_painted(float across, float up) {
    const auto in_band = [&](float middle, float width) { return std::abs(up - middle) < width / 2; };
    const auto wave = [&](float count) { return std::abs(std::sin(0.5F * turn * count * across)); };
    if (up < 0.035F || up > 0.965F || in_band(0.2F, 0.008F) || in_band(0.22F, 0.014F)) return true;
    if (in_band(0.6F, 0.014F) || in_band(0.62F, 0.008F) || in_band(0.78F, 0.012F)) return true;
    if (up < 0.2F) return up > 0.05F && up < 0.06F + 0.12F * wave(3) && up > 0.12F * wave(3) - 0.01F;
    if (up > 0.62F) return (up > 0.64F && up < 0.65F + 0.07F * wave(4)) || (up > 0.8F && up < 0.94F - 0.14F * wave(2));

    const Vec2 flower(0.35F * across, up - 0.41F);
    const float reach = glm::length(flower);
    const float petal = 0.06F + 0.065F * std::abs(std::cos(4 * std::atan2(flower.y, flower.x)));
    const Vec2 bud(0.35F * (0.5F - std::abs(across)), std::abs(flower.y) - 0.115F);
    return reach < 0.022F || (reach > 0.036F && reach < petal) || std::abs(reach - 0.148F) < 0.005F ||
           std::abs(bud.x) + std::abs(bud.y) < 0.04F;
}

/// One motif, from the lip to the foot.
std::shared_ptr<const Image> paint() {
    constexpr int samples = 4;
    Image image{.name = "glaze", .width = 192, .height = 512};
    const Vec2 size(image.width, image.height);
    for (std::uint32_t i = 0; i < image.width * image.height; ++i) {
        float cover = 0;
        for (int k = 0; k < samples * samples; ++k) {
            const glm::uvec2 pixel(i % image.width, i / image.width);
            const Vec2 uv = (Vec2(pixel) + Vec2(glm::ivec2(k % samples, k / samples)) / float{samples}) / size;
            cover += is_painted(uv.x - 0.5F, 1 - uv.y) ? 1.0F / (samples * samples) : 0;
        }
        const glm::vec<3, std::uint8_t> color(glm::mix(Vec3(238, 240, 242), Vec3(24, 58, 150), cover));
        image.pixels.insert(image.pixels.end(), {color.r, color.g, color.b, 255});
    }
    return std::make_shared<const Image>(std::move(image));
}

/// Wraps the motif round the outside, and leaves the inside white.
Mesh wrap(const Mesh& turned) {
    Mesh mesh{.uv_sets = {{}}};
    std::map<std::pair<std::uint32_t, float>, std::uint32_t> vertices;  // A vertex on the seam has two values of U.
    const auto angle_of = [](const Vec3& point) { return std::atan2(point.x, point.z) / turn; };
    for (Triangle triangle : turned.triangles) {
        const Vec3 middle =
            turned.positions[triangle[0]] + turned.positions[triangle[1]] + turned.positions[triangle[2]];
        for (std::uint32_t& v : triangle) {
            const Vec3& point = turned.positions[v];
            const Vec3& normal = turned.normals[v];
            const float round = angle_of(point) + std::round(angle_of(middle) - angle_of(point));
            const auto [entry, is_new] = vertices.try_emplace({v, round}, mesh.positions.size());
            v = entry->second;
            if (!is_new) continue;
            const bool is_inside = normal.x * point.x + normal.z * point.z < -1e-4F || normal.y > 0.999F;
            mesh.positions.push_back(point);
            mesh.normals.push_back(normal);
            mesh.uv_sets[0].push_back(is_inside ? Vec2(0, 0.24F) : Vec2(motifs * round, 1 - point.y / height));
        }
        mesh.triangles.push_back(triangle);
    }
    return mesh;
}

}  // namespace

Model make_vase() {
    const RenderMaterial glaze{.name = "glaze",
                               .base_color = Vec4(1),
                               .roughness = 0.25F,
                               .base_color_texture = {.image = paint(), .wrap_v = Wrap::clamp}};
    return {.nodes = {{"vase", wrap(lathe_mesh(outline(), 48))}}, .palette = {glaze}};
}
