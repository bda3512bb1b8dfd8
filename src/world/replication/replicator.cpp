#include "world/replication/replicator.h"

#include "core/errors.h"

namespace sunder {
namespace {

Error for_another(const ObjectName& name) {
    return fail(ErrorCode::bad_data, "the damage of ", describe(name), " is for another asset",
                name.keyed ? "" : " or place: add the same objects in the same order, or give them keys");
}

}  // namespace

ObjectName Replicator::name_of(ObjectId object) const {
    const std::uint64_t key = core_.key_of(object);
    return {key != 0 ? key : object.packed(), key != 0};
}

ObjectId Replicator::object_of(const ObjectName& name) const {
    return name.keyed ? core_.find(name.value) : ObjectId::unpacked(name.value);
}

std::vector<ObjectName> Replicator::breakables() const {
    std::vector<ObjectName> names;
    for (const auto& part : core_.parts()) {
        for (const ObjectId object : part->breakables()) names.push_back(name_of(object));
    }
    return names;
}

std::uint32_t Replicator::fingerprint(ObjectId object, bool of_change) const {
    Hasher hasher;
    hasher.add(object.kind, core_.keys().of(object).place, of_change ? part_of(object).fingerprint(object) : 0);
    return static_cast<std::uint32_t>(hasher.value());
}

std::vector<LumpOffer> Replicator::offers(std::uint64_t since) const {
    std::vector<LumpOffer> all;
    for (const auto& part : core_.parts()) {
        for (const ObjectId object : part->breakables()) {
            for (LumpOffer& offer : lumps.offers(object, since)) {
                offer.entry.name = name_of(object);
                offer.entry.version = ledger.version_of(offer.entry.name);
                all.push_back(offer);
            }
        }
    }
    return all;
}

Status Replicator::finish(Status status) {
    core_.after_damage();
    lumps.finish_jumps();
    return status;
}

LedgerHost::Presence Replicator::presence(const ObjectName& name) const {
    const ObjectId object = object_of(name);
    if (core_.contains(object)) return name_of(object) == name ? Presence::there : Presence::absent;
    return !name.keyed && core_.keys().has_seen(object) ? Presence::gone_for_good : Presence::absent;
}

Status Replicator::apply_change(const Record& change) {
    const ObjectId object = object_of(change.name);
    if (change.fingerprint != fingerprint(object, true)) return for_another(change.name);
    Archive decision(change.contents);
    return part_of(object).apply_record(object, decision);
}

Result<std::function<void()>> Replicator::prepare_state(const Record& state) {
    const ObjectId object = object_of(state.name);
    if (state.fingerprint != fingerprint(object, false)) return for_another(state.name);
    Archive contents(state.contents);
    Result<DamageLoader> load = part_of(object).read_damage(object, contents, state.asset);
    if (load && !contents.require(contents.at_end())) load = fail(ErrorCode::bad_data, "it is damaged");
    if (!load) return within(text("the saved damage of ", describe(state.name)), load.error());
    return std::function([this, object, load = *std::move(load), poses = state.poses] {
        core_.catching_up_ = true;
        load();
        core_.catching_up_ = false;
        for (const LumpPose& pose : poses) lumps.jump(object, pose);
    });
}

Record Replicator::capture(const ObjectName& name, bool lasting) {
    const ObjectId object = object_of(name);
    Archive contents;
    const SharedBytes asset = part_of(object).write_damage(object, contents, lasting);
    Record state{.name = name,
                 .fingerprint = fingerprint(object, false),
                 .contents = contents.written(),
                 .asset = asset,
                 .origin = core_.origin()};
    for (const LumpOffer& offer : lumps.offers(object, 0)) {
        state.poses.push_back(offer.entry.pose);
        state.poses.back().resting = !offer.awake;
    }
    return state;
}

void Replicator::steer(const ObjectName& name, const LumpPose& pose, std::uint64_t step) {
    lumps.follow(object_of(name), pose, step);
}

}  // namespace sunder
