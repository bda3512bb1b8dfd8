#include "capi/feed.h"

#include "capi/cable.h"
#include "capi/world.h"

namespace sunder::capi {

SUNDER_ENUM(WreckStyle::always_pieces, SUNDER_WRECKS_ALWAYS_PIECES);
SUNDER_MIRROR(FeedDef, instances, wrecks, crack_width, colliders);
SUNDER_MIRROR(FeedOwner, object, key, user_data);
SUNDER_MIRROR(FeedId, index, generation);
SUNDER_MIRROR(ItemId, index, generation);
SUNDER_MIRROR(FeedInstance, id, mesh, owner, material, part, added, detail);
SUNDER_MIRROR(Look, mesh, tube);

namespace {

static_assert(offsetof(Quat, x) == offsetof(SunderQuat, x), "joints and poses are handed over as they lie");

/// Null for an empty list.
template <class C, class List>
const C* lent(const List& list) {
    static_assert(sizeof(list[0]) % sizeof(C) == 0);
    return list.empty() ? nullptr : reinterpret_cast<const C*>(list.data());
}

template <class List>
std::uint32_t count_of(const List& list) {
    return static_cast<std::uint32_t>(list.size());
}

Result<SunderChanges> read_feed(HostedWorld& world, FeedId feed) {
    const Result<Changes> changes = world.feeds().read(feed);
    SUNDER_TRY(changes);
    return world.feed_arrays[feed].convert(*changes);
}

Status close_feed(HostedWorld& world, FeedId feed) {
    SUNDER_TRY(world.feeds().close(feed));
    world.feed_arrays.erase(feed);
    return {};
}

}  // namespace

SunderChanges FeedArrays::convert(const Changes& changes) {
    meshes_.clear();
    instances_.clear();
    moves_.clear();
    colliders_.clear();
    mesh_arrays_.clear();
    shapes_.clear();
    for (const FeedMesh& mesh : changes.meshes) meshes_.push_back(convert(mesh));
    for (const FeedInstance& instance : changes.instances) instances_.push_back(given<SunderFeedInstance>(instance));
    for (const InstanceMove& move : changes.moves) {
        moves_.push_back({given<SunderItemId>(move.id), given<SunderTransform>(move.transform),
                          lent<SunderTransform>(move.joints), count_of(move.joints)});
    }
    for (const FeedCollider& collider : changes.colliders) colliders_.push_back(convert(collider));
    return {.meshes = meshes_.data(),
            .instances = instances_.data(),
            .moves = moves_.data(),
            .removed_instances = lent<SunderItemId>(changes.removed_instances),
            .removed_meshes = lent<SunderItemId>(changes.removed_meshes),
            .colliders = colliders_.data(),
            .collider_moves = lent<SunderColliderMove>(changes.collider_moves),
            .removed_colliders = lent<SunderItemId>(changes.removed_colliders),
            .meshes_count = count_of(meshes_),
            .instances_count = count_of(instances_),
            .moves_count = count_of(moves_),
            .removed_instances_count = count_of(changes.removed_instances),
            .removed_meshes_count = count_of(changes.removed_meshes),
            .colliders_count = count_of(colliders_),
            .collider_moves_count = count_of(changes.collider_moves),
            .removed_colliders_count = count_of(changes.removed_colliders)};
}

SunderFeedMesh FeedArrays::convert(const FeedMesh& fed) {
    const Mesh& mesh = *fed.mesh;
    MeshArrays& parts = mesh_arrays_.emplace_back();
    for (std::size_t set = 0; set < mesh.uv_sets.size() && mesh.uv_sets.size() > 1; ++set) {
        parts.uv_sets.insert(parts.uv_sets.end(), mesh.uv_sets[set].begin(), mesh.uv_sets[set].end());
    }
    parts.mesh = {.struct_size = sizeof(SunderMesh),
                  .vertex_count = count_of(mesh.positions),
                  .triangle_count = count_of(mesh.triangles),
                  .uv_set_count = count_of(mesh.uv_sets),
                  .positions = lent<SunderVec3>(mesh.positions),
                  .normals = lent<SunderVec3>(mesh.normals),
                  .tangents = lent<SunderVec4>(mesh.tangents),
                  .colors = lent<SunderVec4>(mesh.colors),
                  .uv_sets = lent<SunderVec2>(mesh.uv_sets.size() == 1 ? mesh.uv_sets[0] : parts.uv_sets),
                  .indices = lent<std::uint32_t>(mesh.triangles),
                  .materials = lent<std::uint16_t>(mesh.materials),
                  .groups = lent<std::uint16_t>(mesh.groups)};
    SunderFeedMesh c{.id = given<SunderItemId>(fed.id),
                     .mesh = &parts.mesh,
                     .added = fed.added,
                     .first_new_vertex = fed.first_new_vertex,
                     .first_new_triangle = fed.first_new_triangle};
    if (!fed.rig) return c;
    for (const Bone& bone : fed.rig->skeleton.bones) {
        parts.bones.push_back({bone.name.c_str(), bone.parent, given<SunderTransform>(bone.rest)});
    }
    const Skin& skin = fed.rig->skin;
    c.skeleton = {parts.bones.data(), count_of(parts.bones)};
    c.skin = {c.mesh, lent<SunderBoneWeights>(skin.weights), lent<SunderMat4>(skin.inverse_binds),
              count_of(skin.weights), count_of(skin.inverse_binds)};
    return c;
}

SunderFeedCollider FeedArrays::convert(const FeedCollider& collider) {
    std::span<const SunderColliderShape> shapes;
    if (collider.new_setup) {
        std::vector<SunderColliderShape>& shared = shapes_[&collider.setup.data()];
        for (const SetupShape& placed : std::span(collider.setup.def().simple).subspan(shared.size())) {
            shared.push_back({lent_shape(placed.shape.geometry(), placed.pose),
                              reinterpret_cast<std::uintptr_t>(&placed.shape.data()), placed.part});
        }
        shapes = shared;
    }
    return {.id = given<SunderItemId>(collider.id),
            .body = given<SunderBodyId>(collider.body),
            .owner = given<SunderFeedOwner>(collider.owner),
            .collision = given<SunderCollisionProfile>(collider.collision),
            .material = given<const char*>(collider.material),
            .shapes = shapes.data(),
            .modes = lent<std::uint8_t>(collider.modes),
            .switched = lent<std::uint32_t>(collider.switched),
            .shapes_count = count_of(shapes),
            .modes_count = count_of(collider.modes),
            .switched_count = count_of(collider.switched),
            .part = collider.part,
            .motion = given<SunderMotion>(collider.motion),
            .added = collider.added};
}

}  // namespace sunder::capi

