#include "world/panes/fitted_panes.h"

#include "core/errors.h"
#include "world/destructibles/destructible_system.h"
#include "world/panes/pane_system.h"

#include <algorithm>

namespace sunder {
namespace {

/// Stored files name panes by it, so it must never change.
std::uint64_t fitted_key(std::uint64_t owner_key, std::uint32_t pane) {
    Hasher hasher;
    hasher.add(owner_key, pane);
    return owner_key != 0 ? hasher.value() | 1U : 0;
}

/// Whether a face lies between two points.
bool lies_between(const Mesh& mesh, const Vec3& from, const Vec3& to) {
    return std::ranges::any_of(mesh.triangles, [&](const Triangle& t) {
        const Vec3 a = mesh.positions[t[0]] - from;
        const Vec3 b = mesh.positions[t[1]] - from;
        const Vec3 c = mesh.positions[t[2]] - from;
        const float volume = glm::dot(a, glm::cross(b, c));
        const Vec3 sides = (to - from) * Mat3(glm::cross(a, b), glm::cross(b, c), glm::cross(c, a)) * volume;
        return volume != 0 && std::min({sides.x, sides.y, sides.z}) >= 0 &&
               sides.x + sides.y + sides.z >= volume * volume;
    });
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
        const Result<PaneId> added = core.add(core.system<PaneSystem>(ObjectKind::pane), pane, true);
        if (!added) return within(text("pane ", number, " of the asset"), added.error());
    }
    return {};
}

void look_through_openings(WorldCore& core, const Vec3& direction, std::vector<Hit>& hits) {
    constexpr float flush = 0.02F;  // Metres. A face this near the glass only closes the opening.
    const Panes& panes = core.system<PaneSystem>(ObjectKind::pane).calls();
    const Destructibles& solids = core.system<DestructibleSystem>(ObjectKind::destructible).calls();
    for (std::size_t i = hits.size(); i-- > 0;) {
        const ObjectId object = owner_of(hits[i].body, hits[i].tag);
        const Wreck* wreck = solids.wreck(object.as<DestructibleId>());
        if (wreck == nullptr) continue;
        const auto glass = std::ranges::find_if(hits, [&](const Hit& hit) {
            return hit.distance >= hits[i].distance && hit.tag.part == no_index &&
                   ObjectId(panes.owner(owner_of(hit.body, hit.tag).as<PaneId>())) == object;
        });
        if (glass == hits.end()) continue;
        const Pose pose = *core.physics().pose(hits[i].body);
        if (!lies_between(wreck->asset()->data().whole, pose.unapply(hits[i].point - 5 * flush * direction),
                          pose.unapply(glass->point - flush * direction))) {
            hits.erase(hits.begin() + static_cast<std::ptrdiff_t>(i));
        }
    }
}

}  // namespace sunder
