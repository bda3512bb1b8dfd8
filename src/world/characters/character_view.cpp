// A character in a feed: its rig's skin.
#include "world/characters/character_system.h"
#include "world/feed/skeleton_view.h"

namespace sunder {
namespace {

class CharacterView final : public SkeletonView {
public:
    explicit CharacterView(const SlotMap<CharacterId, Character>& all) : all_(all) {}

    void update(Feed& feed, const FeedOwner& owner, const Look& look) override {
        id_ = owner.object.as<CharacterId>();
        const std::shared_ptr<const CharacterAsset>& asset = all_.find(id_)->asset;
        show(feed, {std::shared_ptr<const Rig>(asset, &asset->rig()), look.palette}, owner);
    }

private:
    void sample(Posture& posture) const override {
        const Character& character = *all_.find(id_);
        posture.transform = character.mesh_in_world();
        posture.joints = character.pose;
    }

    const SlotMap<CharacterId, Character>& all_;
    CharacterId id_;
};

}  // namespace

std::unique_ptr<View> CharacterSystem::make_view() const {
    return std::make_unique<CharacterView>(characters_);
}

void CharacterSystem::list(std::vector<ObjectId>& objects) const {
    characters_.for_each([&](CharacterId id, const Character& /*character*/) { objects.emplace_back(id); });
}

}  // namespace sunder
