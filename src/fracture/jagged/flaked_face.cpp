#include "fracture/jagged/flaked_face.h"

#include "core/stack_vector.h"
#include "mesh/mesh_edits.h"

#include <algorithm>

namespace sunder {

Vec3 FlakedFace::apex_of(const Tooth& tooth, std::uint32_t side) const {
    return Vec3(plan_.unflatten(tooth.apex)) - (side == 0 ? Vec3(0) : shift_);
}

// The skin runs against its own cap's ring: backwards along the plan on the first side, and forwards on the second.
void FlakedFace::mark_rim(std::uint32_t side, PieceSkin& skin) {
    for (std::size_t i = 1; i < plan_.points.size(); ++i) {
        const float share = plan_.points[i].share;
        if (share == 0) continue;
        OutlineCorner& before = plan_.points[i - 1].sides[side];
        OutlineCorner& added = plan_.points[i].sides[side];
        added.fence = skin.split_fence(before.fence, side == 0 ? 1 - share : share);
        added.at = skin.start_of(added.fence);
        if (side == 0) std::swap(before.fence, added.fence);
    }
}

void FlakedFace::carve_flakes(std::uint32_t side, PieceSkin& skin) {
    StackVector<Fence, 32> rim;
    for (Tooth& tooth : plan_.teeth) {
        if (tooth.donor != side) continue;
        rim.clear();
        for (const RimPoint& point : std::span(plan_.points).subspan(tooth.first, tooth.edges))
            rim.push_back(point.sides[side].fence);
        if (side == 0) std::ranges::reverse(rim);
        const auto length_of = [&](Fence fence) { return glm::distance(skin.start_of(fence), skin.end_of(fence)); };
        float length = 0;
        for (const Fence fence : rim) length += length_of(fence);
        const auto beside = [&](float share, float distance) {
            float left = share * length;
            std::size_t i = 0;
            for (; i + 1 < rim.size() && left > length_of(rim[i]); ++i) left -= length_of(rim[i]);
            return glm::mix(skin.start_of(rim[i]), skin.end_of(rim[i]), left / length_of(rim[i])) +
                   distance * skin.away_from(rim[i]);
        };

        Random random(tooth.seed);
        const std::array shares{random.between(0.15F, 0.45F), random.between(0.55F, 0.85F)};
        std::array heights{1.0F, random.between(0.25F, 1.0F)};
        if (random.below(2) == 0) std::swap(heights[0], heights[1]);
        // On a few large faces, each turn of the crack costs several new triangles.
        const std::size_t turns = rim.size() > 2 || random.below(2) == 0 ? 2 : 1;
        for (const float reach : {tooth.reach, 0.4F * tooth.reach}) {
            const std::array waypoints{beside(shares[0], reach * heights[0]), beside(shares[1], reach * heights[1])};
            if (skin.carve(rim, apex_of(tooth, side),
                           std::span(waypoints).subspan(heights[0] < 1 ? 2 - turns : 0, turns), 0.2F * reach,
                           tooth.flake))
                break;
        }
    }
}

void FlakedFace::triangulate(Triangulator& triangulator, double tolerance) {
    std::erase_if(plan_.teeth, [](const Tooth& tooth) { return tooth.flake.crack.empty(); });
    StackVector<DVec2, 64> flat;
    StackVector<std::uint32_t, 4> ring_ends;
    for (std::vector<Vec3>& corners : corners_) corners.reserve(plan_.points.size() + plan_.teeth.size());
    auto tooth = plan_.teeth.begin();
    std::uint32_t i = 0;
    for (const std::uint32_t end : plan_.ring_ends) {
        while (i < end) {
            const bool is_notched = tooth != plan_.teeth.end() && tooth->first == i;
            flat.push_back(plan_.points[i].flat);
            if (is_notched) flat.push_back(tooth->apex);
            for (std::uint32_t side = 0; side < 2; ++side) {
                corners_[side].push_back(plan_.points[i].sides[side].at);
                if (is_notched) corners_[side].push_back(apex_of(*tooth, side));
            }
            i += is_notched ? (tooth++)->edges : 1;
        }
        ring_ends.push_back(static_cast<std::uint32_t>(flat.size()));
    }
    const std::span<const Triangle> triangles = triangulator.run(flat, ring_ends, tolerance);
    triangles_.assign(triangles.begin(), triangles.end());
}

std::uint32_t FlakedFace::Writer::add_vertices(std::span<const Vec3> points, const Vec3& normal) const {
    const std::size_t first = mesh.positions.size();
    const std::size_t count = first + points.size();
    const FaceAxes axes(DVec3(normal), cut.grain);
    mesh.positions.insert(mesh.positions.end(), points.begin(), points.end());
    mesh.normals.resize(count, normal);
    if (!mesh.tangents.empty()) mesh.tangents.resize(count, Vec4(Vec3(axes.u), 1));
    if (!mesh.colors.empty()) mesh.colors.resize(count, Vec4(1));
    const DVec2 scale(cut.uv_scale, -cut.uv_scale);
    for (std::vector<Vec2>& uvs : mesh.uv_sets) {
        for (const Vec3& point : points) uvs.emplace_back(axes.flatten(origin + DVec3(point)) * scale);
    }
    return static_cast<std::uint32_t>(first);
}

void FlakedFace::Writer::add_triangle(Triangle corners, bool reversed) const {
    if (reversed) std::swap(corners[1], corners[2]);
    mesh.triangles.push_back(corners);
    mesh.materials.push_back(material);
    mesh.groups.push_back(cut_group);
}

void FlakedFace::Writer::add_scar(std::span<const Vec3> points, bool reversed) const {
    const auto last = static_cast<std::uint32_t>(points.size() - 2);
    const auto facing = [&](std::uint32_t from, std::uint32_t to, const Vec3& otherwise) {
        if (reversed) std::swap(from, to);
        return normalize_or(glm::cross(points[from] - points.back(), points[to] - points.back()), otherwise);
    };
    const Vec3 mean = facing(0, last, Vec3(0, 1, 0));
    const std::uint32_t first = add_vertices(points, mean);
    for (std::uint32_t i = 0; i <= last; ++i) {
        set_normal(mesh, first + i, facing(i == 0 ? 0 : i - 1, std::min(i + 1, last), mean));
        if (i < last) add_triangle({first + i, first + i + 1, first + last + 1}, reversed);
    }
}

void FlakedFace::write_flat_part(std::uint32_t side, const Vec3& normal, const Writer& writer) const {
    const std::uint32_t first = writer.add_vertices(corners_[side], normal);
    for (const auto& [a, b, c] : triangles_) writer.add_triangle({first + a, first + b, first + c}, side == 1);
}

void FlakedFace::write_flakes(std::uint32_t side, const Mesh& other, MeshCopier& copier, const Writer& writer) const {
    copier.read_from(other);
    StackVector<Vec3, 64> scar;
    for (const Tooth& tooth : plan_.teeth) {
        const bool gains = tooth.donor != side;
        // Where a flake meets its new piece, it takes that piece's own bits.
        const auto place = [&](const Vec3& point) {
            if (!gains) return point;
            for (std::uint32_t i = tooth.first, k = 0; k <= tooth.edges; ++k, i = plan_.points[i].next) {
                if (plan_.points[i].sides[tooth.donor].at == point) return plan_.points[i].sides[side].at;
            }
            return side == 0 ? point + shift_ : point - shift_;
        };
        if (gains) {
            const std::size_t first = writer.mesh.positions.size();
            copier.copy(tooth.flake.triangles, writer.mesh);
            for (Vec3& position : std::span(writer.mesh.positions).subspan(first)) position = place(position);
        }
        scar.clear();
        for (const Vec3& point : tooth.flake.crack) scar.push_back(place(point));
        scar.push_back(apex_of(tooth, side));
        writer.add_scar(scar, !gains);
    }
}

}  // namespace sunder
