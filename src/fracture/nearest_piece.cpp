#include "fracture/nearest_piece.h"

#include "fracture/faces.h"

#include <algorithm>

namespace sunder {

NearestPiece::NearestPiece(std::span<const Piece> pieces) {
    std::vector<Aabb> boxes;
    for (std::uint32_t i = 0; i < pieces.size(); ++i) {
        for (const PlacedFace& face :
             faces_in(pieces[i].mesh, Vec3(pieces[i].center), {Vec3(-infinity), Vec3(infinity)})) {
            triangles_.push_back(face.corners);
            owners_.push_back(i);
            boxes.push_back(face.box);
        }
    }
    tree_ = BoxTree(boxes);
}

NearestPiece::Found NearestPiece::to(const Vec3& point) const {
    // The tree is not walked nearest first, so the search starts small and widens.
    Found found;
    const Aabb& all = tree_.nodes[0].box;
    double reach = std::sqrt(distance_squared(all, point)) + 1e-3 * glm::length(all.size());
    while (found.distance > reach / 4) {
        tree_.descend([&](const BoxTree::Node& node) {
            if (std::sqrt(distance_squared(node.box, point)) > std::min(reach, double{found.distance})) return false;
            for (std::uint32_t i = node.first; node.is_leaf() && i < node.first + node.count; ++i) {
                const float distance = glm::distance(nearest_on(triangles_[tree_.order[i]], point), point);
                if (distance < found.distance) found = {owners_[tree_.order[i]], distance};
            }
            return true;
        });
        reach *= 4;
    }
    return found;
}

std::vector<NearestPiece::Found> NearestPiece::to_samples_of(const Mesh& mesh) const {
    std::vector<Found> found(std::min<std::size_t>(mesh.positions.size(), 48));
    for (std::size_t i = 0; i < found.size(); ++i)
        found[i] = to(mesh.positions[i * mesh.positions.size() / found.size()]);
    return found;
}

}  // namespace sunder
