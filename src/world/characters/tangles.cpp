#include "world/characters/tangles.h"

#include "rig/shape_fit.h"

#include <algorithm>

namespace sunder {
namespace {

using Pair = std::array<std::uint32_t, 2>;

bool overlap(const Character& character, const Transform& mesh, std::span<const Transform> world, const Pair& bodies) {
    const CharacterAsset::Data& data = character.data();
    const Pose first = relative_to(mesh, world[data.bodies[bodies[0]].bone]).pose();
    const Pose second = relative_to(mesh, world[data.bodies[bodies[1]].bone]).pose();
    for (const Shape& a : data.physics.bodies[bodies[0]].shapes) {
        for (const Shape& b : data.physics.bodies[bodies[1]].shapes) {
            if (shapes_touch(a, first, b, second, 0)) return true;
        }
    }
    return false;
}

bool pass_already(const Character& character, std::uint32_t a, std::uint32_t b) {
    const auto is_pair = [&](const auto& pair) {
        const auto& [first, second] = pair;
        return std::minmax(first, second) == std::minmax(a, b);
    };
    return std::ranges::any_of(character.data().joints, is_pair) ||
           std::ranges::any_of(character.data().no_collision, is_pair) ||
           std::ranges::any_of(character.tangled, is_pair);
}

}  // namespace

void note_tangles(Physics& physics, Character& character, std::span<const Transform> world, std::uint32_t body) {
    const Transform mesh = character.mesh_in_world();
    for (std::uint32_t other = 0; other < character.bodies.size(); ++other) {
        if (other == body || !overlap(character, mesh, world, {body, other}) || pass_already(character, body, other))
            continue;
        character.tangled.push_back({body, other});
        (void)physics.set_excluded(character.bodies[body].id, character.bodies[other].id);
    }
}

void drop_parted_tangles(Physics& physics, Character& character, std::span<const Transform> world) {
    if (character.tangled.empty()) return;
    const Transform mesh = character.mesh_in_world();
    std::erase_if(character.tangled, [&](const Pair& pair) {
        if (overlap(character, mesh, world, pair)) return false;
        (void)physics.set_excluded(character.bodies[pair[0]].id, character.bodies[pair[1]].id, false);
        return true;
    });
}

}  // namespace sunder
