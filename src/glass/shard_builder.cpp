#include "glass/shard_builder.h"

#include "glass/plane_geometry.h"

#include <algorithm>
#include <cmath>

namespace sunder {
namespace {

using flat::cross;

void put_triangle(Mesh& mesh, std::uint32_t& index, const Triangle& triangle, std::uint16_t group) {
    mesh.triangles[index] = triangle;
    mesh.materials[index] = group == edge_group ? glass_edge_material : glass_face_material;
    mesh.groups[index++] = group;
}

}  // namespace

ShardBuilder::ShardBuilder(const CrackMap& map, const GlassDef& def, const PaneBounds& bounds)
    : map_(map),
      def_(def),
      uv_origin_(bounds.min.x, bounds.max.y),
      uv_scale_(DVec2(1, -1) / (bounds.max - bounds.min)),
      prisms_{def.thickness, map.clearance / 4, std::clamp(def.thickness / 4.0, 0.0005, 0.002)} {
    // The zigzag edge of a clump is not worth a hull for each tooth.
    if (def.kind == GlassKind::tempered) prisms_.tolerance = std::max<double>(prisms_.tolerance, def.dice_size);
}

Piece ShardBuilder::piece(std::uint32_t first_cell, const Shard& shard) {
    const double volume = shard.area * def_.thickness;
    Piece piece{.center = DVec3(shard.center, 0),
                .volume = volume,
                .mass = volume * def_.density,
                .inertia = inertia(first_cell, shard),
                .mesh = mesh(std::span(&first_cell, 1), shard.center)};
    add_hulls(first_cell, shard.center, piece.hulls);
    return piece;
}

GlassRemainder ShardBuilder::remainder(std::span<const std::uint32_t> first_cells) {
    GlassRemainder remainder;
    if (first_cells.empty()) return remainder;
    remainder.mesh = mesh(first_cells, DVec2(0));
    remainder.hulls.reserve(first_cells.size());
    for (const std::uint32_t first_cell : first_cells) add_hulls(first_cell, DVec2(0), remainder.hulls);
    return remainder;
}

Mesh ShardBuilder::mesh(std::span<const std::uint32_t> first_cells, const DVec2& origin) {
    if (!def_.meshes) return {};
    const auto for_cells = [&](auto visit) {
        for (const std::uint32_t first : first_cells) {
            for (std::uint32_t cell = first; cell != no_index; cell = map_.cells[cell].sibling) visit(cell);
        }
    };
    std::size_t cells = 0;
    std::size_t corners = 0;
    std::size_t walls = 0;
    for_cells([&](std::uint32_t cell) {
        ++cells;
        map_.for_edges_of(cell, [&](std::uint32_t edge) {
            ++corners;
            walls += map_.is_border(edge) ? 1 : 0;
        });
    });

    Mesh mesh;
    mesh.positions.resize(2 * corners + 4 * walls);
    mesh.normals.resize(mesh.positions.size());
    mesh.uv_sets.emplace_back(mesh.positions.size());
    mesh.triangles.resize(2 * (corners - 2 * cells + walls));
    mesh.materials.resize(mesh.triangles.size());
    mesh.groups.resize(mesh.triangles.size());
    vertex_ = triangle_ = 0;
    for_cells([&](std::uint32_t cell) { add_cell(mesh, cell, origin); });
    return mesh;
}

void ShardBuilder::add_cell(Mesh& mesh, std::uint32_t cell, const DVec2& origin) {
    const float half = def_.thickness / 2;
    // Vertices come in pairs: on the front, and then on the back.
    const auto add_pair = [&](const DVec2& point, const Vec3& front_normal, const Vec3& back_normal) {
        const Vec2 position(point - origin);
        mesh.positions[vertex_] = Vec3(position, half);
        mesh.positions[vertex_ + 1] = Vec3(position, -half);
        mesh.normals[vertex_] = front_normal;
        mesh.normals[vertex_ + 1] = back_normal;
        mesh.uv_sets[0][vertex_] = mesh.uv_sets[0][vertex_ + 1] = Vec2((point - uv_origin_) * uv_scale_);
        vertex_ += 2;
    };

    const std::uint32_t first = vertex_;
    map_.for_edges_of(cell, [&](std::uint32_t edge) { add_pair(map_.start(edge), {0, 0, 1}, {0, 0, -1}); });
    add_faces(mesh, first);

    map_.for_edges_of(cell, [&](std::uint32_t edge) {
        if (!map_.is_border(edge)) return;
        const Vec3 normal(glm::normalize(flat::left_of(map_.start(edge) - map_.end(edge))), 0);
        put_triangle(mesh, triangle_, {vertex_, vertex_ + 1, vertex_ + 3}, edge_group);
        put_triangle(mesh, triangle_, {vertex_, vertex_ + 3, vertex_ + 2}, edge_group);
        add_pair(map_.start(edge), normal, normal);
        add_pair(map_.end(edge), normal, normal);
    });
}

/// Wherever one crack ends on another, a cell has three corners in a line, which rounding may bend either way. So
/// this works on the rounded positions, with a tolerance that is well above the rounding.
void ShardBuilder::add_faces(Mesh& mesh, std::uint32_t first_vertex) {
    ring_.clear();
    for (std::uint32_t vertex = first_vertex; vertex < vertex_; vertex += 2) ring_.emplace_back(mesh.positions[vertex]);
    const auto count = static_cast<std::uint32_t>(ring_.size());
    for (Triangle corners : triangulator_.run(ring_, std::span(&count, 1), map_.clearance / 16)) {
        for (std::uint32_t& corner : corners) corner = first_vertex + 2 * corner;
        put_triangle(mesh, triangle_, corners, front_group);
        put_triangle(mesh, triangle_, {corners[0] + 1, corners[2] + 1, corners[1] + 1}, back_group);
    }
}

void ShardBuilder::add_hulls(std::uint32_t first_cell, const DVec2& origin, std::vector<Hull>& hulls) {
    if (map_.cells[first_cell].sibling != no_index) {
        if (Polygon whole = map_.outline(first_cell); whole.holes.empty()) {
            for (DVec2& point : whole.outline) point -= origin;
            add_prisms(whole.outline, prisms_, hulls);
            return;
        }
    }
    for (std::uint32_t cell = first_cell; cell != no_index; cell = map_.cells[cell].sibling) {
        ring_.clear();
        map_.for_edges_of(cell, [&](std::uint32_t edge) { ring_.push_back(map_.start(edge) - origin); });
        add_prisms(ring_, prisms_, hulls);
    }
}

Mat3 ShardBuilder::inertia(std::uint32_t first_cell, const Shard& shard) const {
    // The integrals of x², y² and xy over the area, by Green's theorem.
    DVec2 squares{0};
    double product = 0;
    map_.for_border_of(first_cell, [&](std::uint32_t edge) {
        const DVec2 p = map_.start(edge) - shard.center;
        const DVec2 q = map_.end(edge) - shard.center;
        squares += cross(p, q) * (p * p + p * q + q * q);
        product += cross(p, q) * (2 * (p.x * p.y + q.x * q.y) + p.x * q.y + q.x * p.y);
    });
    squares /= 12;
    product /= 24;
    const double depth = shard.area * def_.thickness * def_.thickness / 12;
    const DMat3 per_density(squares.y + depth, -product, 0, -product, squares.x + depth, 0, 0, 0,
                            squares.x + squares.y);
    return Mat3(per_density * (double{def_.density} * def_.thickness));
}

}  // namespace sunder
