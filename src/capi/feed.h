#pragma once

#include "sunder/capi/feed.h"
#include "sunder/world/feed.h"

#include <deque>
#include <map>
#include <vector>

namespace sunder::capi {

/// The changes of one feed in C's types. Vertices, joints and other long lists are not copied.
class FeedArrays {
public:
    SunderChanges convert(const Changes& changes);

private:
    struct MeshArrays {
        SunderMesh mesh;
        std::vector<Vec2> uv_sets;
        std::vector<SunderBone> bones;
    };

    SunderFeedMesh convert(const FeedMesh& mesh);
    SunderFeedCollider convert(const FeedCollider& collider);

    std::vector<SunderFeedMesh> meshes_;
    std::vector<SunderFeedInstance> instances_;
    std::vector<SunderInstanceMove> moves_;
    std::vector<SunderFeedCollider> colliders_;
    std::deque<MeshArrays> mesh_arrays_;
    std::map<const BodySetup::Data*, std::vector<SunderColliderShape>> shapes_;
};

}  // namespace sunder::capi
