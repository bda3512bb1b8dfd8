#include "soak.h"

#include "sunder/world/debris.h"

#include <algorithm>

#include <gtest/gtest.h>

namespace sunder::test {
namespace {

World small_world(NetworkRole role) {
    World world = *World::create({.physics = {.max_bodies = 2048, .max_contacts = 4096}, .max_steps = 2, .role = role});
    introduce_assets(world);
    (void)world.add(BodyDef{.setup = *make_setup(Box{{50, 1, 50}}), .pose = {{0, -0.5F, 0}}, .motion = Motion::fixed});
    return world;
}

}  // namespace

Soak::Soak()
    : world(small_world(NetworkRole::authority)),
      twin(small_world(NetworkRole::authority)),
      replica(small_world(NetworkRole::replica)) {
    clear();
}

ObjectId Soak::pick(ObjectKind kind) {
    std::vector<ObjectId> choices = dice.one_in(12) ? books.removed : books.objects;
    if (kind != ObjectKind::none) std::erase_if(choices, [&](ObjectId object) { return object.kind != kind; });
    if (!choices.empty()) return dice.pick(choices);
    ObjectId invented;
    invented.kind = kind == ObjectKind::none ? dice.up_to(ObjectKind::debris) : kind;
    invented.index = dice.below(8);
    invented.generation = dice.one_in(2) ? 0 : 2'000'000'000;
    return invented;
}

Attachment Soak::attachment() {
    if (dice.one_in(3)) return {.frame = dice.pose()};
    return {pick(), dice.one_in(4) ? dice.below(12) : no_index, {dice.vector(0.5F), dice.rotation()}};
}

Status Soak::remove(ObjectId object) {
    Status status = world.remove(object);
    (void)replica.remove(object);
    if (std::erase(books.objects, object) > 0) books.removed.push_back(object);
    books.masses.erase(object);
    if (world.contains(object)) fault = "an object is still there after its removal";
    return status;
}

void Soak::read_events() {
    for (const Event& event : world.events()) {
        // Absurd numbers may well be refused within a step, but no object may lose track of its own bodies or joints.
        EXPECT_FALSE(event.object.kind >= ObjectKind::character && event.message.find("stale") != std::string::npos)
            << event.message;
        const auto mass = books.masses.find(event.object);
        const bool lost = event.type == EventType::removed || event.type == EventType::dust;
        if (lost && mass != books.masses.end()) mass->second -= event.mass;
    }
}

void Soak::clear() {
    while (!books.objects.empty()) (void)remove(books.objects.back());
    for (const JointId joint : books.joints) (void)world.physics().remove(joint);
    (void)world.physics().set_gravity(PhysicsDef().gravity);
    (void)world.debris().set_budget({});
    (void)world.step();
    if (world.physics().body_count() != 1) fault = "bodies are left after every object was removed";
    saved_books = books = {};
    saved_world = world.snapshot();
    (void)replica.restore(saved_world);
    (void)twin.restore(saved_world);
    for (std::uint32_t which = 0; which < feeds.size(); ++which) follow(which);
}

World& Soak::follow(std::uint32_t which) {
    World& source = which == 2 ? replica : world;
    FollowedFeed& feed = feeds[which];
    if (!feed.id) {
        feed.def = {.wrecks = which == 1 ? WreckStyle::merged : WreckStyle::pieces, .colliders = all_channels};
        feed.id = *source.feeds().open(feed.def);
    }
    feed.reader.follow(*source.feeds().read(feed.id));
    if (fault.empty()) fault = feed.reader.fault;
    return source;
}

}  // namespace sunder::test
