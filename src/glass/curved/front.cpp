#include "glass/curved/front.h"

#include "glass/curved/face_tree.h"
#include "mesh/mesh_edits.h"
#include "mesh/repair/stages.h"
#include "sunder/mesh/attributes.h"

#include <algorithm>
#include <cmath>

namespace sunder {
namespace {

constexpr double deepest_wall = 0.2;  ///< Of the root of a shell's area. Anything deeper is the inside of a vessel.
constexpr double depth_spread = 3;    ///< A face that is this many times deeper than most is a rim, or a solid foot.

/// The volume between a shell and the middle of its box: above zero if it bulges the way that it faces.
double bulge_of(const Surface& surface, const Shell& shell) {
    double volume = 0;
    for (const std::uint32_t face : shell.triangles) {
        volume += glm::dot(area_normal(surface.mesh.positions, surface.mesh.triangles[face]),
                           DVec3(surface.tail(3 * face) - shell.box.center()));
    }
    return volume / 6;
}

/// Drops the faces that lie on an earlier one, as the back of a two-sided sheet does, however its quads were halved.
/// Says whether any faced the other way.
bool drop_repeats(Mesh& mesh, const Scale& scale) {
    std::vector<Vec3> rounded = mesh.positions;
    for (Vec3& position : rounded) position = Vec3(glm::round(DVec3(position) / scale.noise) + 0.0);
    const std::vector<Triangle> welded = renamed(mesh.triangles, first_equal(rounded));
    const auto normal_at = [&](std::uint32_t edge) {
        return normalize_or(area_normal(mesh.positions, welded[edge / 3]), DVec3(0));
    };
    const auto apex_of = [&](std::uint32_t edge) { return tail_of(welded, previous_half_edge(edge)); };
    std::vector<std::pair<std::uint32_t, std::uint32_t>> covers;  // A face, and an earlier one.
    bool has_backs = false;
    EdgeTable(welded, mesh.positions.size()).for_each([&](std::span<const std::uint32_t> edges) {
        constexpr std::size_t most_compared = 16;
        for (std::size_t later = 1; later < edges.size(); ++later) {
            for (const std::uint32_t earlier : edges.first(std::min(later, most_compared))) {
                const bool is_back = tail_of(welded, earlier) != tail_of(welded, edges[later]) &&
                                     glm::dot(normal_at(earlier), normal_at(edges[later])) < -0.95;
                if (is_back || apex_of(earlier) == apex_of(edges[later]))
                    covers.emplace_back(edges[later] / 3, earlier / 3);
                has_backs = has_backs || is_back;
            }
        }
    });
    std::ranges::sort(covers);
    std::vector<bool> dropped(welded.size());
    for (const auto& [face, earlier] : covers) dropped[face] = dropped[face] || !dropped[earlier];
    std::vector<std::uint32_t> kept;
    for (std::uint32_t face = 0; face < dropped.size(); ++face) {
        if (!dropped[face]) kept.push_back(face);
    }
    keep_triangles(mesh, kept);
    return has_backs;
}

/// An open sheet faces as it was modelled, unless that was both ways.
Surface mended(Mesh mesh) {
    RepairReport report;
    drop_collapsed(mesh);
    if (mesh.empty()) return {};
    const Scale scale(mesh);
    bool two_sided = drop_repeats(mesh, scale);
    close_cracks(mesh, scale, report);
    if (mesh.empty()) return {};
    two_sided = drop_repeats(mesh, scale) || two_sided;
    SpareFaces inner_walls;
    Surface surface = wind_consistently(std::move(mesh), inner_walls, report);

    const std::vector<Shell> shells = measure_shells(surface);
    for (const Shell& shell : shells) {
        const auto encloses = [&](const Shell& other) {
            return other.volume > -shell.volume && other.box.contains(shell.box.min) &&
                   other.box.contains(shell.box.max);
        };
        const bool turn = shell.open ? two_sided && bulge_of(surface, shell) < -shell.area * scale.noise
                                     : shell.volume < 0 && std::ranges::none_of(shells, encloses);
        if (turn) surface.flip(shell.triangles);
    }
    return surface;
}

/// Tells the fronts of walls from their backs and rims, by looking into the glass from each face.
class WallFinder {
public:
    explicit WallFinder(const Surface& surface)
        : depths(surface.triangle_count()),
          volumes(surface.triangle_count()),
          hidden(surface.triangle_count()),
          surface_(surface),
          tree_(surface.mesh.positions, surface.mesh.triangles),
          noise_(20 * Scale(surface.mesh).noise),
          shell_of_(connected_components(surface.twins)),
          shells_(measure_shells(surface, shell_of_)),
          opposite_(surface.triangle_count(), no_index) {
        for (const Shell& shell : shells_) sound(shell);
        hide_backs();
        hide_rims();
        share_volumes();
    }

    std::vector<double> depths;
    std::vector<double> volumes;
    std::vector<bool> hidden;

private:
    DVec3 middle_of(std::uint32_t face) const { return weighted(tree_.corners(face), DVec3(1.0 / 3)); }

    /// A slanting ray has farther to go through a wall, but less far through a rod or a ball.
    bool is_plate(std::uint32_t face, double depth) const {
        const DVec3& normal = tree_.normal(face);
        const DVec3 one = perpendicular(normal);
        const DVec3 other = glm::cross(normal, one);
        return std::ranges::none_of(std::array{one, other, -one, -other}, [&](const DVec3& aside) {
            return tree_.way_out(middle_of(face), glm::normalize(aside - normal), noise_, 1.1 * depth).face != no_index;
        });
    }

