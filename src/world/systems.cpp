// The kinds of thing that a world holds.
#include "world/bodies/body_system.h"
#include "world/cables/cable_system.h"
#include "world/chains/chain_system.h"
#include "world/characters/character_system.h"
#include "world/debris/debris_system.h"
#include "world/destructibles/destructible_system.h"
#include "world/links/link_system.h"
#include "world/panes/pane_system.h"

namespace sunder {

std::vector<std::unique_ptr<WorldSystem>> make_systems(WorldCore& core) {
    std::vector<std::unique_ptr<WorldSystem>> systems;
    systems.push_back(std::make_unique<BodySystem>(core));
    systems.push_back(std::make_unique<CableSystem>(core));
    systems.push_back(std::make_unique<ChainSystem>(core));
    systems.push_back(std::make_unique<CharacterSystem>(core));
    systems.push_back(std::make_unique<DebrisSystem>(core));
    systems.push_back(std::make_unique<DestructibleSystem>(core));
    systems.push_back(std::make_unique<LinkSystem>(core));
    systems.push_back(std::make_unique<PaneSystem>(core));
    return systems;
}

}  // namespace sunder
