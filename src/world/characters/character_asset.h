#pragma once

#include "sunder/physics/setup.h"
#include "sunder/world/characters.h"

#include <array>
#include <cstdint>
#include <vector>

namespace sunder {

/// The physics asset with its names looked up. Bodies and joints are in the asset's order.
struct CharacterAsset::Data {
    struct Body {
        std::uint32_t bone = 0;
        BodySetup setup;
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
    std::vector<std::array<std::uint32_t, 2>> no_collision;
    std::vector<std::uint32_t> body_of;  ///< For each bone; or none.
    std::vector<std::uint32_t> carrier;  ///< For each bone, its body or the nearest above it; or none.
    std::vector<std::uint32_t> bearing;  ///< In order, the bones that have a body on or under them.
    std::uint32_t root_body = no_index;
    float mass = 0;
    Aabb bulk;  ///< The figure at rest, without outstretched limbs.
    std::uint64_t fingerprint = 0;

    /// The body that carries the bone's parent.
    std::uint32_t body_above(std::uint32_t bone) const {
        const std::uint32_t parent = rig.skeleton.bones[bone].parent;
        return parent == no_index ? no_index : carrier[parent];
    }
};

}  // namespace sunder