    /// Finds the face behind each face of a shell, if most of the shell is wall.
    void sound(const Shell& shell) {
        std::vector<std::pair<double, std::uint32_t>> walled;
        double walled_area = 0;
        for (const std::uint32_t face : shell.triangles) {
            const DVec3& normal = tree_.normal(face);
            if (normal == DVec3(0)) continue;
            const auto [back, depth] =
                tree_.way_out(middle_of(face), -normal, -noise_, deepest_wall * std::sqrt(shell.area));
            if (back == no_index || glm::dot(normal, tree_.normal(back)) > -0.7) continue;
            opposite_[face] = back;
            depths[face] = depth;
            if (depth > noise_ && !is_plate(face, depth)) continue;
            walled.emplace_back(depth, face);
            walled_area += tree_.area(face);
        }
        std::ranges::sort(walled);
        double usual = 0;
        double below = 0;
        for (const auto& [depth, face] : walled) {
            if (below < walled_area / 2) usual = std::max(depth, noise_);
            below += tree_.area(face);
        }
        const bool is_wall = walled_area > 0.4 * shell.area;
        for (const std::uint32_t face : shell.triangles) {
            if (!is_wall || depths[face] > depth_spread * usual) opposite_[face] = no_index;
            if (opposite_[face] == no_index) depths[face] = is_wall ? usual : 0;
            // Two sides with nothing between them are one sheet.
            if (usual <= noise_) depths[face] = 0;
        }
    }

    bool is_fold(std::uint32_t edge) const {
        return glm::dot(tree_.normal(edge / 3), tree_.normal(surface_.twins[edge] / 3)) < -0.7;
    }

    /// The runs of faces that have a face behind them, and those of faces that have none.
    Components find_patches() const {
        std::vector<std::uint32_t> joined = surface_.twins;
        for (std::uint32_t edge = 0; edge < joined.size(); ++edge) {
            if (joined[edge] == no_index) continue;
            const bool is_backed = opposite_[edge / 3] != no_index;
            if (is_backed != (opposite_[joined[edge] / 3] != no_index) || (is_backed && is_fold(edge))) {
                joined[edge] = no_index;
            }
        }
        return connected_components(joined);
    }

    /// Of two sides that face away from each other, the larger is the front.
    void hide_backs() {
        patch_of_ = find_patches();
        patches_ = measure_shells(surface_, patch_of_);
        std::vector<std::pair<double, std::uint32_t>> by_area;
        by_area.reserve(patches_.size());
        for (const Shell& patch : patches_)
            by_area.emplace_back(-patch.area, static_cast<std::uint32_t>(by_area.size()));
        std::ranges::sort(by_area);
        std::vector<bool> is_front(patches_.size());
        for (const auto& [order, index] : by_area) {
            const Shell& patch = patches_[index];
            if (opposite_[patch.triangles[0]] == no_index) continue;
            double behind_fronts = 0;
            for (const std::uint32_t face : patch.triangles) {
                if (is_front[patch_of_.of_triangle[opposite_[face]]]) behind_fronts += tree_.area(face);
            }
            is_front[index] = behind_fronts < patch.area / 2;
            for (const std::uint32_t face : patch.triangles) hidden[face] = !is_front[index];
        }
    }

    /// What joins a front to a back stays only if it is wider than a rim, as the stem of a glass is.
    void hide_rims() {
        for (const Shell& patch : patches_) {
            if (opposite_[patch.triangles[0]] != no_index) continue;
            double along_fronts = 0;
            double along_backs = 0;
            for (const std::uint32_t face : patch.triangles) {
                for (std::uint32_t edge = 3 * face; edge < 3 * face + 3; ++edge) {
                    const std::uint32_t twin = surface_.twins[edge];
                    if (twin == no_index || opposite_[twin / 3] == no_index) continue;
                    (hidden[twin / 3] ? along_backs : along_fronts) +=
                        glm::distance(surface_.tail(edge), surface_.head(edge));
                }
            }
            const bool is_wide = patch.area > 2 * depths[patch.triangles[0]] * (along_fronts + along_backs);
            if (along_backs == 0 || (along_fronts > 0 && is_wide)) continue;
            for (const std::uint32_t face : patch.triangles) hidden[face] = true;
        }
    }

    void share_volumes() {
        for (const Shell& shell : shells_) {
            double rough = 0;
            const Shell* behind = &shell;
            for (const std::uint32_t face : shell.triangles) {
                if (hidden[face]) continue;
                rough += tree_.area(face) * depths[face];
                if (opposite_[face] != no_index) behind = &shells_[shell_of_.of_triangle[opposite_[face]]];
            }
            if (shell.open || behind->open || rough <= 0) continue;
            const double volume = shell.volume + (behind != &shell ? behind->volume : 0);
            for (const std::uint32_t face : shell.triangles) {
                volumes[face] = std::max(volume, 0.0) * tree_.area(face) * depths[face] / rough;
            }
        }
    }

    const Surface& surface_;
    FaceTree tree_;
    double noise_;
    Components shell_of_;
    std::vector<Shell> shells_;
    Components patch_of_;
    std::vector<Shell> patches_;
    std::vector<std::uint32_t> opposite_;  ///< For each face of a wall, the one behind it.
};

}  // namespace

GlassFront front_of(Mesh mesh) {
    Surface surface = mended(std::move(mesh));
    if (surface.mesh.empty()) return {};
    const WallFinder walls(surface);
    GlassFront front{surface};
    for (std::uint32_t face = 0; face < walls.hidden.size(); ++face) {
        if (walls.hidden[face]) continue;
        front.depths.push_back(walls.depths[face]);
        front.volumes.push_back(walls.volumes[face]);
    }
    front.surface.remove(walls.hidden);
    if (front.surface.mesh.normals.empty()) recompute_normals(front.surface.mesh);
    return front;
}

}  // namespace sunder
