// The part of a solid that is in one cell, while it is being put together. It is in the space of the CutSurface.
#pragma once

#include "fracture/convex_cell.h"
#include "sunder/core/id.h"
#include "sunder/mesh/mesh.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace sunder {

struct CellVertex {
    enum class Kind : std::uint8_t {
        kept,     ///< `source` is a vertex of the solid.
        blended,  ///< `source` is a triangle of the solid, and `weights` are those of its second and third vertices.
        cap,      ///< `source` is a face of the cell.
    };

    std::uint32_t point;
    std::uint32_t source;
    Vec2 weights;
    Kind kind;
};

struct CellTriangle {
    Triangle vertices;
    std::uint32_t source;  ///< A triangle of the solid, or no_index in a cap.
};

/// A corner of the outline of a cap. Outlines run counter-clockwise round solid, seen from outside the cell.
struct RimCorner {
    std::uint32_t point;
    std::uint32_t face;
    std::uint32_t next = no_index;
};

/// An edge of the cell passing through a triangle of the solid.
struct Piercing {
    std::uint32_t
        entering_face;  ///< Going round this face, the edge enters the solid here; round the other, it leaves.
    std::uint32_t leaving_face;
    std::uint32_t rim;  ///< The rim corner in the entering face. That in the leaving face is the next.
    DVec3 probe;
};

/// One connected cut face.
struct Cap {
    std::uint32_t neighbour;       ///< The cell on its other side.
    std::uint32_t piece;           ///< Among its cell's pieces, once the cell mesh has been split into them.
    std::uint32_t first_triangle;  ///< In the cell mesh until then, and in the piece's mesh after.
    std::uint32_t triangle_count;
    double area;
    DVec3 center;
    Vec3 normal;
    Mat3 section;  ///< As in Bond.
};

struct CellMesh {
    std::vector<DVec3> points;
    std::vector<CellVertex> vertices;
    std::vector<CellTriangle> triangles;
    std::vector<RimCorner> rims;
    std::vector<Piercing> piercings;
    std::vector<Cap> caps;
    std::vector<std::array<std::uint32_t, 2>> short_edges;  ///< Pairs of points that are to become one.
    bool has_unused_vertices = false;                       ///< Set wherever a triangle is dropped.

    void clear() {
        points.clear();
        vertices.clear();
        triangles.clear();
        rims.clear();
        piercings.clear();
        caps.clear();
        short_edges.clear();
        has_unused_vertices = false;
    }

    /// Makes room in one go, as a large cell would otherwise copy its lists many times over.
    void reserve(std::size_t triangle_count) {
        triangles.reserve(triangle_count);
        vertices.reserve(triangle_count);
        points.reserve(triangle_count);
    }

    std::uint32_t add_point(const DVec3& at) { return push(points, at); }
    std::uint32_t add_vertex(const CellVertex& vertex) { return push(vertices, vertex); }
    std::uint32_t add_rim(std::uint32_t point, std::uint32_t face) { return push(rims, {point, face}); }

    /// Notes the edge if it is shorter than `tolerance`.
    void measure_edge(std::uint32_t a, std::uint32_t b, double tolerance) {
        if (length_squared(points[a] - points[b]) < tolerance * tolerance) short_edges.push_back({a, b});
    }

    Triangle points_of(const Triangle& t) const {
        return {vertices[t[0]].point, vertices[t[1]].point, vertices[t[2]].point};
    }

private:
    template <class T>
    static std::uint32_t push(std::vector<T>& list, const T& value) {
        list.push_back(value);
        return static_cast<std::uint32_t>(list.size() - 1);
    }
};

/// The axes of a cut face's plane, for triangulation and for UVs. Both sides of a cut share `u`.
struct FaceAxes {
    DVec3 u{0};
    DVec3 v{0};

    FaceAxes() = default;
    /// `v` runs along the grain, if there is one and the face is not across it.
    FaceAxes(const DVec3& normal, const std::optional<DVec3>& grain) {
        const DVec3 front = glm::dot(normal, DVec3(0.48, 0.6, 0.64)) < 0 ? -normal : normal;
        const DVec3 across = grain ? glm::cross(*grain, front) : DVec3(0);
        u = grain && length_squared(across) > 1e-4 * length_squared(*grain) ? glm::normalize(across)
                                                                            : perpendicular(front);
        v = glm::cross(normal, u);
    }

    DVec2 flatten(const DVec3& point) const { return {glm::dot(u, point), glm::dot(v, point)}; }
};

}  // namespace sunder
