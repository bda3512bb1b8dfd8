#pragma once

#include "world/feed/view.h"

#include <vector>

namespace sunder {

/// A skinned instance whose pose is worked out once a step, as a character's or a chain's is. It keeps the poses from
/// before and after the last step, to blend between them.
class SkeletonView : public View {
public:
    void follow(Feed& feed) final;
    void before_step(const WorldCore& core) final;
    bool after_step(const WorldCore& core) final;

protected:
    struct Posture {
        Transform transform;
        std::vector<Transform> joints;
        bool operator==(const Posture&) const = default;
    };

    virtual void sample(Posture& posture) const = 0;
    /// For update().
    void show(Feed& feed, const MeshSource& source, const FeedOwner& owner);

private:
    Instance instance_;
    Posture before_;
    Posture after_;
    bool moved_ = false;  ///< From the one to the other, and not by a jump.
    Posture now_;
    Posture shown_;
};

}  // namespace sunder
