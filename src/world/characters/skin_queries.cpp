// Complex queries meet a character's skinned triangles, in place of its bodies.
#include "core/stack_vector.h"
#include "world/characters/character_system.h"

#include <algorithm>

namespace sunder {
namespace {

Aabb box_through(const Transform& transform, const Aabb& box) {
    Aabb scaled;
    scaled.include(box.min * transform.scale);
    scaled.include(box.max * transform.scale);
    return transformed(scaled, transform.pose());
}

void find_triangles(const Character& character, const QueryReach& reach, const QueryFilter& filter,
                    const Material& flesh, Response response, SoftShapeSink& sink) {
    const FigureAsset& data = character.data();
    const Transform mesh = character.mesh_in_world();
    const Vec3 radius = Vec3(data.patched.radius(data.rig.skeleton, character.pose));
    if (!reach.meets(box_through(mesh, {-radius, radius}))) return;

    const Skin& skin = data.rig.skin;
    StackVector<Mat4, 256> matrices;
    matrices.resize(character.pose.size());
    find_skinning_matrices(data.rig.skeleton, skin, character.pose, matrices);
    for (const SkinPatch& patch : data.patched.patches) {
        if (!reach.meets(box_through(mesh, patch.bounds(matrices)))) continue;
        const std::uint32_t carrier = data.carrier[patch.bone];
        const BodyId body = carrier < character.bodies.size() ? character.bodies[carrier].id : BodyId();
        if (body && std::ranges::count(filter.ignored, body) > 0) continue;
        const BodyShape owner{body, {ObjectId(character.id).packed(), patch.bone}, 0, &flesh};
        for (const std::uint32_t triangle : patch.triangles) {
            std::array<Vec3, 3> corners{};
            Aabb box;
            for (int i = 0; i < 3; ++i) {
                corners[i] = mesh.apply(skinned_position(skin, matrices, skin.mesh.triangles[triangle][i]));
                box.include(corners[i]);
            }
            if (reach.meets(box)) sink.add_triangle(owner, response, corners);
        }
    }
}

}  // namespace

bool CharacterSystem::stands_for(std::uint64_t owner) const {
    const Character* character = characters_.find(ObjectId::unpacked(owner).as<CharacterId>());
    return character != nullptr && !character->data().patched.patches.empty();
}

void CharacterSystem::find_shapes(const QueryReach& reach, const QueryFilter& filter, SoftShapeSink& sink) const {
    if (!filter.complex) return;
    characters_.for_each([&](CharacterId id, const Character& character) {
        const Response response = response_to_query(filter, character.collision, ObjectId(id).packed());
        if (response == Response::ignore || character.data().patched.patches.empty()) return;
        find_triangles(character, reach, filter, flesh_, response, sink);
    });
}

}  // namespace sunder
