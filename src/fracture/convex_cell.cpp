// The cell is stored by its corners, as in Ray, Sokolov, Lefebvre and Lévy, "Meshless Voronoi on the GPU" (2018).
#include "fracture/convex_cell.h"

namespace sunder {

void ConvexCell::reset(const DVec3& low, const DVec3& high) {
    faces_.clear();
    for (int axis = 0; axis < 3; ++axis) {
        DVec3 normal(0);
        normal[axis] = 1;
        faces_.push_back({{-normal, -low[axis]}});
        faces_.push_back({{normal, high[axis]}});
    }
    count_ = 8;
    reserve(count_);
    for (std::uint32_t c = 0; c < 8; ++c) {
        const std::uint32_t x = c & 1;
        const std::uint32_t y = c >> 1 & 1;
        const std::uint32_t z = c >> 2;
        Links links{{x, 2 + y, 4 + z}, {}};
        if ((x + y + z) % 2 == 0) std::swap(links.faces[1], links.faces[2]);
        for (int k = 0; k < 3; ++k) links.across[k] = c ^ (1U << (links.faces[(k + 2) % 3] / 2));
        place(c, {x != 0 ? high.x : low.x, y != 0 ? high.y : low.y, z != 0 ? high.z : low.z}, links);
    }
}

bool ConvexCell::clip(const HalfSpace& plane, std::uint32_t neighbour) {
    const std::uint32_t removed = kernels_.points_above(corners(), plane, heights_.data(), removed_.data());
    if (removed == 0) return true;
    if (removed == count_) {
        clear();
        return true;
    }
    const auto face = static_cast<std::uint32_t>(faces_.size());
    faces_.push_back({plane, neighbour});
    reserve(count_ + 2 * removed);

    // Each edge from a removed corner to a kept one gives a new corner. They take the removed corners' places first.
    const auto slot = [&](std::uint32_t i) { return i < removed ? removed_[i] : count_ + i - removed; };
    std::uint32_t made = 0;
    for (std::uint32_t r = 0; r < removed; ++r) {
        const std::uint32_t gone = removed_[r];
        const Links& old = links_[gone];
        for (int k = 0; k < 3; ++k) {
            // Written either way and counted only if the far corner is kept: a branch here is seldom predicted.
            made_[made].links = {{old.faces[k], old.faces[(k + 1) % 3], face}, {old.across[k], gone, 0}};
            made += heights_[old.across[k]] > 0 ? 0 : 1;
        }
    }
    if (by_face_.size() < face) by_face_.resize(2 * face);
    for (std::uint32_t i = 0; i < made; ++i) {
        const auto [kept, gone, unused] = made_[i].links.across;
        made_[i].at =
            corner(kept) + (corner(gone) - corner(kept)) * (heights_[kept] / (heights_[kept] - heights_[gone]));
        by_face_[made_[i].links.faces[0]] = i;
    }

    // The new corners must form one ring, in which each starts with the face that the one before ends with.
    std::uint32_t here = 0;
    for (std::uint32_t step = 1; step <= made; ++step) {
        Links& links = made_[here].links;
        const std::uint32_t after = by_face_[links.faces[1]];
        if (after >= made || made_[after].links.faces[0] != links.faces[1] || (after == 0) != (step == made))
            return false;
        links.across[1] = slot(after);
        made_[after].links.across[2] = slot(here);
        here = after;
    }
    for (std::uint32_t i = 0; i < made; ++i) {
        const Links& links = made_[i].links;
        Links& kept = links_[links.across[0]];
        kept.across[place_of(links.faces[1], kept.faces)] = slot(i);
        place(slot(i), made_[i].at, links);
    }
    if (made < removed) {
        fill_gaps(made, removed);
    } else {
        count_ += made - removed;
    }
    return true;
}

/// Moves the last corners into the places of removed ones that no new corner took.
void ConvexCell::fill_gaps(std::uint32_t first_gap, std::uint32_t removed) {
    for (std::uint32_t r = removed; r-- > first_gap;) {
        const std::uint32_t gap = removed_[r];
        const std::uint32_t last = --count_;
        if (gap == last) continue;
        place(gap, corner(last), links_[last]);
        for (const std::uint32_t other : links_[gap].across)
            links_[other].across[place_of(last, links_[other].across)] = gap;
    }
}

void ConvexCell::finish() {
    for (std::uint32_t c = 0; c < count_; ++c) {
        for (std::uint32_t k = 0; k < 3; ++k) faces_[links_[c].faces[k]].half_edge = 3 * c + k;
    }
    if (by_face_.size() < faces_.size()) by_face_.resize(faces_.size());
    kept_faces_.clear();
    const auto keep = [&](std::size_t first, std::size_t end) {
        for (std::size_t f = first; f < end; ++f) {
            by_face_[f] = static_cast<std::uint32_t>(kept_faces_.size());
            if (faces_[f].half_edge != no_index) kept_faces_.push_back(faces_[f]);
        }
    };
    constexpr std::size_t box_sides = 6;
    keep(box_sides, faces_.size());
    shared_faces_ = static_cast<std::uint32_t>(kept_faces_.size());
    keep(0, box_sides);
    faces_.swap(kept_faces_);
    for (std::uint32_t c = 0; c < count_; ++c) {
        for (std::uint32_t& face : links_[c].faces) face = by_face_[face];
    }
}

void ConvexCell::stretch(const DMat3& matrix, const DMat3& inverse) {
    for (std::uint32_t c = 0; c < count_; ++c) place(c, matrix * corner(c), links_[c]);
    for (Face& face : faces_) {
        const DVec3 normal = inverse * face.plane.normal;
        const double length = glm::length(normal);
        face.plane = {normal / length, face.plane.offset / length};
    }
}

std::uint32_t ConvexCell::edge_between(std::uint32_t face, std::uint32_t beside) const {
    std::uint32_t edge = faces_[face].half_edge;
    while (face_beside(edge) != beside) {
        edge = next_edge(edge);
        if (edge == faces_[face].half_edge) return no_index;
    }
    return edge;
}

void ConvexCell::reserve(std::uint32_t corners) {
    if (corners + PointLanes::padding <= x_.size()) return;
    const std::size_t size = 2 * (corners + PointLanes::padding);
    for (std::vector<double>* list : {&x_, &y_, &z_, &heights_}) list->resize(size);
    links_.resize(size);
    removed_.resize(size);
    made_.resize(size);
}

void ConvexCell::place(std::uint32_t c, const DVec3& at, const Links& links) {
    x_[c] = at.x;
    y_[c] = at.y;
    z_[c] = at.z;
    links_[c] = links;
}

}  // namespace sunder
