// The meshes and instances that the reader of one feed has been told of, and what it is to be told next.
#pragma once

#include "sunder/world/feed.h"
#include "world/feed/id_pool.h"

#include <map>
#include <utility>
#include <vector>

namespace sunder {

/// Meshes are one and the same if their geometry and their palettes are the same objects.
struct MeshSource {
    MeshSource(std::shared_ptr<const Mesh> rigid, std::shared_ptr<const Palette> with)
        : mesh(std::move(rigid)), palette(std::move(with)) {}
    MeshSource(const std::shared_ptr<const Rig>& skinned, const std::shared_ptr<const Palette>& with)
        : mesh(skinned, &skinned->skin.mesh), palette(with ? with : skinned->palette), rig(skinned) {}

    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const Palette> palette;
    std::shared_ptr<const Rig> rig;
};

class DrawList {
public:
    void begin_read();
    /// Removes the meshes that nothing holds now, and fills in its lists.
    void end_read(Changes& changes);

    /// Announces the mesh if it is new or has grown. It stays until each such call has had its release().
    MeshId hold(const MeshSource& source);
    void release(MeshId mesh);

    /// `joints` must last until the next read.
    InstanceMove& move(InstanceId id, const Transform& transform, std::span<const Transform> joints = {}) {
        // In place: to copy an entry that has just been written field by field stalls the processor.
        InstanceMove& move = moves_.emplace_back();
        move.id = id;
        move.transform = transform;
        move.joints = joints;
        return move;
    }

    /// What `make()` gave for this key before, if that is still in use: so equal tubes share a mesh.
    template <class Make>
    std::shared_ptr<const Rig> shared_rig(std::uint64_t key, Make make) {
        if (rigs_.size() > 2 * meshes_.size()) std::erase_if(rigs_, [](const auto& e) { return e.second.expired(); });
        std::shared_ptr<const Rig> rig = rigs_[key].lock();
        if (!rig) rigs_[key] = rig = make();
        return rig;
    }

private:
    friend class Instance;

    struct Held {
        FeedMesh told;  ///< Its first new vertex and triangle are the counts that the reader knows of.
        std::uint32_t holders = 0;
    };

    IdPool<MeshId> mesh_ids_;
    std::vector<Held> held_;  ///< By the index of the id.
    std::map<std::pair<const Mesh*, const Palette*>, MeshId> meshes_;
    std::vector<MeshId> unheld_;
    std::map<std::uint64_t, std::weak_ptr<const Rig>> rigs_;
    IdPool<InstanceId> instance_ids_;

    std::vector<FeedMesh> new_meshes_;
    std::vector<FeedInstance> new_instances_;
    std::vector<InstanceMove> moves_;
};

/// One instance, which is removed when this is destroyed or assigned to.
class Instance {
public:
    Instance() = default;
    Instance(Instance&& other) noexcept { *this = std::move(other); }
    Instance& operator=(Instance&& other) noexcept;
    ~Instance();

    explicit operator bool() const { return list_ != nullptr; }

    InstanceId id() const { return told_.id; }

    /// Tells the reader, if anything differs from what it knows. It fills in the ids.
    void show(DrawList& list, const MeshSource& source, FeedInstance about);
    /// True once after each such news, for the move that must go with it.
    bool claim_move() { return std::exchange(needs_move_, false); }

private:
    DrawList* list_ = nullptr;
    FeedInstance told_;
    bool needs_move_ = false;
};

}  // namespace sunder
