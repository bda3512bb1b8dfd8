// Records out of an authority, and into a replica.
#include "core/errors.h"
#include "world/replication/packets.h"
#include "world/replication/replicator.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr Format damage_state_format{"damage state", {'S', 'D', 'M', 'G'}, 2};
constexpr std::size_t most_waiting_records = 1 << 20;

struct DamageState {
    std::uint64_t step = 0;
    std::uint64_t count = 0;
    std::uint64_t seeds_drawn = 0;
    std::vector<Record> records;
    std::vector<LumpPose> poses;
};

/// Records mostly come in runs for one object, which is then named once.
void transfer(Archive& archive, DamageState& state) {
    archive(state.step);
    archive.compact(state.count);
    archive.compact(state.seeds_drawn);
    const std::size_t count = archive.count(state.records.size(), 2);
    Record run;
    for (std::size_t i = 0; i < count && archive.ok(); ++i) {
        Record& record = archive.reading() ? state.records.emplace_back() : state.records[i];
        const bool new_run = record.object != run.object || record.fingerprint != run.fingerprint;
        std::uint64_t head = (record.number - run.number) << 1 | (new_run ? 1 : 0);
        archive.compact(head);
        if ((head & 1) != 0) {
            archive(record.object, record.fingerprint);
            run = {run.number, record.object, record.fingerprint};
        }
        archive(record.decision);
        record = {run.number + (head >> 1), run.object, run.fingerprint, std::move(record.decision)};
        archive.require(record.number >= run.number && record.number < state.count);
        run.number = record.number + 1;
    }
    archive(state.poses);
}

Status check_asset(const WorldCore& core, const Record& record) {
    if (!core.contains(record.object)) return {};
    const std::uint64_t fingerprint = core.find_part(record.object.kind)->fingerprint(record.object);
    if (short_fingerprint(fingerprint) == record.fingerprint) return {};
    return fail(ErrorCode::bad_data, "record ", record.number,
                " is for another asset: every world must add the same objects in the same order");
}

/// Applies the record whose turn it is.
Status apply(WorldCore& core, Record record) {
    RecordLog& log = core.replicator().records;
    if (core.contains(record.object)) {
        SUNDER_TRY(check_asset(core, record));
        Archive decision(record.decision);
        SUNDER_TRY(core.find_part(record.object.kind)->apply_record(record.object, decision));
    } else if (record.object && !log.was_removed(record.object)) {
        return fail(ErrorCode::not_found, "record ", record.number,
                    " is for an object that this world does not have: add it, then apply the record again");
    }
    log.append(std::move(record));
    return {};
}

/// Applies the waiting records whose turn has come. One that fails is dropped.
Status apply_due(WorldCore& core) {
    RecordLog& log = core.replicator().records;
    const std::uint64_t before = log.count;
    Status status;
    auto next = log.waiting.begin();
    for (; status && next != log.waiting.end() && next->number <= log.count; ++next) {
        if (next->number == log.count) status = apply(core, std::move(*next));
    }
    log.waiting.erase(log.waiting.begin(), next);
    if (log.count == before) return status;
    core.after_damage();
    core.replicator().lumps.take_due_offers();
    return status;
}

template <class Message>
Status receive(const WorldCore& core, PacketType type, std::span<const std::byte> packet, Message& message) {
    if (core.decides()) return invalid("an authority takes no records or poses: set WorldDef::role to replica");
    Result<Archive> archive = open_packet(type, packet);
    SUNDER_TRY(archive);
    (*archive)(message);
    if (archive->require(archive->at_end())) return {};
    return fail(ErrorCode::bad_data, "the packet is damaged: its contents do not fit its type");
}

}  // namespace

Replication& World::replication() {
    return core_->replicator().calls;
}

const Replication& World::replication() const {
    return core_->replicator().calls;
}

std::uint64_t Replication::record_count() const {
    return core_.replicator().records.count;
}

std::size_t Replication::waiting_count() const {
    return core_.replicator().records.waiting.size();
}

