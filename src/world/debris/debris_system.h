// The one layer for all that has come loose: shards, lumps and chips. It lets them get clear of what they came from,
// and keeps the budget. A system hands its loose bodies to track(), and is asked to discard() those that have faded.
// How they come to rest is the physics' affair: see physics/sleep_manager.h.
#pragma once

#include "sunder/world/debris.h"
#include "world/system.h"

#include <vector>

namespace sunder {

/// Debris on its way out of a hole in `wall`, which it would be wedged in if the two collided.
struct IgnoredPair {
    BodyId debris;
    BodyId wall;
    std::uint64_t last_step = 0;
};

struct Flight {
    BodyId body;
    Vec3 velocity{0};  ///< If nothing but gravity has acted on it.
    std::uint64_t last_step = 0;
};

class DebrisSystem final : public WorldSystem {
public:
    explicit DebrisSystem(WorldCore& core) : WorldSystem(core, ObjectKind::debris) {}
    static DebrisSystem& of(const WorldCore& core) { return core.system<DebrisSystem>(ObjectKind::debris); }

    Debris& calls() { return calls_; }

    /// For a dynamic body that is new or has a new size, in metres. A replica leaves those that are not cosmetic alone.
    void track(BodyId body, float size, bool cosmetic);
    /// To be called before a tracked body is removed. Does nothing for any other.
    void forget(BodyId body);
    /// Starts a tracked body fading, whatever the budget.
    void fade(BodyId body);
    bool is_fading(BodyId body) const;
    std::span<const BodyId> fading() const { return fading_; }

    std::uint32_t crowd() const { return budget_.crowd; }
    /// How many times over the crowd of the budget is awake.
    float crowding() const;
    /// The profile for one of `count` bodies that come loose together. In a crowd, small debris does not heap up.
    CollisionProfile within_budget(const CollisionProfile& wanted, std::size_t count) const;

    /// Rigid pieces lock together where real ones would grind past each other. So for a time, which may be infinite,
    /// new debris does not collide with the body that it came from.
    void ignore_collision(BodyId debris, BodyId wall, float seconds);
    /// For one of many new bodies that burst apart. See physics/flights.h.
    void start_flight(BodyId body);
    /// Version 1 of snapshots has these with the destructibles.
    void transfer_passages(Archive& archive);

    bool contains(ObjectId /*object*/) const override { return false; }
    void remove(ObjectId /*object*/) override {}
    void after_step(float seconds) override;
    void on_blast(const BlastDef& /*blast*/, const BlastCover& /*cover*/) override {}
    void hash(Hasher& hasher) const override;
    void transfer(Archive& archive) override;
    void shift_origin(const Vec3& offset) override {
        if (budget_.focus) *budget_.focus -= offset;
    }

private:
    friend class Debris;

    struct Entry {
        BodyId body;  ///< Null in a vacant entry.
        float size = 0;
        float faded = 0;  ///< From zero to one.
        bool fading = false;
        bool cosmetic = false;
    };

    const Entry* find(BodyId body) const;
    Entry* find(BodyId body);
    void end_passages();
    void read_version_1(Archive& archive, Entry& entry);

    // flights.cpp
    void end_flights(float seconds);
    void transfer_flights(Archive& archive);

    // budget.cpp
    void list_awake();
    std::vector<BodyId> least_important_first(std::span<const BodyId> bodies) const;
    void keep_total_limit();
    void keep_awake_limit();
    void start_fading(Entry& entry);
    void fade_on(float seconds);

    Debris calls_{*this};
    DebrisBudget budget_;
    std::vector<Entry> entries_;  ///< By the index of the body.
    std::vector<BodyId> fading_;
    std::vector<IgnoredPair> passages_;
    std::vector<Flight> flights_;
    std::uint32_t total_ = 0;  ///< Neither counts what is fading.
    std::uint32_t awake_count_ = 0;
    std::vector<BodyId> awake_;  ///< Scratch.
};

}  // namespace sunder
