#include "world/replication/replicator.h"

#include "core/errors.h"

namespace sunder {
namespace {

Error for_another(const ObjectName& name) {
    return fail(ErrorCode::bad_data, "the damage of ", describe(name), " is for another asset",
                name.keyed ? "" : " or place: add the same objects in the same order, or give them keys");
}

RemoteTuning tuning_of(const WorldSettings& settings) {
    return {settings.ease_seconds, settings.farthest_eased, settings.calm_distance, settings.calm_steps};
}

}  // namespace

Replicator::Replicator(WorldCore& core)
    : calls(core),
      record_log(*this, core.decides()),
      lumps(core.physics(), tuning_of(core.def().settings)),
      core_(core) {}

ObjectName Replicator::name_of(ObjectId object) const {
    const std::uint64_t key = core_.key_of(object);
    return {key != 0 ? key : object.packed(), key != 0};
}

ObjectId Replicator::object_of(const ObjectName& name) const {
    return name.keyed ? core_.find(name.value) : ObjectId::unpacked(name.value);
}

std::vector<ObjectName> Replicator::breakables() const {
    std::vector<ObjectName> names;
    for (const auto& system : core_.systems()) {
        for (const ObjectId object : system->breakables()) names.push_back(name_of(object));
    }
    return names;
}

std::uint32_t Replicator::fingerprint(ObjectId object, bool of_change) const {
    Hasher hasher;
    hasher.add(object.kind, core_.keys().of(object.packed()).place,
               of_change ? system_of(object).fingerprint(object) : 0);
    return static_cast<std::uint32_t>(hasher.value());
}

void Replicator::add_offers(ObjectId object, std::uint64_t since, std::vector<LumpOffer>& offers) const {
    const std::vector<std::uint32_t> parts = system_of(object).shared_lumps(object);
    const ObjectName name = parts.empty() ? ObjectName() : name_of(object);
    for (const std::uint32_t part : parts) {
        const auto place = core_.locate({object, part});
        if (!place || !place->body) continue;
        const BodyState state = *core_.physics().state(place->body);
        if (!lumps.has_news(place->body, state.awake, since)) continue;
        const LumpPose pose{part,
                            core_.origin() + DVec3(place->world.position),
                            place->world.rotation,
                            !state.awake || lumps.is_calm(place->body),
                            state.velocity,
                            state.angular_velocity};
        const float size = glm::length(core_.physics().bounds(place->body)->size());
        offers.push_back({{name, record_log.version_of(name), pose}, state.center, size, state.awake});
    }
}

std::vector<LumpOffer> Replicator::offers(std::uint64_t since) const {
    std::vector<LumpOffer> all;
    for (const auto& system : core_.systems()) {
        for (const ObjectId object : system->breakables()) add_offers(object, since, all);
    }
    return all;
}

RemoteState Replicator::state_of(ObjectId object, const LumpPose& pose) const {
    const auto place = can_break(object.kind) ? core_.locate({object, pose.part}) : std::nullopt;
    if (!place) return {};
    const Pose piece{Vec3(pose.position - core_.origin()), pose.rotation};
    return {place->body, normalized(piece * inverse(place->local)), pose.resting, pose.velocity, pose.spin};
}

void Replicator::jump(ObjectId object, const LumpPose& pose) {
    core_.check(lumps.jump(state_of(object, pose), !core_.decides(), core_.step_count()), object);
}

Status Replicator::added(ObjectId object) {
    const ObjectName name = name_of(object);
    return record_log.knows(name) ? finish(record_log.added(name)) : record_log.added(name);
}

void Replicator::before_step() {
    if (core_.decides()) return;
    if (record_log.loading_count() > 0)
        core_.check(finish(record_log.go_on_loading(core_.def().settings.joining_lumps)));
    core_.check(lumps.ease());
}

void Replicator::after_step() {
    const auto is_shared = [](const BodyTag& tag) { return can_break(ObjectId::unpacked(tag.owner).kind); };
    if (core_.decides()) lumps.note_moves(core_.step_count(), is_shared);
}

Status Replicator::finish(Status status) {
    core_.after_damage();
    core_.check(lumps.finish_jumps());
    return status;
}

RecordLogHost::Presence Replicator::presence(const ObjectName& name) const {
    const ObjectId object = object_of(name);
    if (core_.contains(object)) return name_of(object) == name ? Presence::there : Presence::absent;
    return !name.keyed && core_.keys().has_seen(name.value) ? Presence::gone_for_good : Presence::absent;
}

Status Replicator::apply_change(const Record& change) {
    const ObjectId object = object_of(change.name);
    if (change.fingerprint != fingerprint(object, true)) return for_another(change.name);
    Archive decision(change.contents);
    return system_of(object).apply_record(object, decision);
}

Result<std::function<void()>> Replicator::prepare_state(const Record& state) {
    const ObjectId object = object_of(state.name);
    if (state.fingerprint != fingerprint(object, false)) return for_another(state.name);
    Archive contents(state.contents);
    Result<DamageLoader> load = system_of(object).read_damage(object, contents, state.asset);
    if (load && !contents.require(contents.at_end())) load = fail(ErrorCode::bad_data, "it is damaged");
    if (!load) return within(text("the saved damage of ", describe(state.name)), load.error());
    return std::function([this, object, load = *std::move(load), poses = state.poses] {
        core_.catching_up_ = true;
        load();
        core_.catching_up_ = false;
        for (const LumpPose& pose : poses) jump(object, pose);
    });
}

Record Replicator::capture(const ObjectName& name, bool lasting) {
    const ObjectId object = object_of(name);
    Archive contents;
    const SharedBytes asset = system_of(object).write_damage(object, contents, lasting);
    Record state{.name = name,
                 .fingerprint = fingerprint(object, false),
                 .contents = contents.written(),
                 .asset = asset,
                 .origin = core_.origin()};
    std::vector<LumpOffer> own;
    add_offers(object, 0, own);
    for (const LumpOffer& offer : own) {
        state.poses.push_back(offer.entry.pose);
        state.poses.back().resting = !offer.awake;
    }
    return state;
}

void Replicator::steer(const ObjectName& name, const LumpPose& pose, std::uint64_t step) {
    core_.check(lumps.follow(state_of(object_of(name), pose), step, core_.step_seconds()), object_of(name));
}

}  // namespace sunder
