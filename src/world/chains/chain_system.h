#pragma once

#include "core/slot_map.h"
#include "world/chains/chain.h"
#include "world/characters/character_system.h"
#include "world/system.h"

namespace sunder {

class ChainSystem final : public WorldSystem {
public:
    explicit ChainSystem(WorldCore& core) : WorldSystem(core, ObjectKind::chain) {}

    Chains& calls() { return calls_; }
    Result<ChainId> add(const ChainDef& def);
    Result<Chain*> find(ChainId id);
    /// Carries the chain and its victim to where its mouth now is.
    void jump(Chain& chain, const Pose& mouth);

    // In grabs.cpp.

    /// Null if it holds nothing, or its victim has been removed or teleported away.
    Character* victim_of(const Chain& chain) const;
    Status grab(Chain& chain, CharacterId victim, const GrabDef& def);
    void release(Chain& chain);

    bool contains(ObjectId object) const override { return chains_.find(object.as<ChainId>()) != nullptr; }
    void remove(ObjectId object) override;
    std::unique_ptr<View> make_view() const override;
    Status pin(Attachment& attachment) const override;
    std::optional<AttachmentPlace> locate(const Attachment& attachment) const override;
    void before_step(float seconds) override;
    void after_step(float seconds) override;
    void hash(Hasher& hasher) const override;
    void transfer(Archive& archive) override;
    void shift_origin(const Vec3& offset) override;
    void visit_attachments(const std::function<void(Attachment&)>& visit) override;

private:
    CharacterSystem& characters() const { return core().system<CharacterSystem>(ObjectKind::character); }
    Character* host_of(const Chain& chain) const { return characters().all().find(chain.host()); }

    Status mount(Chain& chain, const ChainDef& def);
    std::optional<AttachmentPlace> find_mouth(const Chain& chain) const;
    bool fits_characters(const Chain& chain) const;
    void advance(Chain& chain, float seconds);
    void come_loose(Chain& chain);
    void update_exclusions(Chain& chain);
    void relieve(Chain& chain);
    void shape_clear_of_level(Chain& chain);
    void draw(Chain& chain, float seconds);

    // In grabs.cpp.
    void take_over(Chain& chain, Grab& hold, Character& victim);
    Status join_hand(Chain& chain, const Grab& hold, const Character& victim);
    void drop_hand(Chain& chain);
    void pin_limp_victim(Chain& chain, float seconds);
    void advance_hold(Chain& chain, const AttachmentPlace& mouth, float seconds);
    void hoist(Chain& chain, Character& victim, const AttachmentPlace& mouth, float seconds);
    void find_victim(Chain& chain, float seconds);

    SlotMap<ChainId, Chain> chains_;
    ChainPathFinder ways_{core().physics()};
    std::vector<Quat> guide_;     ///< Scratch.
    std::vector<BodyId> bodies_;  ///< Scratch.
    Chains calls_{*this};
};

Status validate(const GrabDef& def);

}  // namespace sunder
