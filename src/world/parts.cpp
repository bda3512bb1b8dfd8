// The kinds of thing that a world holds.
#include "world/bodies/body_part.h"
#include "world/cables/cable_part.h"
#include "world/chains/chain_part.h"
#include "world/characters/character_part.h"
#include "world/debris/debris_part.h"
#include "world/destructibles/destructible_part.h"
#include "world/links/link_part.h"
#include "world/panes/pane_part.h"

namespace sunder {

std::vector<std::unique_ptr<WorldPart>> make_parts(WorldCore& core) {
    std::vector<std::unique_ptr<WorldPart>> parts;
    parts.push_back(std::make_unique<BodyPart>(core));
    parts.push_back(std::make_unique<CablePart>(core));
    parts.push_back(std::make_unique<ChainPart>(core));
    parts.push_back(std::make_unique<CharacterPart>(core));
    parts.push_back(std::make_unique<DebrisPart>(core));
    parts.push_back(std::make_unique<DestructiblePart>(core));
    parts.push_back(std::make_unique<LinkPart>(core));
    parts.push_back(std::make_unique<PanePart>(core));
    return parts;
}

}  // namespace sunder
