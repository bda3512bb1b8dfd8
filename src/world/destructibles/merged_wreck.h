// The pieces of one wreck in a feed, as the joints of a few skinned meshes: see WreckStyle::merged.
#pragma once

#include "sunder/asset/wreck.h"
#include "world/feed/draw_list.h"

#include <vector>

namespace sunder {

class MergedWreck {
public:
    /// It holds the asset's meshes from the start, so that nobody has one to make when the object breaks.
    MergedWreck(DrawList& list, const Wreck& wreck, const std::shared_ptr<const Palette>& palette);
    MergedWreck(const MergedWreck&) = delete;
    MergedWreck& operator=(const MergedWreck&) = delete;
    ~MergedWreck();

    /// Appends the subpieces of new cuts. A piece is not seen until it is placed.
    void show(const Wreck& wreck, const std::shared_ptr<const Palette>& palette, const FeedInstance& about);
    /// In the asset's space.
    void place(std::uint32_t piece, const Transform& transform);
    void hide(std::uint32_t piece) { place(piece, gone); }
    /// Gives the reader the joints of each mesh in which any have moved.
    void publish();

private:
    static constexpr Transform gone{.scale = Vec3(0)};

    /// A run of pieces that are one mesh.
    struct Batch {
        std::uint32_t first = 0;
        std::shared_ptr<const Rig> rig;
        std::vector<Transform> joints;
        Instance instance;
        bool moved = false;
    };

    DrawList& list_;
    std::vector<MeshId> held_;
    std::vector<Batch> batches_;
    std::shared_ptr<Rig> growing_;  ///< That of the last batch, if it is the wreck's own.
};

}  // namespace sunder
