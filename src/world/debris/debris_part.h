// Keeps the debris budget. A part hands its loose bodies to track(), and is asked to discard() those that have faded.
#pragma once

#include "sunder/world/debris.h"
#include "world/part.h"

#include <vector>

namespace sunder {

class DebrisPart final : public WorldPart {
public:
    explicit DebrisPart(WorldCore& core) : WorldPart(core, ObjectKind::debris) {}
    static DebrisPart& of(const WorldCore& core) { return core.part<DebrisPart>(ObjectKind::debris); }

    Debris& calls() { return calls_; }

    /// For a dynamic body that is new or has a new size, in metres. A replica leaves those that are not cosmetic alone.
    void track(BodyId body, float size, bool cosmetic);
    /// To be called before a tracked body is removed. Does nothing for any other.
    void forget(BodyId body);
    /// Starts a tracked body fading, whatever the budget.
    void fade(BodyId body);
    /// Makes frozen debris dynamic again.
    void thaw(BodyId body);
    void thaw(const Aabb& box);
    bool is_frozen(BodyId body) const;
    bool is_fading(BodyId body) const;
    std::span<const BodyId> fading() const { return fading_; }
    /// How many times over the crowd of the budget is awake.
    float crowding() const;

    bool contains(ObjectId /*object*/) const override { return false; }
    void remove(ObjectId /*object*/) override {}
    void after_step(float seconds) override;
    void on_blast(const BlastDef& /*blast*/) override {}
    void hash(Hasher& hasher) const override;
    void transfer(Archive& archive) override;
    void shift_origin(const Vec3& offset) override {
        if (budget_.focus) *budget_.focus -= offset;
    }

private:
    friend class Debris;

    enum class Stage : std::uint8_t { loose, frozen, fading };

    struct Entry {
        BodyId body;  ///< Null in a vacant entry.
        float size = 0;
        float faded = 0;               ///< From zero to one.
        std::uint32_t calm_steps = 0;  ///< In a row.
        BodyId base;                   ///< What it froze on.
        Stage stage = Stage::loose;
        bool cosmetic = false;
    };

    const Entry* find(BodyId body) const;
    Entry* find(BodyId body);
    void list_awake();
    void thaw_upward(std::vector<BodyId> bodies);
    BodyId base_of(const Entry& entry) const;
    bool may_freeze(const Entry& entry, float calm_for) const;
    void still_the_calm();
    void put_the_trembling_to_sleep();
    void keep_awake_limit();
    void keep_total_limit();
    void fade_on(float seconds);
    std::vector<BodyId> least_important_first(std::span<const BodyId> bodies) const;
    float speed_of(const Entry& entry) const;
    void freeze(Entry& entry);
    void start_fading(Entry& entry);

    Debris calls_{*this};
    DebrisBudget budget_;
    std::vector<Entry> entries_;  ///< By the index of the body.
    std::vector<BodyId> fading_;
    DebrisCounts counts_;
    // Scratch.
    std::vector<BodyId> awake_;
    std::vector<BodyId> all_awake_;
    std::vector<std::uint32_t> stirring_islands_;
};

}  // namespace sunder
