// Logs of records, which named objects by their ids and were kept in one order for the whole world.
#include "core/compact.h"
#include "core/errors.h"
#include "world/cables/cable_system.h"
#include "world/destructibles/destructible_system.h"
#include "world/replication/replicator.h"
#include "world/version_1/version_1.h"

namespace sunder::version_1 {

void transfer(Archive& archive, OldRecord& record) {
    archive.compact(record.number);
    archive(record.object, record.fingerprint, record.decision);
}

namespace {

struct OldPose {
    ObjectId object;
    LumpPose pose;
};

void transfer(Archive& archive, OldPose& old) {
    std::uint64_t head = 0;
    archive(old.object);
    archive.compact(head);
    LumpPose& pose = old.pose;
    pose.part = static_cast<std::uint32_t>(head >> 1) - 1;
    pose.resting = (head & 1) != 0;
    Pose place;
    if (pose.resting) {
        archive(place);
    } else {
        Vec3 turn(0);
        archive(place.position);
        transfer_rounded(archive, turn, 1.0F / 2048, 4);
        transfer_rounded(archive, pose.velocity, 1.0F / 32, 2000);
        transfer_rounded(archive, pose.spin, 1.0F / 16, 2000);
        place.rotation = from_rotation_vector(turn);
    }
    pose.position = place.position;
    pose.rotation = place.rotation;
}

/// A run of records for one object named it once.
std::vector<OldRecord> read_runs(Archive& archive, std::uint64_t count) {
    std::vector<OldRecord> records;
    OldRecord run;
    for (std::size_t left = archive.count(0, 2); left > 0 && archive.ok(); --left) {
        std::uint64_t head = 0;
        archive.compact(head);
        if ((head & 1) != 0) archive(run.object, run.fingerprint);
        archive(run.decision);
        archive.require(head >> 1 < count - run.number);
        run.number += head >> 1;
        records.push_back(run);
        ++run.number;
    }
    return records;
}

Status replay(WorldCore& core, OldRecord record) {
    if (!core.contains(record.object)) {
        if (core.keys().has_seen(record.object.packed())) return {};
        return fail(ErrorCode::not_found, "the damage state is for an object that this world does not have: add the ",
                    "same objects in the same order");
    }
    WorldSystem& system = *core.find_system(record.object.kind);
    const std::uint64_t fingerprint = system.fingerprint(record.object);
    if (record.fingerprint != static_cast<std::uint32_t>(fingerprint ^ fingerprint >> 32)) {
        return fail(ErrorCode::bad_data,
                    "the damage state is for another asset: add the same objects in the same order");
    }
    // A break has since gained four lists: of the forms of its lumps, and of footings.
    if (record.object.kind == ObjectKind::destructible) record.decision.resize(record.decision.size() + 4);
    Archive decision(record.decision);
    return system.apply_record(record.object, decision);
}

void start_record_log(WorldCore& core, const Log& log) {
    std::map<ObjectName, std::uint64_t> versions;
    for (const OldRecord& record : log.kept) {
        if (core.contains(record.object)) versions[core.replicator().name_of(record.object)] = record.number + 1;
    }
    core.replicator().record_log.start_over(log.count, versions);
}

}  // namespace

// What a replica had not yet applied is dropped: its authority is of the same old release.
Log read_log(Archive& archive, RemotePoses& lumps) {
    Log log;
    std::vector<OldRecord> waiting;
    std::vector<ObjectId> removed;
    archive(log.count, log.kept, waiting, removed, lumps);
    for (std::size_t offers = archive.count(0); offers > 0 && archive.ok(); --offers) {
        std::uint64_t step_then_records = 0;
        std::vector<OldPose> poses;
        archive.compact(step_then_records);
        archive.compact(step_then_records);
        archive(poses);
    }
    archive.require(log.count < std::uint64_t{1} << 62);
    return log;
}

// It had no keys, so an object keeps the one that this world gave to its id.
void finish_snapshot(WorldCore& core, const Log& log) {
    for (const auto& system : core.systems()) {
        for (const ObjectId object : system->breakables()) {
            if (core.keys().of(object.packed()).object == 0) core.enter_key(object, 0);
        }
    }
    for (const OldRecord& record : log.kept) {
        Archive decision(record.decision);
        core.system<CableSystem>(ObjectKind::cable).remember_cut(record.object, decision);
    }
    start_record_log(core, log);
    // It could be saved between a hit and its bodies.
    core.after_damage();
    core.system<DestructibleSystem>(ObjectKind::destructible).finish_version_1();
}

Status load_damage_state(WorldCore& core, Archive& archive) {
    Log log;
    std::uint64_t step = 0;
    std::uint64_t seeds_drawn = 0;
    std::vector<OldPose> poses;
    archive(step);
    archive.compact(log.count);
    archive.compact(seeds_drawn);
    log.kept = read_runs(archive, log.count);
    archive(poses);
    if (!archive.require(archive.at_end() && log.count < std::uint64_t{1} << 62)) {
        return fail(ErrorCode::bad_data, "the damage state is damaged");
    }
    if (core.replicator().record_log.count() != 0) {
        return invalid("this world has damage of its own: load a damage state of version 1 into a new one");
    }

    const auto replay_all = [&]() -> Status {
        for (const OldRecord& record : log.kept) SUNDER_TRY(replay(core, record));
        return {};
    };
    SUNDER_TRY(core.replay(replay_all));
    for (OldPose& old : poses) {
        old.pose.position += core.origin();
        core.replicator().jump(old.object, old.pose);
    }
    core.seeds_drawn = seeds_drawn;
    core.system<DestructibleSystem>(ObjectKind::destructible).finish_version_1();
    start_record_log(core, log);
    return core.replicator().finish({});
}

}  // namespace sunder::version_1
