#include "world/panes/pane_system.h"

#include "core/errors.h"
#include "core/saturate.h"
#include "world/debris/debris_system.h"
#include "world/debris/settings.h"

#include <algorithm>
#include <bit>

namespace sunder {

void PaneSystem::watch(PaneId id) {
    const auto place = std::ranges::lower_bound(watched_, id);
    if (panes_.find(id)->needs_steps() && (place == watched_.end() || *place != id)) watched_.insert(place, id);
}

Result<PaneId> PaneSystem::add(const PaneDef& def, bool fitted) {
    Result<Pane> pane = Pane::create(core(), def);
    SUNDER_TRY(pane);
    const PaneId id = panes_.add(*std::move(pane));
    if (const Status started = panes_.find(id)->start(id, fitted); !started) {
        remove(id);
        return started.error();
    }
    watch(id);
    return id;
}

void PaneSystem::remove(ObjectId object) {
    const auto id = object.as<PaneId>();
    panes_.find(id)->remove_bodies();
    panes_.remove(id);
    std::erase(watched_, id);
}

Status PaneSystem::pin(Attachment& attachment) const {
    const Glass& glass = panes_.find(attachment.object.as<PaneId>())->glass();
    if (attachment.part == no_index)
        attachment.part = glass.shard_at(Vec2(attachment.frame.position), attachment.frame.position.z);
    if (attachment.part < glass.shards().size()) return {};
    return fail(ErrorCode::not_found, "the pane has no shard ", attachment.part);
}

std::optional<AttachmentPlace> PaneSystem::locate(const Attachment& attachment) const {
    return panes_.find(attachment.object.as<PaneId>())->locate(attachment);
}

void PaneSystem::before_step(float /*seconds*/) {
    std::erase_if(watched_, [&](PaneId id) {
        Pane& pane = *panes_.find(id);
        pane.advance_shards();
        return !pane.needs_steps();
    });
}

void PaneSystem::on_contact(ObjectId object, const Contact& contact) {
    const auto id = object.as<PaneId>();
    if (Pane* pane = panes_.find(id)) {
        pane->on_contact(contact);
        watch(id);
    }
}

void PaneSystem::after_step(float /*seconds*/) {
    after_damage();
}

/// What a pane is set in may have another body now.
void PaneSystem::after_damage() {
    for (const PaneId id : watched_) panes_.find(id)->follow_mount();
}

float PaneSystem::on_shot(const ShotImpact& shot) {
    return with_pane(shot.object.as<PaneId>(), [&](Pane& pane) { return pane.on_shot(shot); }, shot.speed);
}

std::optional<LoadQuery> PaneSystem::load_query(ObjectId object, BodyId body) const {
    return panes_.find(object.as<PaneId>())->load_query(body);
}

void PaneSystem::on_loads(ObjectId object, BodyId /*body*/, std::span<const Load> loads) {
    panes_.find(object.as<PaneId>())->on_loads(loads);
    watch(object.as<PaneId>());
}

bool PaneSystem::feels(ObjectId object, BodyId body, ObjectId source) const {
    const Pane& pane = *panes_.find(object.as<PaneId>());
    return body == pane.held_body() && source != pane.def().mount;
}

std::optional<float> PaneSystem::on_press(ObjectId object, const Press& press) {
    const std::optional<float> kept = panes_.find(object.as<PaneId>())->on_press(press);
    watch(object.as<PaneId>());
    return kept;
}

void PaneSystem::add_cover(const BlastDef& blast, BlastCover& cover) {
    panes_.for_each([&](PaneId /*id*/, const Pane& pane) { pane.add_cover(blast, cover); });
}

void PaneSystem::on_blast(const BlastDef& blast, const BlastCover& cover) {
    // The shards that this blast makes have its velocity from the start.
    WorldSystem::on_blast(blast, cover);
    std::vector<std::pair<float, PaneId>> nearest;
    panes_.for_each([&](PaneId id, const Pane& pane) {
        const Vec3 middle = pane.def().pose.apply(pane.glass().bounds().center());
        nearest.emplace_back(glm::distance(middle, blast.center), id);
    });
    std::ranges::sort(nearest);
    // Each time the debris has doubled, panes are cracked half as finely.
    DebrisSystem& debris = DebrisSystem::of(core());
    float crowds = debris.crowding();
    const float crowds_of_a_pane = debris_tuning.shards_of_a_pane / static_cast<float>(std::max(debris.crowd(), 1U));
    for (const auto& [distance, id] : nearest) {
        const auto excess = saturate_to_int<std::uint32_t>(crowds / debris_tuning.crowds_of_fine_glass);
        const auto coarseness = static_cast<std::uint8_t>(std::min<int>(std::bit_width(excess), most_coarseness));
        if (panes_.find(id)->on_blast(blast, cover, coarseness)) crowds += crowds_of_a_pane;
        watch(id);
    }
}

void PaneSystem::on_remove_pieces(const Aabb& box) {
    panes_.for_each([&](PaneId id, Pane& pane) {
        pane.remove_pieces(box);
        watch(id);
    });
}

void PaneSystem::discard(ObjectId object, BodyId body) {
    panes_.find(object.as<PaneId>())->discard(core().physics().tag(body)->part);
}

void PaneSystem::hash(Hasher& hasher) const {
    panes_.for_each([&](PaneId /*id*/, const Pane& pane) { pane.hash(hasher); });
}

void PaneSystem::transfer(Archive& archive) {
    panes_.transfer_with(archive, [&](Pane& pane) { pane.transfer(archive, core()); });
    if (!archive.reading()) return;
    if (!archive.ok()) panes_ = {};
    watched_.clear();
    for (const PaneId id : panes_.ids()) watch(id);
}

std::uint64_t PaneSystem::fingerprint(ObjectId object) const {
    return panes_.find(object.as<PaneId>())->fingerprint();
}

Status PaneSystem::apply_record(ObjectId object, Archive& record) {
    GlassDamage change;
    record(change);
    if (!record.ok() || !record.at_end()) return fail(ErrorCode::bad_data, "the record of a pane's break is damaged");
    const auto id = object.as<PaneId>();
    const Result<Pane::Outcome> outcome = panes_.find(id)->apply(change);
    if (!outcome) return fail(ErrorCode::bad_data, "the record does not fit its pane: ", outcome.error().message);
    watch(id);
    return {};
}

SharedBytes PaneSystem::write_damage(ObjectId object, Archive& archive, bool /*lasting*/) {
    panes_.find(object.as<PaneId>())->write_damage(archive);
    return nullptr;
}

Result<DamageLoader> PaneSystem::read_damage(ObjectId object, Archive& archive, const SharedBytes& /*asset*/) {
    const auto id = object.as<PaneId>();
    auto load = panes_.find(id)->read_damage(archive);
    SUNDER_TRY(load);
    return DamageLoader([this, id, load = *std::move(load)] {
        load(*panes_.find(id));
        watch(id);
    });
}

std::vector<std::uint32_t> PaneSystem::shared_lumps(ObjectId object) const {
    return panes_.find(object.as<PaneId>())->shared_lumps();
}

void PaneSystem::shift_origin(const Vec3& offset) {
    panes_.for_each([&](PaneId /*id*/, Pane& pane) { pane.shift_origin(offset); });
}

void PaneSystem::visit_attachments(const std::function<void(Attachment&)>& visit) {
    panes_.for_each([&](PaneId /*id*/, Pane& pane) { visit(pane.mount()); });
}

}  // namespace sunder
