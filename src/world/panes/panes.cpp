#include "sunder/world/panes.h"

#include "core/errors.h"
#include "world/panes/pane_system.h"

namespace sunder {
namespace {

Error stale_pane() {
    return fail(ErrorCode::stale_id, "there is no such pane: it has been removed, or was never added");
}

Status decide(Pane& pane, GlassDamage change) {
    SUNDER_TRY(pane.decide(std::move(change)));
    return {};
}

}  // namespace

Panes& World::panes() {
    return core_->system<PaneSystem>(ObjectKind::pane).calls();
}

const Panes& World::panes() const {
    return core_->system<PaneSystem>(ObjectKind::pane).calls();
}

Result<PaneId> World::add(const PaneDef& def) {
    return core_->add(core_->system<PaneSystem>(ObjectKind::pane), def);
}

void Panes::list(std::vector<PaneId>& panes) const {
    panes = system_.panes_.ids();
}

std::vector<PaneId> Panes::fitted_in(DestructibleId owner) const {
    std::vector<PaneId> panes;
    if (!owner) return panes;
    system_.panes_.for_each([&](PaneId id, const Pane& pane) {
        if (pane.owner() == owner) panes.push_back(id);
    });
    return panes;
}

DestructibleId Panes::owner(PaneId id) const {
    const Pane* pane = system_.panes_.find(id);
    return pane != nullptr ? pane->owner() : DestructibleId();
}

const Glass* Panes::glass(PaneId id) const {
    const Pane* pane = system_.panes_.find(id);
    return pane != nullptr ? &pane->glass() : nullptr;
}

Result<Pose> Panes::pose(PaneId id) const {
    const Pane* pane = system_.panes_.find(id);
    if (pane == nullptr) return stale_pane();
    return pane->pose();
}

Result<Pose> Panes::interpolated_pose(PaneId id) const {
    const Pane* pane = system_.panes_.find(id);
    if (pane == nullptr) return stale_pane();
    return pane->drawn_pose();
}

BodyId Panes::held_body(PaneId id) const {
    const Pane* pane = system_.panes_.find(id);
    return pane != nullptr ? pane->held_body() : BodyId();
}

BodyId Panes::body_of(PaneId id, std::uint32_t shard) const {
    const Pane* pane = system_.panes_.find(id);
    return pane != nullptr ? pane->body_of(shard) : BodyId();
}

Status Panes::list_pieces(PaneId id, std::vector<PanePiece>& pieces) const {
    Pane* pane = system_.panes_.find(id);
    if (pane == nullptr) return stale_pane();
    const std::lock_guard lock(system_.meshing_);
    pane->list_pieces(pieces);
    return {};
}

Status Panes::move(PaneId id, const Pose& pose) {
    return system_.with_pane(id, [&](Pane& pane) { return pane.move(pose); }, Status(stale_pane()));
}

Result<bool> Panes::hit(PaneId id, const PaneHit& hit) {
    const auto outcome =
        system_.with_pane(id, [&](Pane& pane) { return pane.hit(hit); }, Result<Pane::Outcome>(stale_pane()));
    SUNDER_TRY(outcome);
    return outcome->touched;
}

Result<bool> Panes::hit(const Hit& found, PaneHit hit) {
    const auto id = owner_of(found.body, found.tag).as<PaneId>();
    if (!id || found.tag.part != no_index) return false;
    hit.point = found.point;
    if (hit.direction == Vec3(0)) hit.direction = -found.normal;
    return this->hit(id, hit);
}

Status Panes::shatter(PaneId id) {
    return system_.with_pane(id, [](Pane& pane) { return pane.shatter(); }, Status(stale_pane()));
}

Status Panes::let_go(PaneId id) {
    const auto let_go = [](Pane& pane) { return decide(pane, {.kind = GlassDamage::Kind::let_go}); };
    return system_.with_pane(id, let_go, Status(stale_pane()));
}

Status Panes::reset(PaneId id) {
    const auto reset = [](Pane& pane) {
        return decide(pane, {.kind = GlassDamage::Kind::reset, .scale = pane.def().scale});
    };
    return system_.with_pane(id, reset, Status(stale_pane()));
}

Status Panes::resize(PaneId id, const Vec2& size) {
    SUNDER_TRY(require_positive("a pane's width", size.x));
    SUNDER_TRY(require_positive("a pane's height", size.y));
    const auto resize = [&](Pane& pane) {
        const Vec2 stretch = size / Vec2(pane_bounds(pane.glass().def()).size());
        return decide(pane, {.kind = GlassDamage::Kind::reset, .scale = pane.def().scale * Vec3(stretch, 1)});
    };
    return system_.with_pane(id, resize, Status(stale_pane()));
}

}  // namespace sunder
