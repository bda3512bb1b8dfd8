#include "sunder/world/chains.h"

#include "core/errors.h"
#include "rig/checks.h"
#include "rig/settings.h"
#include "world/chains/chain_system.h"

namespace sunder {
namespace {

Status set_mouth(Chain& chain, const Pose& mouth) {
    if (!is_sound(mouth)) return unsound("a chain's mouth");
    if (chain.rig) return invalid("a chain on a rig goes where its character goes: move that");
    if (chain.loose) return invalid("the chain has lost its mouth, and cannot be moved");
    chain.anchor.frame = {mouth.position, glm::normalize(mouth.rotation)};
    return {};
}

}  // namespace

Result<ChainState> Chains::state(ChainId id) const {
    return with_found(system_.find(id), [&](const Chain& chain) -> Result<ChainState> {
        const Character* victim = system_.victim_of(chain);
        return ChainState{chain.mouth,
                          chain.length(),
                          chain.outside(),
                          chain.reel.running(),
                          victim != nullptr ? victim->id : CharacterId{},
                          victim != nullptr && chain.hold->reach.done(),
                          chain.pull};
    });
}

Result<std::span<const Pose>> Chains::bones(ChainId id) const {
    return with_found(system_.find(id), [](const Chain& chain) { return Result<std::span<const Pose>>(chain.bones); });
}

Status Chains::move(ChainId id, const Pose& mouth) {
    return with_found(system_.find(id), [&](Chain& chain) { return set_mouth(chain, mouth); });
}

Status Chains::teleport(ChainId id, const Pose& mouth) {
    return with_found(system_.find(id), [&](Chain& chain) -> Status {
        SUNDER_TRY(set_mouth(chain, mouth));
        if (const std::optional<AttachmentPlace> place = system_.core().locate(chain.anchor))
            system_.jump(chain, place->world);
        return {};
    });
}

Status Chains::reel(ChainId id, float length, float speed) {
    SUNDER_TRY(require_not_negative("the length to reel to", length));
    SUNDER_TRY(require_between("a reel's speed", speed, 1e-4, root_tuning.teleport_speed));
    return with_found(system_.find(id), [&](Chain& chain) -> Status {
        if (chain.loose) return invalid("the chain has lost its mouth, and cannot reel");
        chain.settle_reel();
        chain.reel.goal = std::min(length, chain.length());
        chain.reel.speed = speed;
        return {};
    });
}

Status Chains::set_weight(ChainId id, float weight, float blend_time) {
    SUNDER_TRY(require_between("a chain's blend weight", weight, 0, 1));
    SUNDER_TRY(require_not_negative("a blend time", blend_time));
    return with_found(system_.find(id), [&](Chain& chain) -> Status {
        if (!chain.loose) chain.weight.aim(weight, blend_time);
        chain.stirred = true;
        return {};
    });
}

Status Chains::set_catch_radius(ChainId id, float radius) {
    SUNDER_TRY(require_between("a chain's catch radius", radius, 0, 1e4));
    return with_found(system_.find(id), [&](Chain& chain) -> Status {
        chain.catch_radius = radius;
        return {};
    });
}

Status Chains::grab(ChainId id, CharacterId victim, const GrabDef& def) {
    return with_found(system_.find(id), [&](Chain& chain) { return system_.grab(chain, victim, def); });
}

Status Chains::release(ChainId id) {
    return with_found(system_.find(id), [&](Chain& chain) -> Status {
        system_.release(chain);
        return {};
    });
}

}  // namespace sunder
