#pragma once

#include "core/slot_map.h"
#include "physics/soft_shapes.h"
#include "world/characters/character_sweeper.h"
#include "world/characters/ragdoll.h"
#include "world/system.h"

namespace sunder {

class CharacterSystem final : public WorldSystem, SoftShapes {
public:
    explicit CharacterSystem(WorldCore& core)
        : WorldSystem(core, ObjectKind::character), ragdolls_(core), sweeper_(core.physics()) {
        add_soft_shapes(core.physics(), *this);
    }

    Characters& calls() { return calls_; }
    SlotMap<CharacterId, Character>& all() { return characters_; }
    Ragdolls& ragdolls() { return ragdolls_; }
    CharacterSweeper& sweeper() { return sweeper_; }

    Result<CharacterId> add(const CharacterDef& def);
    /// For a call, which may change its pose: the feeds look at it again.
    Result<Character*> find(CharacterId id);
    void teleport(Character& character, const Pose& root);
    Status react(Character& character, const ReactionDef& def);

    bool contains(ObjectId object) const override { return characters_.find(object.as<CharacterId>()) != nullptr; }
    void remove(ObjectId object) override;
    std::unique_ptr<View> make_view() const override;
    void list(std::vector<ObjectId>& objects) const override;
    Status pin(Attachment& attachment) const override;
    std::optional<AttachmentPlace> locate(const Attachment& attachment) const override;
    /// The bodies of a character that is held are moved by its chain, which runs next.
    void before_step(float seconds) override;
    void after_step(float seconds) override;
    float on_shot(const ShotImpact& shot) override;
    void hash(Hasher& hasher) const override;
    void transfer(Archive& archive) override;
    void shift_origin(const Vec3& offset) override;

private:
    void advance(Character& character, float seconds);

    // In skin_queries.cpp.
    void find_shapes(const QueryReach& reach, const QueryFilter& filter, SoftShapeSink& sink) const override;
    bool stands_for(std::uint64_t owner) const override;

    Material flesh_ = flesh();
    SlotMap<CharacterId, Character> characters_;
    Ragdolls ragdolls_;
    CharacterSweeper sweeper_;
    Characters calls_{*this};
};

}  // namespace sunder
