// A plain body in a feed: the mesh of its look, if it has one.
#include "world/bodies/body_system.h"
#include "world/feed/feed.h"

namespace sunder {
namespace {

class BodyView final : public View {
public:
    void update(Feed& feed, const FeedOwner& owner, const Look& look) override {
        if (!look.mesh) {
            instance_ = {};
            return;
        }
        const auto body = owner.object.as<BodyId>();
        const FeedInstance about{.owner = owner, .material = facts_of(feed.core().physics(), body.index).material};
        instance_.show(feed.list(), {look.mesh, look.palette}, about);
        feed.attach(body, instance_);
    }

private:
    Instance instance_;
};

}  // namespace

std::unique_ptr<View> BodySystem::make_view() const {
    return std::make_unique<BodyView>();
}

}  // namespace sunder
