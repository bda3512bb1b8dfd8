// A cut face is refined and displaced once, and then copied into both of its pieces, so they still fit exactly.
#include "fracture/roughen.h"

#include "core/parallel.h"
#include "core/random.h"
#include "core/sort_unique.h"
#include "fracture/face_refiner.h"
#include "mesh/half_edges.h"
#include "mesh/mesh_edits.h"

#include <algorithm>

namespace sunder {
namespace {

/// Smooth value noise, from -1 to 1, with one bump a unit.
double noise(const DVec3& point, std::uint64_t seed) {
    const DVec3 floor = glm::floor(point);
    const DVec3 t = point - floor;
    const DVec3 eased = t * t * (3.0 - 2.0 * t);
    double sum = 0;
    for (int corner = 0; corner < 8; ++corner) {
        std::uint64_t name = seed;
        double weight = 1;
        for (int axis = 0; axis < 3; ++axis) {
            const int side = corner >> axis & 1;
            name = scramble(name + static_cast<std::uint64_t>(static_cast<std::int64_t>(floor[axis]) + side));
            weight *= side != 0 ? eased[axis] : 1 - eased[axis];
        }
        sum += weight * Random(name).between(-1.0, 1.0);
    }
    return sum;
}

/// One side of a cut face.
struct Side {
    const CellContents& cell;
    const Cap& cap;

