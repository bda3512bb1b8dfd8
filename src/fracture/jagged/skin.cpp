#include "fracture/jagged/skin.h"

#include "mesh/half_edges.h"
#include "mesh/mesh_edits.h"

#include <algorithm>
#include <utility>

namespace sunder {

namespace {

/// Several times quicker than find_twins(). Where more than two faces meet, which it pairs does not matter here.
std::vector<std::uint32_t> quick_twins(std::span<const Triangle> triangles, std::span<const std::uint32_t> points,
                                       std::size_t room) {
    struct Waiting {
        std::uint32_t head;
        std::uint32_t next;  ///< Another half-edge from the same point that has no twin yet.
    };
    std::vector<std::uint32_t> twins;
    twins.reserve(3 * (triangles.size() + room));
    twins.resize(3 * triangles.size(), no_index);
    std::vector<Waiting> waiting(twins.size());
    std::vector<std::uint32_t> first_from(points.size(), no_index);
    std::uint32_t edge = 0;
    for (const Triangle& t : triangles) {
        std::uint32_t tail = points[t[0]];
        for (const std::uint32_t head : {points[t[1]], points[t[2]], points[t[0]]}) {
            std::uint32_t* link = &first_from[head];
            while (*link != no_index && waiting[*link].head != tail) link = &waiting[*link].next;
            if (*link == no_index || head == tail) {
                waiting[edge] = {head, std::exchange(first_from[tail], edge)};
            } else {
                twins[twins[edge] = *link] = edge;
                *link = waiting[*link].next;
            }
            tail = head;
            ++edge;
        }
    }
    return twins;
}

}  // namespace

PieceSkin::PieceSkin(Mesh& mesh, std::span<const Cap* const> caps, std::span<CapOutline* const> outlines)
    : mesh_(mesh), points_(first_equal(mesh.positions)), fenced_(points_.size()), taken_(mesh.triangles.size()) {
    const std::size_t room = 16 * caps.size();
    twins_ = quick_twins(mesh.triangles, points_, room);
    for (const Cap* cap : caps) std::fill_n(taken_.begin() + cap->first_triangle, cap->triangle_count, 1);
    if (std::ranges::find(twins_, no_index) != twins_.end()) return;

    const auto make_room = [&](auto&... lists) { (lists.reserve(lists.size() + room), ...); };
    for_each_vertex_list(mesh, make_room);
    make_room(mesh.triangles, mesh.materials, mesh.groups, fences_, points_, fenced_, taken_);
    for (std::size_t i = 0; i < caps.size(); ++i) *outlines[i] = outline_of(*caps[i]);
}

CapOutline PieceSkin::outline_of(const Cap& cap) {
    const std::uint32_t first = 3 * cap.first_triangle;
    const std::uint32_t count = 3 * cap.triangle_count;
    const auto is_inner = [&](std::uint32_t edge) { return twins_[edge] - first < count; };
    CapOutline rings;
    for (std::uint32_t start = first; start < first + count; ++start) {
        if (is_inner(start) || twins_[start] == no_index) continue;
        std::vector<OutlineCorner>& ring = rings.emplace_back();
        ring.reserve(cap.triangle_count + 2);
        for (std::uint32_t edge = start; twins_[edge] != no_index;) {
            const std::uint32_t beyond = std::exchange(twins_[edge], no_index);
            ring.push_back({tail(edge), is_taken(beyond / 3) ? no_index : add_fence(beyond)});
            for (edge = next_half_edge(edge); is_inner(edge);) edge = next_half_edge(twins_[edge]);
        }
    }
    return rings;
}

Fence PieceSkin::add_fence(std::uint32_t edge) {
    const auto fence = static_cast<Fence>(fences_.size());
    fences_.push_back(edge);
    twins_[edge] = fence_bit | fence;
    fenced_[point_at_tail(edge)] = fenced_[point_at_tail(next_half_edge(edge))] = 1;
    return fence;
}

void PieceSkin::link(std::uint32_t edge, std::uint32_t twin) {
    twins_[edge] = twin;
    (twin >= fence_bit ? fences_[twin - fence_bit] : twins_[twin]) = edge;
}

std::uint32_t PieceSkin::add_point() {
    fenced_.push_back(0);
    return static_cast<std::uint32_t>(fenced_.size() - 1);
}

Vec3 PieceSkin::away_from(Fence fence) const {
    const std::uint32_t edge = fences_[fence];
    const Vec3 along = head(edge) - tail(edge);
    return normalize_or(glm::cross(glm::cross(along, tail(previous_half_edge(edge)) - tail(edge)), along), Vec3(0));
}

/// The half-edge keeps its first part. Gives its second, which is left with no twin.
std::uint32_t PieceSkin::split_side(std::uint32_t edge, float share, const Vec3& at, std::uint32_t point) {
    const std::uint32_t next = next_half_edge(edge);
    const std::uint32_t a = tail_of(mesh_.triangles, edge);
    const std::uint32_t b = tail_of(mesh_.triangles, next);
    const auto middle = static_cast<std::uint32_t>(mesh_.positions.size());
    for_each_vertex_list(mesh_, [&](auto& list) { list.push_back(list[a] + share * (list[b] - list[a])); });
    mesh_.positions.back() = at;
    if (mesh_.normals[a] != mesh_.normals[b])
        set_normal(mesh_, middle, normalize_or(mesh_.normals[middle], mesh_.normals[a]));
    points_.push_back(point);

    const std::uint32_t added = 3 * add_triangle_like(mesh_, {middle, b, head_of(mesh_.triangles, next)}, edge / 3);
    mesh_.triangles[next / 3][next % 3] = middle;
    taken_.push_back(0);
    for (int k = 0; k < 3; ++k) twins_.push_back(no_index);
    link(added + 1, twins_[next]);
    link(added + 2, next);
    return added;
}

Fence PieceSkin::split_fence(Fence fence, float share) {
    const std::uint32_t edge = fences_[fence];
    return add_fence(split_side(edge, share, tail(edge) + share * (head(edge) - tail(edge)), add_point()));
}

void PieceSkin::split_edge(std::uint32_t edge, float share, const Vec3& at) {
    const std::uint32_t twin = twins_[edge];
    const std::uint32_t point = add_point();
    const std::uint32_t second = split_side(edge, share, at, point);
    link(edge, split_side(twin, 1 - share, at, point));
    link(twin, second);
}

/// The half-edge stays, and the new point is the third corner of its triangle.
void PieceSkin::split_triangle(std::uint32_t edge, const Vec3& at) {
    const std::uint32_t next = next_half_edge(edge);
    const std::uint32_t previous = previous_half_edge(edge);
    const Triangle t{tail_of(mesh_.triangles, edge), tail_of(mesh_.triangles, next),
                     tail_of(mesh_.triangles, previous)};
    const std::uint32_t middle = add_vertex_within(mesh_, t, at);
    points_.push_back(add_point());

    const std::uint32_t second = 3 * add_triangle_like(mesh_, {t[1], t[2], middle}, edge / 3);
    const std::uint32_t third = 3 * add_triangle_like(mesh_, {t[2], t[0], middle}, edge / 3);
    mesh_.triangles[previous / 3][previous % 3] = middle;
    taken_.resize(mesh_.triangles.size());
    twins_.resize(third + 3);
    link(second, twins_[next]);
    link(third, twins_[previous]);
    link(next, second + 2);
    link(second + 1, third + 2);
    link(third + 1, previous);
}

}  // namespace sunder
