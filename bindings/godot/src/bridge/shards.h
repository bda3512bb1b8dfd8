// The loose shards of one pane, merged into a few skinned meshes so that they cost a few draw calls.
#pragma once

#include "bridge/visual.h"

#include <list>
#include <map>

namespace sunder::godot {

/// Shards go by any numbers, and are placed in the space of `frame`.
class Shards {
public:
    Shards(Rid scenario, ObjectNumber node, const Mat4& frame) : scenario_(scenario), node_(node), frame_(frame) {}

    /// It is drawn from the next merge().
    void add(std::uint32_t number, std::shared_ptr<const Mesh> mesh);
    void place(std::uint32_t number, const Mat4& transform);
    void remove(std::uint32_t number);
    /// The new shards become a batch. It takes in earlier ones that are not much larger, so a shard is merged only a
    /// few times however the rest come.
    void merge(const Appearance& appearance);

    void restyle(const Appearance& appearance);
    std::size_t surface_count() const;

private:
    struct Batch {
        Visual visual;
        std::size_t live = 0;
    };

    struct Shard {
        std::shared_ptr<const Mesh> mesh;
        Mat4 transform{0};
        Batch* batch = nullptr;
        std::uint16_t bone = 0;
    };

    Rid scenario_;
    ObjectNumber node_;
    Mat4 frame_;
    std::map<std::uint32_t, Shard> shards_;
    std::list<Batch> batches_;
};

}  // namespace sunder::godot
