// A chain in a feed: a skinned tube whose joints are its bones. One on a character's rig has the joints alone.
#include "rig/samples.h"
#include "world/chains/chain_system.h"
#include "world/feed/feed.h"
#include "world/feed/skeleton_view.h"

namespace sunder {
namespace {

class ChainView final : public SkeletonView {
public:
    explicit ChainView(const SlotMap<ChainId, Chain>& all) : all_(all) {}

    void update(Feed& feed, const FeedOwner& owner, const Look& look) override {
        id_ = owner.object.as<ChainId>();
        const Chain& chain = *all_.find(id_);
        const auto links = static_cast<std::uint32_t>(chain.bones.size() - 1);
        const float radius = chain.rig ? 0 : chain.radius;
        Hasher key;
        key.add(chain.length(), links, radius);
        const auto make = [&] { return std::make_shared<const Rig>(chain_skin(chain.length(), links, radius)); };
        show(feed, {feed.list().shared_rig(key.value(), make), look.palette}, owner);
    }

private:
    void sample(Posture& posture) const override {
        posture.joints.clear();
        for (const Pose& bone : all_.find(id_)->bones) posture.joints.push_back({bone.position, bone.rotation});
    }

    const SlotMap<ChainId, Chain>& all_;
    ChainId id_;
};

}  // namespace

std::unique_ptr<View> ChainSystem::make_view() const {
    return std::make_unique<ChainView>(chains_);
}

}  // namespace sunder
