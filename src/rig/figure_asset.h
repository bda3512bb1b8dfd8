// What all the characters of one kind share, but for their cooked shapes.
#pragma once

#include "rig/skin_patches.h"
#include "sunder/rig/physics_asset.h"
#include "sunder/rig/skin.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

using BodyPair = std::array<std::uint32_t, 2>;

/// In either order.
template <class Pairs>
bool has_pair(const Pairs& pairs, std::uint32_t a, std::uint32_t b) {
    return std::ranges::any_of(pairs, [&](const auto& pair) {
        const auto& [first, second] = pair;
        return std::minmax(first, second) == std::minmax(a, b);
    });
}

/// The physics asset with its names looked up. Bodies and joints are in the asset's order.
struct FigureAsset {
    struct Body {
        std::uint32_t bone = 0;
        Aabb bounds;  ///< Of its shapes.
        float mass_share = 0;
        float inertia = 0;  ///< About any axis, in a figure of 1 kg.
        /// Whether physics places it as well as turns it: it is not joined to the body above it in the skeleton.
        bool free = true;
    };
    struct Joint {
        std::uint32_t parent = 0;  ///< Bodies.
        std::uint32_t child = 0;
    };

    Rig rig;
    PhysicsAsset physics;
    std::vector<Body> bodies;
    std::vector<Joint> joints;
    std::vector<BodyPair> no_collision;
    std::vector<std::uint32_t> body_of;  ///< For each bone; or none.
    std::vector<std::uint32_t> carrier;  ///< For each bone, its body or the nearest above it; or none.
    std::vector<std::uint32_t> bearing;  ///< In order, the bones that have a body on or under them.
    std::uint32_t root_body = no_index;
    float mass = 0;
    Aabb bulk;  ///< The figure at rest, without outstretched limbs.
    PatchedSkin patched;
    std::uint64_t fingerprint = 0;

    /// Both must be valid. `bounds` has an entry for each body.
    FigureAsset(Rig from_rig, PhysicsAsset from_physics, std::span<const Aabb> bounds);

    bool never_collide(std::uint32_t a, std::uint32_t b) const {
        return has_pair(joints, a, b) || has_pair(no_collision, a, b);
    }
    /// The body that carries the bone's parent.
    std::uint32_t body_above(std::uint32_t bone) const {
        const std::uint32_t parent = rig.skeleton.bones[bone].parent;
        return parent == no_index ? no_index : carrier[parent];
    }
};

}  // namespace sunder
