// A world under a rain of random calls, and the books by which it is judged.
#pragma once

#include "dice.h"
#include "sunder/world/world.h"
#include "support/feed_reader.h"

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace sunder::test {

/// What any call gave back, without its value.
struct Outcome {
    template <class Given>
    Outcome(const Given& given) : error(given ? std::nullopt : std::optional(given.error())) {}
    std::optional<Error> error;
};

/// What is known of the world from outside. It is saved and restored with it.
struct Books {
    std::vector<ObjectId> objects;
    std::vector<ObjectId> removed;
    std::vector<JointId> joints;
    /// The kilograms that each destructible had, less what events have since reported as gone.
    std::map<ObjectId, double> masses;
};

struct FollowedFeed {
    FeedDef def;
    FeedId id;
    FeedReader reader;
};

struct Soak {
    Soak();

    /// Mostly a live object of that kind, and now and then a stale or invented one. Any kind will do for `none`.
    ObjectId pick(ObjectKind kind = ObjectKind::none);
    Attachment attachment();

    template <class Def>
    Outcome add(const Def& def) {
        const auto id = world.add(def);
        if (!id) return id;
        books.objects.emplace_back(*id);
        (void)replica.add(def);
        return id;
    }

    Status remove(ObjectId object);
    /// Enters the events of the last step in the books.
    void read_events();
    /// Leaves only the floor, in every world and feed.
    void clear();
    /// Brings one of `feeds` up to date, and gives its world.
    World& follow(std::uint32_t which);

    Dice dice{0};
    World world;
    World twin;     ///< Restores its snapshots.
    World replica;  ///< Adds and removes what it does, and takes its records.
    Books books;
    std::vector<std::byte> saved_world;
    Books saved_books;
    std::array<FollowedFeed, 3> feeds;  ///< Two of the world, and one of the replica.
    std::string fault;                  ///< The first thing that a call found wrong.
};

struct Call {
    const char* name;
    ObjectKind kind;       ///< Of the object that it is given.
    std::uint32_t weight;  ///< How often it is made, against the others.
    Outcome (*make)(Soak& soak, ObjectId object);
};

std::vector<Call> adding_calls();
std::vector<Call> object_calls();
std::vector<Call> world_calls();
std::vector<Call> feed_calls();

/// Adds one object of each asset and removes it, so that the world can restore any snapshot of a soak.
void introduce_assets(World& world);
Shape random_shape(Dice& dice);
JointKind random_joint(Dice& dice);

/// Each says what is wrong, or nothing. Masses are right only just after a step.
std::string check_poses(const World& world, const Books& books);
std::string check_masses(const World& world, const Books& books);

}  // namespace sunder::test
