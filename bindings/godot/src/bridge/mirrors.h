// Sunder's colliders as bodies on Godot's physics server, for its rays, areas and characters to meet.
#pragma once

#include "bridge/member.h"
#include "bridge/proxies.h"
#include "engine/servers.h"
#include "sunder/world/feed.h"

#include <map>
#include <memory>
#include <unordered_map>

namespace sunder::godot {

class Mirrors {
public:
    explicit Mirrors(Rid space) : space_(space) {}

    void follow(const Changes& changes, const Members& members);
    /// Godot's rigid bodies meet Sunder's things in Sunder, and must not meet them again in Godot. Mirrors are on the
    /// layers that rays and characters look at, so each is told to spare the rigid bodies that come near it.
    void spare(const Physics& physics, std::span<const Proxies::Mover> movers, float seconds);
    /// For a rigid body that has gone.
    void forget(Rid body);

    /// The piece that a shape of a mirror stands for, or no_index.
    std::uint32_t part_at(Rid body, std::size_t shape) const;
    std::size_t count() const { return by_body_.size(); }

private:
    struct SharedShape {
        CookedShape cooked;
        Owned shape;
        std::uint32_t users = 0;
    };

    struct Mirror {
        Owned body;
        BodyId source;
        std::uint32_t part = no_index;
        BodySetup setup;
        std::vector<std::uint32_t> shapes;  ///< Those of the setup that it was given, in order.
        std::vector<Rid> spared;
        bool placed = false;
        Pose pose;
        Aabb bounds;  ///< In its own space.
    };

    void update(const FeedCollider& collider, const Member& owner);
    void place(Mirror& mirror, const Pose& pose) const;
    void give_shapes(Mirror& mirror, const FeedCollider& collider);
    Rid share(const CookedShape& cooked);
    void release(const BodySetup& setup, std::span<const std::uint32_t> shapes);

    Rid space_;
    std::unordered_map<const CookedShape::Data*, SharedShape> shapes_;
    std::vector<Mirror> mirrors_;  ///< By the index of a ColliderId. They are freed before their shapes.
    std::map<BodyId, std::uint32_t> by_body_;
    std::map<Rid, std::vector<std::uint32_t>> sparing_;
    std::vector<BodyId> near_;
};

}  // namespace sunder::godot