using namespace sunder;
using namespace sunder::capi;

SUNDER_INIT(feed_def, FeedDef)
SUNDER_INIT(look, Look)

SunderStatus sunder_world_changes(SunderWorld world, SunderChanges* changes) {
    return SUNDER_CALL(world, &read_feed, Into(changes), SunderFeedId{});
}

SunderStatus sunder_feeds_open(SunderWorld world, const SunderFeedDef* def, SunderFeedId* feed) {
    return SUNDER_CALL(world, &Feeds::open, Into(feed), def);
}

SunderStatus sunder_feeds_close(SunderWorld world, SunderFeedId feed) {
    return SUNDER_CALL(world, &close_feed, none, feed);
}

SunderStatus sunder_feeds_read(SunderWorld world, SunderFeedId feed, SunderChanges* changes) {
    return SUNDER_CALL(world, &read_feed, Into(changes), feed);
}

SunderStatus sunder_feeds_set_look(SunderWorld world, SunderObjectId object, const SunderLook* look) {
    return SUNDER_CALL(world, &Feeds::set_look, none, object, look);
}

SunderStatus sunder_feeds_set_user_data(SunderWorld world, SunderObjectId object, uint64_t user_data) {
    return SUNDER_CALL(world, &Feeds::set_user_data, none, object, user_data);
}