std::vector<Packet> Replication::records(std::uint64_t first) const {
    const RecordLog& log = core_.replicator().records;
    std::vector<Packet> packets;
    auto kept = std::ranges::lower_bound(log.kept, first, {}, &Record::number);
    for (std::uint64_t number = first; number < log.count; ++number) {
        Record record = kept != log.kept.end() && kept->number == number ? *kept++ : Record{number};
        Archive archive;
        archive(record);
        packets.push_back(seal_packet(PacketType::record, archive));
    }
    return packets;
}

Status Replication::apply_record(std::span<const std::byte> record) {
    Record read;
    SUNDER_TRY(receive(core_, PacketType::record, record, read));
    SUNDER_TRY(check_asset(core_, read));

    std::vector<Record>& waiting = core_.replicator().records.waiting;
    const auto place = std::ranges::lower_bound(waiting, read.number, {}, &Record::number);
    if (read.number < record_count() || (place != waiting.end() && place->number == read.number)) return {};
    if (read.number > record_count() && waiting.size() >= most_waiting_records) {
        return fail(ErrorCode::limit_exceeded, "too many records are waiting: send number ", record_count(), " again");
    }
    waiting.insert(place, std::move(read));
    return apply_due(core_);
}

std::vector<Packet> Replication::poses(std::uint64_t since) const {
    constexpr std::size_t lumps_in_a_packet = 21;  // At their longest, these fit in 1,200 bytes.
    const std::vector<LumpPose> all = core_.replicator().lumps.poses(since);
    std::vector<Packet> packets;
    for (std::span rest(all); !rest.empty();) {
        const std::span some = rest.first(std::min(lumps_in_a_packet, rest.size()));
        rest = rest.subspan(some.size());
        PoseOffer offer{core_.step_count(), record_count(), {some.begin(), some.end()}};
        Archive archive;
        archive(offer);
        packets.push_back(seal_packet(PacketType::poses, archive));
    }
    return packets;
}

Status Replication::apply_poses(std::span<const std::byte> packet) {
    PoseOffer offer;
    SUNDER_TRY(receive(core_, PacketType::poses, packet, offer));
    core_.replicator().lumps.offer(std::move(offer));
    return {};
}

Packet Replication::damage_state() const {
    const Replicator& books = core_.replicator();
    DamageState state{core_.step_count(), books.records.count, core_.seeds_drawn_, books.records.kept,
                      books.lumps.poses(0)};
    Archive archive;
    transfer(archive, state);
    return archive.seal(damage_state_format);
}

Status Replication::catch_up(std::span<const std::byte> damage_state) {
    Result<Archive> archive = Archive::open(damage_state_format, damage_state);
    SUNDER_TRY(archive);
    DamageState state;
    transfer(*archive, state);
    if (!archive->require(archive->at_end())) return fail(ErrorCode::bad_data, "the damage state is damaged");
    if (core_.decides() && record_count() != 0) {
        return invalid("this authority has damage of its own: load a damage state into a new world");
    }
    for (Record& record : state.records) {
        if (archive->version() != 1 || record.object.kind != ObjectKind::destructible) continue;
        record.decision.resize(record.decision.size() + 2);
    }
    for (const Record& record : state.records) SUNDER_TRY(check_asset(core_, record));
    if (state.count < record_count()) return {};

    const std::vector<std::byte> before = core_.snapshot({.lasting = false});
    const NetworkRole role = std::exchange(core_.def_.role, NetworkRole::replica);
    core_.catching_up_ = true;
    Status status;
    for (Record& record : state.records) {
        if (status && record.number >= record_count()) status = apply(core_, std::move(record));
    }
    core_.after_damage();
    core_.catching_up_ = false;
    core_.def_.role = role;
    if (!status) {
        SUNDER_TRY(core_.restore(before));
        return status;
    }
    Replicator& books = core_.replicator();
    books.records.count = state.count;
    core_.seeds_drawn_ = state.seeds_drawn;
    books.lumps.jump_to({state.step, state.count, std::move(state.poses)});
    books.lumps.take_due_offers();
    return apply_due(core_);
}

}  // namespace sunder
