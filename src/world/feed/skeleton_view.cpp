#include "world/feed/skeleton_view.h"

#include "rig/settings.h"
#include "world/feed/feed.h"
#include "world/system.h"

namespace sunder {

void SkeletonView::show(Feed& feed, const MeshSource& source, const FeedOwner& owner) {
    instance_.show(feed.list(), source, {.owner = owner});
    feed.watch_steps();
}

void SkeletonView::before_step(const WorldCore& /*core*/) {
    sample(before_);
}

bool SkeletonView::after_step(const WorldCore& core) {
    sample(after_);
    const auto root_of = [](const Posture& posture) {
        return posture.transform.apply(posture.joints.empty() ? Vec3(0) : posture.joints[0].position);
    };
    const bool changed = before_ != after_;
    moved_ = changed && before_.joints.size() == after_.joints.size() &&
             glm::distance(root_of(before_), root_of(after_)) <= root_tuning.teleport_speed * core.step_seconds();
    return changed;
}

void SkeletonView::follow(Feed& feed) {
    sample(now_);
    // What a call has changed since the step, as a teleport does, is shown at once.
    if (const float share = feed.core().blend(); share < 1 && moved_ && now_ == after_) {
        now_.transform = blend(before_.transform, after_.transform, share);
        for (std::size_t i = 0; i < now_.joints.size(); ++i) {
            now_.joints[i] = blend(before_.joints[i], after_.joints[i], share);
        }
    }
    if (!instance_.claim_move() && now_ == shown_) return;
    std::swap(shown_, now_);
    feed.list().move(instance_.id(), shown_.transform, shown_.joints);
}

}  // namespace sunder
