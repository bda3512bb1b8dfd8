#include "fracture/lumps.h"

#include "core/portable_math.h"
#include "sunder/mesh/mass.h"

#include <algorithm>

namespace sunder {
namespace {

/// The smallest piece that the cavity is in, or null.
Piece* host_of(const Piece& cavity, std::vector<Piece>& pieces) {
    const Triangle& t = cavity.mesh.triangles[0];
    const std::vector<Vec3>& positions = cavity.mesh.positions;
    const DVec3 on_wall = cavity.center + DVec3(positions[t[0]] + positions[t[1]] + positions[t[2]]) / 3.0;
    Piece* host = nullptr;
    for (Piece& piece : pieces) {
        const bool fits = piece.volume > -cavity.volume && (host == nullptr || piece.volume < host->volume);
        if (fits && (pieces.size() == 1 || encloses(piece.mesh, on_wall - piece.center))) host = &piece;
    }
    return host;
}

/// Is it thicker than `tolerance`, going by its volume and its greatest spread?
bool has_body(const Piece& piece, double tolerance) {
    const double spread = (piece.inertia[0][0] + piece.inertia[1][1] + piece.inertia[2][2]) / piece.mass;
    if (std::abs(piece.volume) > 20 * tolerance * std::abs(spread) && spread > 0) return true;
    return std::abs(piece.volume) > 0.25 * tolerance * surface_area(piece.mesh);
}

}  // namespace

// By the solid angle that the surface fills: Van Oosterom and Strackee (1983).
bool encloses(const Mesh& mesh, const DVec3& point) {
    double half_angle = 0;
    for (const Triangle& t : mesh.triangles) {
        const auto towards = [&](int k) { return normalize_or(DVec3(mesh.positions[t[k]]) - point, DVec3(0)); };
        const DVec3 a = towards(0);
        const DVec3 b = towards(1);
        const DVec3 c = towards(2);
        half_angle +=
            portable::atan2(glm::dot(a, glm::cross(b, c)), 1 + glm::dot(a, b) + glm::dot(b, c) + glm::dot(c, a));
    }
    return half_angle > pi;
}

void scale_mass(Piece& piece, double factor) {
    piece.volume *= factor;
    piece.mass *= factor;
    piece.inertia *= static_cast<float>(factor);
}

Status add_colliders_to(std::span<Piece* const> pieces, const ColliderDef& def, Executor* executor) {
    std::vector<Piece> together;
    together.reserve(pieces.size());
    for (Piece* piece : pieces) together.push_back(std::move(*piece));
    Status added = add_colliders(together, def, executor);
    for (std::size_t i = 0; i < pieces.size(); ++i) *pieces[i] = std::move(together[i]);
    return added;
}

Status add_missing_colliders(std::span<Piece> pieces, const ColliderDef& def, Executor* executor) {
    std::vector<Piece*> bare;
    for (Piece& piece : pieces) {
        if (piece.hulls.empty()) bare.push_back(&piece);
    }
    return bare.empty() ? Status() : add_colliders_to(bare, def, executor);
}

void weigh(Piece& piece, double density) {
    const VolumeProperties properties = volume_properties(piece.mesh);
    piece.volume = properties.volume;
    piece.mass = density * properties.volume;
    piece.inertia = Mat3(density * properties.inertia);
    const Vec3 shift(properties.center);
    piece.center += DVec3(shift);
    for (Vec3& position : piece.mesh.positions) position -= shift;
    for (Vec3& position : piece.detail.positions) position -= shift;
    for (Hull& hull : piece.hulls) {
        for (Vec3& point : hull.points) point -= shift;
        for (HullFace& face : hull.faces) face.offset -= glm::dot(face.normal, shift);
    }
}

std::vector<Piece> LumpSplitter::split(CellMesh& cell_mesh, MeshWriter& writer, bool surely_connected) {
    shell_starts_.assign({0, static_cast<std::uint32_t>(cell_mesh.triangles.size())});
    for (Cap& cap : cell_mesh.caps) cap.piece = 0;
    if (!surely_connected) sort_into_shells(cell_mesh);

    std::vector<Piece> pieces;
    std::vector<Piece> cavities;
    piece_of_shell_.assign(shell_starts_.size() - 1, no_index);
    for (std::size_t shell = 0; shell + 1 < shell_starts_.size(); ++shell) {
        const auto triangles = std::span(cell_mesh.triangles)
                                   .subspan(shell_starts_[shell], shell_starts_[shell + 1] - shell_starts_[shell]);
        const DVec3 anchor = cell_mesh.points[cell_mesh.vertices[triangles[0].vertices[0]].point];
        Piece piece{.center = origin_ + anchor, .mesh = writer.write(triangles, anchor)};
        weigh(piece, density_);
        if (!has_body(piece, tolerance_)) continue;
        if (piece.volume > 0) piece_of_shell_[shell] = static_cast<std::uint32_t>(pieces.size());
        (piece.volume > 0 ? pieces : cavities).push_back(std::move(piece));
    }
    for (Cap& cap : cell_mesh.caps) cap.piece = piece_of_shell_[cap.piece];
    std::erase_if(cell_mesh.caps, [](const Cap& cap) { return cap.piece == no_index; });
    if (cavities.empty()) return pieces;

    // All are placed before any is added, so that one cavity does not hide the solid round another.
    std::vector<Piece*> hosts;
    hosts.reserve(cavities.size());
    for (const Piece& cavity : cavities) hosts.push_back(host_of(cavity, pieces));
    for (std::size_t i = 0; i < cavities.size(); ++i) {
        if (hosts[i] == nullptr || hosts[i]->volume + cavities[i].volume <= 0) continue;
        const DVec3 shift = cavities[i].center - hosts[i]->center;
        for (Vec3& position : cavities[i].mesh.positions) position = Vec3(DVec3(position) + shift);
        append(hosts[i]->mesh, cavities[i].mesh);
        hosts[i]->volume += cavities[i].volume;
    }
    for (Piece& piece : pieces) {
        if (std::ranges::find(hosts, &piece) != hosts.end()) weigh(piece, density_);
    }
    return pieces;
}

/// Makes each connected shell one run of the cell mesh's triangles, in their old order, and notes the shell in each
/// cap.
void LumpSplitter::sort_into_shells(CellMesh& cell_mesh) {
    sets_.reset(cell_mesh.points.size());
    for (const CellTriangle& triangle : cell_mesh.triangles) sets_.join(cell_mesh.points_of(triangle.vertices));
    if (sets_.is_one_set()) return;

    shell_of_point_.assign(cell_mesh.points.size(), no_index);
    shell_starts_.assign(1, 0);
    const auto shell_of = [&](const CellTriangle& triangle) {
        std::uint32_t& shell = shell_of_point_[sets_.find(cell_mesh.vertices[triangle.vertices[0]].point)];
        if (shell == no_index) {
            shell = static_cast<std::uint32_t>(shell_starts_.size() - 1);
            shell_starts_.push_back(0);
        }
        return shell;
    };
    moved_to_.resize(cell_mesh.triangles.size());
    for (std::size_t t = 0; t < cell_mesh.triangles.size(); ++t) {
        const std::uint32_t shell = shell_of(cell_mesh.triangles[t]);
        moved_to_[t] = shell_starts_[shell + 1]++;
    }
    if (shell_starts_.size() == 2) return;
    for (std::size_t shell = 1; shell < shell_starts_.size(); ++shell) shell_starts_[shell] += shell_starts_[shell - 1];

    for (Cap& cap : cell_mesh.caps) {
        cap.piece = shell_of(cell_mesh.triangles[cap.first_triangle]);
        cap.first_triangle = moved_to_[cap.first_triangle];
    }
    sorted_.resize(cell_mesh.triangles.size());
    for (std::size_t t = 0; t < cell_mesh.triangles.size(); ++t) {
        sorted_[shell_starts_[shell_of(cell_mesh.triangles[t])] + moved_to_[t]] = cell_mesh.triangles[t];
    }
    cell_mesh.triangles.swap(sorted_);
}

}  // namespace sunder
