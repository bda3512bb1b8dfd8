// One live chain. It is a tongue with bodies, among the objects of a world.
#pragma once

#include "rig/tongue.h"
#include "world/chains/links.h"
#include "world/chains/paths.h"

namespace sunder {

struct Chain : Tongue {
    ChainId id;
    Attachment anchor;  ///< On a rig, the bone that bears the load.
    ChainLinks links;

    float catch_radius = 0;
    GrabDef on_catch;
    CharacterId victim;  ///< Of `hold`, while there is one.
    ChainPaths paths;    ///< Likewise.
    BodyId hand;         ///< A kinematic body on the tip, to which a limp victim is joined.
    CharacterId spared;  ///< Neither met nor caught until it has got clear: the victim, or the last one.

    /// Null unless it is on a rig.
    CharacterId host() const { return rig ? anchor.object.as<CharacterId>() : CharacterId(); }
};

void transfer(Archive& archive, Chain& chain);

}  // namespace sunder
