// A mesh on its way to being closed.
#pragma once

#include "mesh/half_edges.h"
#include "sunder/mesh/mesh.h"

#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

enum class FaceOrigin : std::uint8_t { given, flipped, made };

struct Surface {
    Mesh mesh;
    std::vector<std::uint32_t> twins;  ///< `no_index` along a hole.
    std::vector<FaceOrigin> origins;   ///< For each triangle.

    std::uint32_t triangle_count() const { return static_cast<std::uint32_t>(mesh.triangles.size()); }
    const Vec3& tail(std::uint32_t edge) const { return mesh.positions[tail_of(mesh.triangles, edge)]; }
    const Vec3& head(std::uint32_t edge) const { return tail(next_half_edge(edge)); }
    const Vec3& apex(std::uint32_t edge) const { return tail(previous_half_edge(edge)); }

    void pair(std::uint32_t a, std::uint32_t b) {
        twins[a] = b;
        twins[b] = a;
    }

    /// Adds a triangle with no twins yet, and the material and group of the triangle `like`.
    std::uint32_t add(const Triangle& triangle, std::uint32_t like, FaceOrigin origin = FaceOrigin::made);

    void append(const Surface& other);

    /// Leaves only the listed triangles, in that order.
    void keep(std::span<const std::uint32_t> kept);
    void remove(const std::vector<bool>& unwanted);

    /// Turns triangles over. The twins of each must be in the list too.
    void flip(std::span<const std::uint32_t> triangles);
};

/// The lengths that a repair goes by.
struct Scale {
    explicit Scale(const Mesh& mesh);

    DVec3 center;
    double size;   ///< The diagonal of the mesh's box.
    double noise;  ///< How far rounding may have moved a vertex.
};

/// Triangles that are joined through twins.
struct Shell {
    std::vector<std::uint32_t> triangles;
    Aabb box;
    DVec3 origin{0};    ///< A point on it.
    double volume = 0;  ///< Of the cone from `origin`, so the true one only if it is closed.
    double area = 0;
    bool open = false;
};

/// True if it has no more volume than rounding could give to a sheet.
bool is_flat(const Surface& surface, const Shell& shell, const Scale& scale);

std::vector<Shell> measure_shells(const Surface& surface, const Components& components);
std::vector<Shell> measure_shells(const Surface& surface);

/// The triangles over points: a point is one fan of corners that twins join, whatever else lies at its position.
struct Points {
    std::vector<Triangle> triangles;
    std::vector<Vec3> positions;
};

Points find_points(const Surface& surface);

/// Of unit length, or zero where the faces round a point cancel.
std::vector<DVec3> point_normals(const Points& points);

/// Takes from a closed surface the triangles with two corners at one position, and pairs that lie back to back.
void remove_folds(Surface& surface);

}  // namespace sunder
