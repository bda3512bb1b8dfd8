// Turns the feed of a world into drawables, for Sunder's renderer. It skins on the processor.
#pragma once

#include "sunder/mesh/drawable.h"
#include "sunder/world/feed.h"
#include "sunder/world/world.h"

#include <cstdint>
#include <set>
#include <tuple>
#include <vector>

namespace sunder {

/// It serves one world, in which it opens a feed of its own.
class FeedDrawer {
public:
    explicit FeedDrawer(WreckStyle wrecks = WreckStyle::pieces) : wrecks_(wrecks) {}

    /// Catches up with the world, at its blend().
    void follow(World& world);

    /// Appends an object's drawables, and to `parts` the part that each shows. What has not changed shape keeps its
    /// mesh from call to call.
    void draw(ObjectId object, std::vector<Drawable>& drawables, std::vector<std::uint32_t>* parts = nullptr) const;

private:
    /// The order in which instances are drawn: by object, part and index.
    using Place = std::tuple<ObjectId, std::uint32_t, std::uint32_t>;

    struct Node {
        Place place;
        MeshId mesh;
        Drawable drawable;
    };

    WreckStyle wrecks_;
    FeedId feed_;
    std::vector<FeedMesh> meshes_;  ///< By the index of the id.
    std::vector<Node> nodes_;       ///< Likewise.
    std::set<Place> order_;
};

}  // namespace sunder