    const Piece& piece() const { return cell.pieces[cap.piece]; }
    std::span<const Triangle> triangles() const {
        return std::span(piece().mesh.triangles).subspan(cap.first_triangle, cap.triangle_count);
    }
};

/// A refined face, in the space of the CutSurface. Its first points are the outline's.
struct RoughFace {
    std::vector<DVec3> points;
    std::vector<Triangle> triangles;                    ///< As the lower side has them.
    std::array<std::vector<std::uint32_t>, 2> outline;  ///< For each side, the piece's vertex at each outline point.
};

using Edge = std::pair<std::uint32_t, std::uint32_t>;

/// The sorted edges that have no opposite.
std::vector<Edge> border_of(std::span<const Triangle> triangles) {
    std::vector<Edge> edges;
    for (const Triangle& t : triangles) {
        for (int k = 0; k < 3; ++k) edges.emplace_back(t[k], t[(k + 1) % 3]);
    }
    std::ranges::sort(edges);
    std::vector<Edge> border;
    for (const Edge& edge : edges) {
        if (!std::ranges::binary_search(edges, Edge(edge.second, edge.first))) border.push_back(edge);
    }
    return border;
}

/// The lower side's triangles, with each point matched to a vertex of the upper side. Nothing if the two sides'
/// outlines differ, which they can where an edge is about as short as the tolerance.
std::optional<RoughFace> match_sides(const Side& lower, const Side& upper, const CutSurface& surface) {
    const auto vertices_of = [](const Side& side) {
        std::vector<std::uint32_t> vertices;
        for (const Triangle& t : side.triangles()) vertices.insert(vertices.end(), t.begin(), t.end());
        sort_unique(vertices);
        return vertices;
    };
    const auto place_of = [&](const Side& side, std::uint32_t vertex) {
        return side.piece().center - surface.origin + DVec3(side.piece().mesh.positions[vertex]);
    };

    RoughFace face{.outline = {vertices_of(lower), {}}};
    const std::vector<std::uint32_t> candidates = vertices_of(upper);
    for (const std::uint32_t vertex : face.outline[0]) {
        const DVec3 at = face.points.emplace_back(place_of(lower, vertex));
        face.outline[1].push_back(*std::ranges::min_element(
            candidates, {}, [&](std::uint32_t other) { return length_squared(place_of(upper, other) - at); }));
    }
    std::vector<Triangle> mirrored;
    for (Triangle t : lower.triangles()) {
        for (std::uint32_t& v : t)
            v = static_cast<std::uint32_t>(std::ranges::lower_bound(face.outline[0], v) - face.outline[0].begin());
        face.triangles.push_back(t);
        mirrored.push_back({face.outline[1][t[0]], face.outline[1][t[2]], face.outline[1][t[1]]});
    }
    if (border_of(mirrored) != border_of(upper.triangles())) return std::nullopt;
    return face;
}

/// How far a point of the face can move before it could meet another face of either piece.
double room_at(const DVec3& point, const Side& lower, const Side& upper, const SolidData& solid, double limit) {
    for (const Side* side : {&lower, &upper}) {
        for (const Cap& other : side->cell.caps) {
            // Each face keeps to its own half of the gap, and those that are nearly in its plane are not in the way.
            if (glm::dot(other.normal, side->cap.normal) > 0.9F) continue;
            limit = std::min(limit, 0.4 * std::abs(glm::dot(DVec3(other.normal), other.center - point)));
        }
    }
    return 0.7 * clearance_at(solid.closed.mesh, solid.surface, point, limit / 0.7);
}

std::optional<RoughFace> make_rough_face(const Side& lower, const Side& upper, const SolidData& solid,
                                         const CutDef& cut) {
    std::optional<RoughFace> face = match_sides(lower, upper, solid.surface);
    if (!face) return face;
    const double width = std::sqrt(lower.cap.area);
    const std::size_t outline_count = face->points.size();
    refine_face(face->points, face->triangles, DVec3(lower.cap.normal), width / 9);

    for (std::size_t i = outline_count; i < face->points.size(); ++i) {
        DVec3& point = face->points[i];
        const double raw = 2 * noise(point * (3.5 / width), cut.seed) + 1.5 * noise(point * (9 / width), cut.seed + 1);
        const double bump = cut.roughness * raw / std::sqrt(1 + raw * raw);
        point += DVec3(lower.cap.normal) * (bump * room_at(point, lower, upper, solid, 0.15 * width));
    }
    return face;
}

/// Adds the face's triangles to a piece, with smooth normals and the flat face's UVs.
void add_face(const RoughFace& face, int side, const Cap& cap, const CutSurface& surface, const CutDef& cut,
              Piece& piece) {
    Mesh& mesh = piece.mesh;
    std::vector<std::uint32_t> vertices = face.outline[side];
    const FaceAxes axes(DVec3(cap.normal), cut.grain);
    const std::uint32_t first = vertices[0];
    for (std::size_t i = vertices.size(); i < face.points.size(); ++i) {
        vertices.push_back(add_vertex_copy(mesh, first));
        mesh.positions.back() = Vec3(face.points[i] + (surface.origin - piece.center));
        const DVec2 offset = axes.flatten(face.points[i] - face.points[0]) * DVec2(cut.uv_scale, -cut.uv_scale);
        for (std::vector<Vec2>& uvs : mesh.uv_sets) uvs.back() = uvs[first] + Vec2(offset);
    }

    std::vector<DVec3> normals(face.points.size(), DVec3(0));
    for (Triangle t : face.triangles) {
        if (side == 1) std::swap(t[1], t[2]);
        for (const std::uint32_t point : t) normals[point] += area_normal(face.points, t);
        add_triangle_like(mesh, {vertices[t[0]], vertices[t[1]], vertices[t[2]]}, cap.first_triangle);
    }
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const DVec3 normal = normalize_or(normals[i], DVec3(cap.normal));
        mesh.normals[vertices[i]] = Vec3(normal);
        if (mesh.tangents.empty()) continue;
        mesh.tangents[vertices[i]] = Vec4(Vec3(normalize_or(axes.u - normal * glm::dot(normal, axes.u), axes.u)), 1);
    }
}

struct Replacement {
    const RoughFace* face;
    int side;
    const Cap* cap;
};

void replace_faces(CellContents& cell, std::span<const Replacement> replacements, const SolidData& solid,
                   const CutDef& cut) {
    for (std::uint32_t p = 0; p < cell.pieces.size(); ++p) {
        Piece& piece = cell.pieces[p];
        std::vector<bool> replaced(piece.mesh.triangles.size());
        for (const auto& [face, side, cap] : replacements) {
            if (cap->piece != p) continue;
            add_face(*face, side, *cap, solid.surface, cut, piece);
            std::fill_n(replaced.begin() + cap->first_triangle, cap->triangle_count, true);
        }
        std::vector<std::uint32_t> kept;
        for (std::uint32_t t = 0; t < piece.mesh.triangles.size(); ++t) {
            if (t >= replaced.size() || !replaced[t]) kept.push_back(t);
        }
        keep_triangles(piece.mesh, kept);
        weigh(piece, cut.density);
    }
}

}  // namespace

void roughen(std::span<CellContents> cells, std::span<const CapPair> pairs, const SolidData& solid, const CutDef& cut,
             Executor* executor) {
    std::vector<std::optional<RoughFace>> faces(pairs.size());
    parallel_for(executor, static_cast<std::uint32_t>(pairs.size()), [&](std::uint32_t i, std::uint32_t /*worker*/) {
        const CapPair& pair = pairs[i];
        faces[i] =
            make_rough_face({cells[pair.cell], *pair.lower}, {cells[pair.lower->neighbour], *pair.upper}, solid, cut);
    });

    std::vector<std::vector<Replacement>> replacements(cells.size());
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        std::vector<Replacement>& beyond = replacements[pairs[i].lower->neighbour];
        if (!faces[i] || std::ranges::find(beyond, pairs[i].upper, &Replacement::cap) != beyond.end()) continue;
        replacements[pairs[i].cell].push_back({&*faces[i], 0, pairs[i].lower});
        beyond.push_back({&*faces[i], 1, pairs[i].upper});
    }
    parallel_for(executor, static_cast<std::uint32_t>(cells.size()), [&](std::uint32_t cell, std::uint32_t /*worker*/) {
        if (!replacements[cell].empty()) replace_faces(cells[cell], replacements[cell], solid, cut);
    });
}

}  // namespace sunder
