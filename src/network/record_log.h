// The records of a world, object by object. Each object's are in an order of their own, so one that is absent, or that
// has missed a record, holds up no other.
#pragma once

#include "network/records.h"

#include <functional>
#include <map>
#include <set>

namespace sunder {

/// What a record log needs of its world. All but presence() are only asked about an object that is there.
class RecordLogHost {
public:
    enum class Presence : std::uint8_t { there, absent, gone_for_good };

    virtual ~RecordLogHost() = default;
    virtual Presence presence(const ObjectName& name) const = 0;
    /// After an error the object is as it was.
    virtual Status apply_change(const Record& change) = 0;
    /// Checks a state, and gives what puts it in place.
    virtual Result<std::function<void()>> prepare_state(const Record& state) = 0;
    /// What a state for the object must have.
    virtual std::uint32_t state_fingerprint(const ObjectName& name) const = 0;
    /// All of a state but its version. It has a copy of its asset if it is to be `lasting`, or if peers lack that.
    virtual Record capture(const ObjectName& name, bool lasting) = 0;
    virtual void steer(const ObjectName& name, const LumpPose& pose, std::uint64_t step) = 0;
};

class RecordLog {
public:
    RecordLog(RecordLogHost& host, bool decides) : host_(host), decides_(decides) {}

    bool decides() const { return decides_; }
    /// All records below this number have been made, or have arrived.
    std::uint64_t count() const { return count_; }
    /// How many have arrived ahead of a missing one.
    std::size_t ahead_count() const { return ahead_.size(); }
    /// Whether it holds any records or poses for an object.
    bool knows(const ObjectName& name) const { return tracks_.contains(name); }
    std::uint64_t version_of(const ObjectName& name) const;

    // Objects come and go: record_log.cpp

    /// Gives it the damage that was waiting for it.
    Status added(const ObjectName& name);
    /// Just before it goes.
    void removing(const ObjectName& name);
    /// Drops what is waiting for an absent object.
    void forget(const ObjectName& name);

    // On an authority

    void note_change(const ObjectName& name, std::uint32_t fingerprint, std::span<const std::byte> contents);
    /// For an object that is now as its records do not say. They are dropped for one that holds its state.
    void note_state(const ObjectName& name);
    /// Its number must be below count().
    Packet packet_of(std::uint64_t number) const;

    // On a replica

    /// One that is refused does not count as having arrived.
    Status receive(Record record);
    void receive(const PoseEntry& entry, std::uint64_t step);

    // Saves: record_log_saves.cpp

    /// Its records and their count. `present` is every object that is there and can break.
    DamageState save(std::span<const ObjectName> present, bool lasting);
    Record save_object(const ObjectName& name, bool lasting);
    /// After an error nothing has changed. With `gradually`, it checks nothing and leaves the work to go_on_loading().
    Status load(DamageState state, std::span<const ObjectName> present, bool gradually);
    /// Loads objects until about so many lumps have been made, and one at the least.
    Status go_on_loading(std::size_t lumps);
    std::size_t loading_count() const { return loading_.size(); }
    /// Gives one object that is there a state that was saved for it.
    Status load_object(Record state);
    /// Takes the objects as they are for these versions, after their damage has been loaded in another way.
    void start_over(std::uint64_t count, const std::map<ObjectName, std::uint64_t>& versions);

    /// For snapshots, once the objects have been read.
    friend void transfer(Archive& archive, RecordLog& record_log);

private:
    struct SeenPose {
        std::uint64_t step = 0;
        std::uint64_t version = 0;
        LumpPose pose;
        bool used = false;
    };

    struct Track {
        std::uint64_t version = 0;  ///< Of the object that is there.
        std::uint64_t base = 0;     ///< The version of its latest state from another world. What is older is stale.
        /// A replica keeps these until it has applied them, and an authority for as long as a replica may need them.
        std::optional<Record> state;
        std::map<std::uint64_t, Record> changes;  ///< By version.
        bool state_due = false;                   ///< The object has yet to be given it.
        std::map<std::uint32_t, SeenPose> poses;  ///< On a replica: the newest for each part.
        std::uint64_t first_step = 0;             ///< Poses from before it are stale.
    };

    bool is_ready(const ObjectName& name) const;
    void drop_records(Track& track, std::uint64_t up_to);
    void keep(Record record);
    void took_state(const ObjectName& name, Track& track);
    Status advance(const ObjectName& name, Track& track);
    void use_poses(const ObjectName& name, Track& track);
    void count_arrivals();
    Record state_of(const ObjectName& name, bool lasting);
    Status check_none_came_back(const DamageState& state, std::span<const ObjectName> present) const;
    void renumber(DamageState& state, std::span<const ObjectName> present);

    RecordLogHost& host_;
    bool decides_;
    std::uint64_t count_ = 0;
    std::set<std::uint64_t> ahead_;
    std::map<ObjectName, Track> tracks_;
    std::map<std::uint64_t, ObjectName> owners_;  ///< Of the records that are kept, by version.
    std::set<ObjectName> loading_;
    /// A key that had damage has been given up, so replicas must be told that the next object with a key is whole.
    bool keys_reused_ = false;
};

}  // namespace sunder
