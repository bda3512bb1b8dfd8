#include "world/panes/fitted_panes.h"

#include "core/errors.h"
#include "world/panes/pane_part.h"

namespace sunder {
namespace {

/// Stored files name panes by it, so it must never change.
std::uint64_t fitted_key(std::uint64_t owner_key, std::uint32_t pane) {
    Hasher hasher;
    hasher.add(owner_key, pane);
    return owner_key != 0 ? hasher.value() | 1U : 0;
}

}  // namespace

Status fit_panes(WorldCore& core, DestructibleId owner, const DestructibleDef& def) {
    const std::vector<AssetPane>& panes = def.asset->data().panes;
    for (std::uint32_t number = 0; number < panes.size(); ++number) {
        const AssetPane& fitted = panes[number];
        PaneDef pane{.glass = {.kind = fitted.glazing.kind, .surface = {def.asset, &fitted.surface}},
                     .pose = {def.pose.position, glm::normalize(def.pose.rotation)},
                     .collision = def.collision,
                     .mount = owner,
                     .mount_part = fitted.piece,
                     .key = fitted_key(def.key, number)};
        pane.glass.modelled_thickness = fitted.glazing.thickness == 0;
        if (!pane.glass.modelled_thickness) pane.glass.thickness = fitted.glazing.thickness;
        const Result<PaneId> added = core.add(core.part<PanePart>(ObjectKind::pane), pane, true);
        if (!added) return within(text("pane ", number, " of the asset"), added.error());
    }
    return {};
}

}  // namespace sunder
