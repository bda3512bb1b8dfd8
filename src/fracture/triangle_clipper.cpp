#include "fracture/triangle_clipper.h"

#include <algorithm>
#include <bit>

namespace sunder {
namespace {

constexpr std::uint32_t last_bit = PlaneLanes::capacity - 1;

}  // namespace

void TriangleClipper::gather(const CutSurface& surface, const ConvexCell& cell) {
    surface_ = &surface;
    cell_ = &cell;
    inside_.clear();
    inside_count_ = 0;
    straddlers_.clear();

    planes_.count = std::min(cell.shared_face_count(), last_bit);
    planes_.margin = static_cast<float>(2 * surface.tolerance());
    unfiltered_ = cell.shared_face_count() > last_bit ? std::uint64_t{1} << last_bit : 0;
    for (std::uint32_t f = 0; f < planes_.count; ++f) {
        const HalfSpace& plane = cell.faces()[f].plane;
        planes_.x[f] = static_cast<float>(plane.normal.x);
        planes_.y[f] = static_cast<float>(plane.normal.y);
        planes_.z[f] = static_cast<float>(plane.normal.z);
        planes_.offset[f] = static_cast<float>(plane.offset);
    }
    Aabb reach;
    for (std::uint32_t c = 0; c < cell.corner_count(); ++c) reach.include(Vec3(cell.corner(c)));
    reach = reach.grown(planes_.margin);

    surface.tree.descend([&](const BoxTree::Node& node) {
        if (!node.box.overlaps(reach)) return false;
        const BoxSides sides = kernels_.box_sides(planes_, node.box);
        if (sides.outside) return false;
        if ((sides.crossed | unfiltered_) == 0) {
            add_inside(node.first, node.count);
            return false;
        }
        if (node.is_leaf()) gather_leaf(node, sides.crossed);
        return true;
    });
}

void TriangleClipper::add_inside(std::uint32_t first, std::uint32_t count) {
    if (inside_.empty() || inside_.back().end != first) inside_.push_back({first, first});
    inside_.back().end += count;
    inside_count_ += count;
}

void TriangleClipper::gather_leaf(const BoxTree::Node& leaf, std::uint64_t crossed) {
    std::array<std::uint32_t, PlaneLanes::capacity> crossing;
    const std::uint32_t outside =
        kernels_.triangle_sides(planes_, crossed, surface_->lanes, leaf.first, crossing.data());
    const std::uint32_t present = ~outside & ((1U << leaf.count) - 1);

    std::uint32_t straddling = unfiltered_ != 0 ? present : 0;
    for (std::uint64_t rest = crossed; rest != 0; rest &= rest - 1) straddling |= crossing[std::countr_zero(rest)];
    for (std::uint32_t bits = present & ~straddling; bits != 0; bits &= bits - 1) {
        add_inside(leaf.first + std::countr_zero(bits), 1);
    }
    for (std::uint32_t bits = present & straddling; bits != 0; bits &= bits - 1) {
        const int lane = std::countr_zero(bits);
        std::uint64_t faces = unfiltered_;
        for (std::uint64_t rest = crossed; rest != 0; rest &= rest - 1) {
            const int face = std::countr_zero(rest);
            faces |= std::uint64_t{crossing[face] >> lane & 1} << face;
        }
        straddlers_.push_back({leaf.first + lane, faces});
    }
}

std::span<const TriangleClipper::Corner> TriangleClipper::clip(const Triangle& vertices, std::uint64_t faces) {
    if (polygon_.size() < 3) polygon_.resize(16);
    // Field by field: a whole corner would be copied by loads that span its stores, which stalls the processor.
    for (std::uint32_t k = 0; k < 3; ++k) {
        polygon_[k].probe = surface_->probe(vertices[k]);
        polygon_[k].side = k;
    }
    polygon_[0].weights = {0, 0};
    polygon_[1].weights = {1, 0};
    polygon_[2].weights = {0, 1};
    std::uint32_t count = 3;
    for (; faces != 0 && count > 0; faces &= faces - 1) {
        const std::uint32_t face = std::countr_zero(faces);
        const std::uint32_t end = face == last_bit ? cell_->shared_face_count() : face + 1;
        for (std::uint32_t f = face; f < end && count > 0; ++f) count = clip_by(f, count);
    }
    return {polygon_.data(), count};
}

/// One step of Sutherland and Hodgman's clipping.
std::uint32_t TriangleClipper::clip_by(std::uint32_t face, std::uint32_t count) {
    if (spare_.size() < 2 * count) spare_.resize(4 * count);
    const HalfSpace plane = cell_->faces()[face].plane;
    const auto between = [](const Corner& in, double depth, const Corner& out, double height, std::uint32_t side) {
        const double t = depth / (depth - height);
        return Corner{in.probe + t * (out.probe - in.probe), in.weights + t * (out.weights - in.weights), side};
    };

    Corner* kept = spare_.data();
    const Corner* from = &polygon_[count - 1];
    double from_height = plane.height_of(from->probe);
    for (const Corner& to : std::span(polygon_).first(count)) {
        const double to_height = plane.height_of(to.probe);
        if (to_height <= 0) {
            if (from_height > 0) *kept++ = between(to, to_height, *from, from_height, from->side);
            *kept++ = to;
        } else if (from_height <= 0) {
            *kept++ = between(*from, from_height, to, to_height, 3 + face);
        }
        from = &to;
        from_height = to_height;
    }
    polygon_.swap(spare_);
    return static_cast<std::uint32_t>(kept - polygon_.data());
}

}  // namespace sunder
