#include "glass/curved/curved_builder.h"

#include "glass/curved/wall.h"
#include "mesh/mesh_edits.h"
#include "mesh/point_inertia.h"
#include "mesh/triangulator.h"

#include <cmath>

namespace sunder {
namespace {

class WallMesher {
public:
    WallMesher(const GlassSheet& sheet, const DVec3& origin)
        : map_(sheet.map), surface_(*sheet.surface), origin_(origin) {
        mesh.uv_sets.resize(surface_.front.uv_sets.size());
    }

    Mesh mesh;

    void add_cell(std::uint32_t cell) {
        face_ = map_.cells[cell].face;
        const DVec3 normal = normalize_or(surface_.tree.normal(face_), DVec3(0, 0, 1));
        const DVec3 across = perpendicular(normal);
        const DVec3 up = glm::cross(normal, across);
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        ring_.clear();
        // Vertices come in pairs: on the front, and then on the back.
        map_.for_edges_of(cell, [&](std::uint32_t edge) {
            const std::uint32_t vertex = map_.edges[edge].from;
            const DVec3 front = map_.front(vertex);
            ring_.emplace_back(glm::dot(front - origin_, across), glm::dot(front - origin_, up));
            const std::uint32_t added = add_vertex(front);
            if (glm::dot(DVec3(mesh.normals[added]), normal) < 0) reverse_normal(mesh, added);
            reverse_normal(mesh, add_copy(added, front + map_.through(vertex)));
        });
        const auto count = static_cast<std::uint32_t>(ring_.size());
        for (Triangle corners : triangulator_.run(ring_, std::span(&count, 1), map_.clearance / 16)) {
            for (std::uint32_t& corner : corners) corner = first + 2 * corner;
            add_triangle(corners, surface_.front.material_of(face_), front_group);
            add_triangle({corners[0] + 1, corners[2] + 1, corners[1] + 1}, surface_.front.material_of(face_),
                         back_group);
        }
        std::uint32_t corner = 0;
        map_.for_edges_of(cell, [&](std::uint32_t edge) {
            if (map_.is_border(edge)) add_edge(edge, first + 2 * corner, first + 2 * ((corner + 1) % count));
            ++corner;
        });
    }

private:
    /// With the attributes that the model has there.
    std::uint32_t add_vertex(const DVec3& point) {
        const Mesh& model = surface_.front;
        const Triangle& t = model.triangles[face_];
        const Vec3 weights(nearest_weights(surface_.tree.corners(face_), point));
        const auto blend = [&](const auto& list) {
            return weights.x * list[t[0]] + weights.y * list[t[1]] + weights.z * list[t[2]];
        };
        mesh.positions.emplace_back(point - origin_);
        mesh.normals.push_back(normalize_or(blend(model.normals), model.normals[t[0]]));
        if (!model.colors.empty()) mesh.colors.push_back(blend(model.colors));
        if (!model.tangents.empty()) {
            const Vec4& own = model.tangents[t[0]];
            mesh.tangents.emplace_back(normalize_or(Vec3(blend(model.tangents)), Vec3(own)), own.w);
        }
        for (std::size_t set = 0; set < model.uv_sets.size(); ++set)
            mesh.uv_sets[set].push_back(blend(model.uv_sets[set]));
        return static_cast<std::uint32_t>(mesh.positions.size() - 1);
    }

    std::uint32_t add_copy(std::uint32_t vertex, const DVec3& point) {
        const std::uint32_t copy = add_vertex_copy(mesh, vertex);
        mesh.positions[copy] = Vec3(point - origin_);
        return copy;
    }

    void add_triangle(const Triangle& triangle, std::uint16_t material, std::uint16_t group) {
        mesh.triangles.push_back(triangle);
        mesh.materials.push_back(material);
        mesh.groups.push_back(group);
    }

    /// `from` and `to` are the mesh's vertices on the front, at the ends of the edge.
    void add_edge(std::uint32_t edge, std::uint32_t from, std::uint32_t to) {
        const std::uint32_t a = map_.edges[edge].from;
        const std::uint32_t b = map_.edges[CrackMap::twin(edge)].from;
        const DVec3 along = map_.front(b) - map_.front(a);
        const DVec3 through = (map_.through(a) + map_.through(b)) / 2.0;
        const Vec3 normal(normalize_or(glm::cross(through, along), DVec3(mesh.normals[from])));
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        for (const std::uint32_t corner : {from, from + 1, to + 1, to})
            set_normal(mesh, add_vertex_copy(mesh, corner), normal);
        // The model's own rim is not a broken edge, and must not light up when the glass beside it cracks.
        const std::uint16_t material =
            map_.edges[edge].kind >= EdgeKind::frame ? surface_.front.material_of(face_) : glass_edge_material;

        // Either diagonal of a twisted quad would give one of its two shards some of the other's glass.
        const double twist = std::abs(glm::dot(glm::cross(map_.through(a), map_.through(b)), along));
        if (twist < 0.01 * length_squared(through) * glm::length(along)) {
            const std::uint32_t start = a < b ? 0 : 1;
            add_triangle({first + start, first + start + 1, first + start + 2}, material, edge_group);
            add_triangle({first + start, first + start + 2, first + (start + 3) % 4}, material, edge_group);
            return;
        }
        const std::uint32_t middle = add_copy(first, (map_.front(a) + map_.front(b) + through) / 2.0);
        for (std::uint32_t k = 0; k < 4; ++k)
            add_triangle({first + k, first + (k + 1) % 4, middle}, material, edge_group);
    }

    const CrackMap& map_;
    const GlassSurface& surface_;
    DVec3 origin_;
    std::uint32_t face_ = 0;
    std::vector<DVec2> ring_;
    Triangulator triangulator_;
};

}  // namespace

Mesh curved_mesh(const GlassSheet& sheet, std::span<const std::uint32_t> first_cells, const DVec3& origin) {
    WallMesher mesher(sheet, origin);
    for (const std::uint32_t first : first_cells) {
        for (std::uint32_t cell = first; cell != no_index; cell = sheet.map.cells[cell].sibling) mesher.add_cell(cell);
    }
    return std::move(mesher.mesh);
}

Piece curved_piece(const GlassSheet& sheet, const GlassDef& def, std::uint32_t shard) {
    const double volume = sheet.shards[shard].area * def.thickness;
    Piece piece{.center = sheet.shards[shard].place(), .volume = volume, .mass = volume * def.density};
    DMat3 inertia{0};
    for (std::uint32_t cell = sheet.first_cells[shard]; cell != no_index; cell = sheet.map.cells[cell].sibling) {
        sample_wall(sheet.map, cell,
                    [&](const DVec3& point, double share) { inertia += point_inertia(point - piece.center) * share; });
    }
    piece.inertia = Mat3(inertia * double{def.density});
    if (def.meshes) piece.mesh = curved_mesh(sheet, std::span(&sheet.first_cells[shard], 1), piece.center);
    add_curved_hulls(sheet, def, shard, true, piece.hulls);
    return piece;
}

}  // namespace sunder
