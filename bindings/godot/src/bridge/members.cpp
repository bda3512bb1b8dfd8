#include "bridge/member.h"

#include "bridge/simulation.h"
#include "sunder/world/panes.h"
#include "sunder/world/replication.h"

#include <algorithm>
#include <ranges>

namespace sunder::godot {

Members::~Members() {
    for (Member* member : all()) forget(*member, true);
}

void Members::enter(Member& member) {
    if (member.simulation_ != nullptr && member.simulation_ != &simulation_) {
        member.simulation_->members().forget(member, true);
    }
    member.simulation_ = &simulation_;
    all_[member.number_] = &member;
    touch(member);
}

void Members::touch(Member& member) {
    if (!std::exchange(member.touched_, true)) touched_.push_back(member.number_);
}

void Members::touch_some() {
    constexpr std::size_t in_a_step = 2;
    for (std::size_t count = std::min(in_a_step, all_.size()); count > 0; --count) {
        const auto next = all_.upper_bound(last_touched_);
        const auto& [number, member] = next != all_.end() ? *next : *all_.begin();
        last_touched_ = number;
        touch(*member);
    }
}

void Members::forget(Member& member, bool keep_damage) {
    take_out(member, keep_damage);
    all_.erase(member.number_);
    member.simulation_ = nullptr;
    member.touched_ = false;
}

void Members::settle() {
    while (!touched_.empty()) {
        std::vector<Member*> batch;
        for (const ObjectNumber number : std::exchange(touched_, {})) {
            const auto found = all_.find(number);
            if (found != all_.end() && std::exchange(found->second->touched_, false)) batch.push_back(found->second);
        }
        std::ranges::stable_sort(batch, {}, &Member::rank_);

        // What is mounted goes before its mount, and what leaves gives up its key before another asks for it.
        for (Member* member : std::views::reverse(batch)) {
            if (!member->in_world_) forget(*member, true);
        }
        for (Member* member : batch) {
            if (member->in_world_) update(*member);
        }
    }
}

void Members::update(Member& member) {
    Transform now = member.was_moved() ? to_transform(global_transform(member.self())) : member.placement_;
    now.scale = is_same_scale(now.scale, member.placement_.scale) ? member.placement_.scale : steady_scale(now.scale);
    member.placement_.scale = now.scale;
    if (member.renewed_ || member.made_from_ != member.recipe()) {
        take_out_with_dependents(member, !std::exchange(member.renewed_, false));
        // Damage is kept as it lay, and is then carried to where the node is.
        if (member.kept_damage_.empty()) member.placement_ = now;
        make(member);
    }
    const Pose before = std::exchange(member.placement_, now).pose();
    if (!member.id_) return;
    if (before != now.pose()) member.check(member.move(simulation_.world(), before));
    simulation_.drawing().restyle(member);
}

void Members::make(Member& member) {
    member.made_from_ = member.recipe();
    const Bytes damage = std::exchange(member.kept_damage_, {});
    const bool keeps_key = !damage.empty() && member.key_.empty() && !simulation_.world().find(member.kept_key_);
    const Result<ObjectId> made = member.create(simulation_, keeps_key ? member.kept_key_ : key_for(member));
    if (!member.check(made)) return;
    by_object_[member.id_ = *made] = &member;
    if (member.rank_ > Member::Rank::pane) stepped_.push_back(&member);
    // That of another shape is refused, and the object is then whole.
    if (!damage.empty()) (void)simulation_.world().replication().load_damage(member.id_, damage);
}

void Members::take_out(Member& member, bool keep_damage) {
    member.made_from_.reset();
    member.supports_.clear();
    if (!keep_damage) member.kept_damage_.clear();
    if (!member.id_) return;
    World& world = simulation_.world();
    const auto is_cracked = [&](PaneId pane) { return !world.panes().glass(pane)->is_whole(); };
    if (keep_damage && world.contains(member.id_) &&
        (member.is_damaged(world) ||
         std::ranges::any_of(world.panes().fitted_in(member.id_.as<DestructibleId>()), is_cracked))) {
        if (auto damage = world.replication().damage_of(member.id_, {.lasting = false})) member.kept_damage_ = *damage;
    }
    member.kept_key_ = world.key_of(member.id_);
    by_object_.erase(member.id_);
    std::erase(stepped_, &member);
    (void)world.remove(std::exchange(member.id_, {}));
}

void Members::take_out_with_dependents(Member& member, bool keep_damage) {
    for (Member* other : member.id_ ? all() : std::vector<Member*>()) {
        if (std::ranges::find(other->supports_, member.id_) == other->supports_.end()) continue;
        take_out_with_dependents(*other, keep_damage);
        touch(*other);
    }
    take_out(member, keep_damage);
}

/// By default from the node's path, as Godot's own multiplayer names it.
std::uint64_t Members::key_for(const Member& member) const {
    std::string name = member.key_;
    if (name.empty()) {
        name = member.self().call("get_path").as<std::string>();
        const Var multiplayer = member.self().call("get_multiplayer");
        const auto root = multiplayer.is("SceneMultiplayer") ? multiplayer.get("root_path").as<std::string>() : "/root";
        if (name.starts_with(root)) name.erase(0, root.size());
    }
    Hasher hash;
    hash.add_bytes(std::as_bytes(std::span(name)));
    // A node that was renamed or moved keeps its key, and another may have come to its old place.
    while (hash.value() == 0 || simulation_.world().find(hash.value())) hash.add(1);
    return hash.value();
}

Member* Members::find(ObjectId object) const {
    const auto found = by_object_.find(object);
    if (found != by_object_.end()) return found->second;
    return object.kind == ObjectKind::pane ? find(simulation_.world().panes().owner(object.as<PaneId>())) : nullptr;
}

std::vector<Member*> Members::all() const {
    const auto members = std::views::values(all_);
    return {members.begin(), members.end()};
}

}  // namespace sunder::godot
