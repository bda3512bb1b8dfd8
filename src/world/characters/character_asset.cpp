#include "world/characters/character_asset.h"

#include "core/errors.h"

namespace sunder {

CharacterAsset::CharacterAsset(std::unique_ptr<const Data> data) : data_(std::move(data)) {}
CharacterAsset::~CharacterAsset() = default;

Result<std::shared_ptr<const CharacterAsset>> CharacterAsset::create(Rig rig, PhysicsAsset physics) {
    SUNDER_TRY(validate(rig));
    SUNDER_TRY(validate(physics, rig.skeleton));
    std::vector<BodySetup> setups;
    std::vector<Aabb> bounds;
    for (const BoneBody& body : physics.bodies) {
        const Result<BodySetup> setup = make_setup(std::span<const Shape>(body.shapes));
        if (!setup) return within(text("the body of \"", body.bone, "\""), setup.error());
        bounds.push_back(setups.emplace_back(*setup).bounds());
    }
    auto data = std::make_unique<Data>(Data{{std::move(rig), std::move(physics), bounds}, std::move(setups)});
    return std::make_shared<const CharacterAsset>(std::move(data));
}

Result<std::shared_ptr<const CharacterAsset>> CharacterAsset::create(Rig rig) {
    Result<PhysicsAsset> ragdoll = generate_ragdoll(rig);
    SUNDER_TRY(ragdoll);
    return create(std::move(rig), *std::move(ragdoll));
}

const Rig& CharacterAsset::rig() const {
    return data_->rig;
}

const PhysicsAsset& CharacterAsset::physics() const {
    return data_->physics;
}

}  // namespace sunder
