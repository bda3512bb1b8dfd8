#include "core/errors.h"
#include "core/in_range.h"
#include "mesh/editable/state.h"
#include "sunder/core/limits.h"

#include <algorithm>

namespace sunder {
namespace {

Status check_position(const Vec3& position) {
    if (in_range(position)) return {};
    return invalid("a vertex's position is NaN, infinite or over ", limits::coordinate, " m from the origin");
}

bool are_finite(const CornerAttributes& corner) {
    return is_finite(corner.normal) && is_finite(corner.tangent) && is_finite(corner.color) &&
           std::ranges::all_of(corner.uvs, [](const Vec2& uv) { return is_finite(uv); });
}

template <class IdType, class T>
std::vector<IdType> ids_in(const SlotMap<IdType, T>& map) {
    std::vector<IdType> ids;
    ids.reserve(map.size());
    map.for_each([&](IdType id, const T&) { ids.push_back(id); });
    return ids;
}

}  // namespace

Status EditableMesh::State::check(VertexId id) const {
    if (vertices.find(id) != nullptr) return {};
    return fail(ErrorCode::stale_id, "vertex ", id.index, " has been removed, or is not of this mesh");
}

Status EditableMesh::State::check(TriangleId id) const {
    if (triangles.find(id) != nullptr) return {};
    return fail(ErrorCode::stale_id, "triangle ", id.index, " has been removed, or is not of this mesh");
}

Status EditableMesh::State::check(const TriangleDef& def) const {
    for (std::size_t k = 0; k < 3; ++k) {
        SUNDER_TRY(check(def.vertices[k]));
        if (def.vertices[k] == def.vertices[(k + 1) % 3]) return invalid("a triangle needs three different vertices");
        if (!are_finite(def.corners[k])) return invalid("corner ", k, " of a triangle has a NaN or infinite value");
    }
    return {};
}

void EditableMesh::State::link(TriangleId id) {
    for (const VertexId vertex : triangles.find(id)->vertices) vertices.find(vertex)->triangles.push_back(id);
}

void EditableMesh::State::unlink(TriangleId id) {
    for (const VertexId vertex : triangles.find(id)->vertices) std::erase(vertices.find(vertex)->triangles, id);
}

std::vector<TriangleId> EditableMesh::State::along(VertexId a, VertexId b) const {
    // The hub of a fan may have thousands.
    if (vertices.find(b)->triangles.size() < vertices.find(a)->triangles.size()) std::swap(a, b);
    std::vector<TriangleId> found;
    for (const TriangleId id : vertices.find(a)->triangles) {
        if (a != b && std::ranges::count(triangles.find(id)->vertices, b) > 0) found.push_back(id);
    }
    return found;
}

EditableMesh::EditableMesh() : state_(std::make_unique<State>()) {}
EditableMesh::EditableMesh(const EditableMesh& other) : state_(std::make_unique<State>(*other.state_)) {}
EditableMesh::EditableMesh(EditableMesh&& other) noexcept = default;
EditableMesh& EditableMesh::operator=(EditableMesh&& other) noexcept = default;
EditableMesh::~EditableMesh() = default;

EditableMesh& EditableMesh::operator=(const EditableMesh& other) {
    if (this != &other) state_ = std::make_unique<State>(*other.state_);
    return *this;
}

Result<VertexId> EditableMesh::add_vertex(const Vec3& position) {
    SUNDER_TRY(check_position(position));
    return state_->vertices.add({position, {}});
}

Status EditableMesh::move_vertex(VertexId id, const Vec3& position) {
    SUNDER_TRY(state_->check(id));
    SUNDER_TRY(check_position(position));
    state_->vertices.find(id)->position = position;
    return {};
}

Status EditableMesh::remove_vertex(VertexId id) {
    SUNDER_TRY(state_->check(id));
    for (const TriangleId user : std::exchange(state_->vertices.find(id)->triangles, {})) {
        SUNDER_TRY(remove_triangle(user));
    }
    state_->vertices.remove(id);
    return {};
}

Result<TriangleId> EditableMesh::add_triangle(const TriangleDef& def) {
    SUNDER_TRY(state_->check(def));
    if (triangle_count() >= limits::triangles) {
        return fail(ErrorCode::limit_exceeded, "a mesh may have at most ", limits::triangles, " triangles");
    }
    const TriangleId id = state_->triangles.add(def);
    state_->link(id);
    return id;
}

Status EditableMesh::set_triangle(TriangleId id, const TriangleDef& def) {
    SUNDER_TRY(state_->check(id));
    SUNDER_TRY(state_->check(def));
    state_->unlink(id);
    *state_->triangles.find(id) = def;
    state_->link(id);
    return {};
}

Status EditableMesh::remove_triangle(TriangleId id) {
    SUNDER_TRY(state_->check(id));
    state_->unlink(id);
    state_->triangles.remove(id);
    return {};
}

std::size_t EditableMesh::vertex_count() const {
    return state_->vertices.size();
}

std::size_t EditableMesh::triangle_count() const {
    return state_->triangles.size();
}

std::vector<VertexId> EditableMesh::vertices() const {
    return ids_in(state_->vertices);
}

std::vector<TriangleId> EditableMesh::triangles() const {
    return ids_in(state_->triangles);
}

std::vector<TriangleId> EditableMesh::triangles_in_group(std::uint16_t group) const {
    std::vector<TriangleId> ids = triangles();
    std::erase_if(ids, [&](TriangleId id) { return state_->triangles.find(id)->group != group; });
    return ids;
}

Result<Vec3> EditableMesh::position(VertexId id) const {
    SUNDER_TRY(state_->check(id));
    return state_->vertices.find(id)->position;
}

Result<TriangleDef> EditableMesh::triangle(TriangleId id) const {
    SUNDER_TRY(state_->check(id));
    return *state_->triangles.find(id);
}

Result<std::vector<TriangleId>> EditableMesh::triangles_at(VertexId id) const {
    SUNDER_TRY(state_->check(id));
    return state_->vertices.find(id)->triangles;
}

Result<std::vector<TriangleId>> EditableMesh::triangles_along(VertexId a, VertexId b) const {
    SUNDER_TRY(state_->check(a));
    SUNDER_TRY(state_->check(b));
    return state_->along(a, b);
}

Result<std::array<TriangleId, 3>> EditableMesh::neighbours(TriangleId id) const {
    SUNDER_TRY(state_->check(id));
    const std::array<VertexId, 3>& corners = state_->triangles.find(id)->vertices;
    std::array<TriangleId, 3> across{};
    for (std::size_t k = 0; k < 3; ++k) {
        const std::vector<TriangleId> both = state_->along(corners[k], corners[(k + 1) % 3]);
        if (both.size() == 2) across[k] = both[both[0] == id ? 1 : 0];
    }
    return across;
}

std::vector<std::array<VertexId, 2>> EditableMesh::border_edges() const {
    std::vector<std::array<VertexId, 2>> edges;
    state_->triangles.for_each([&](TriangleId, const TriangleDef& def) {
        for (std::size_t k = 0; k < 3; ++k) {
            const std::array edge{def.vertices[k], def.vertices[(k + 1) % 3]};
            if (state_->along(edge[0], edge[1]).size() == 1) edges.push_back(edge);
        }
    });
    return edges;
}

}  // namespace sunder
