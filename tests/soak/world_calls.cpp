// Calls on the world as a whole: time, damage, queries, snapshots and records.
#include "soak.h"
#include "sunder/world/debris.h"
#include "sunder/world/destructibles.h"
#include "sunder/world/replication.h"

#include <algorithm>

namespace sunder::test {
namespace {

Outcome pass_time(Soak& soak, ObjectId /*unused*/) {
    const std::uint64_t before = soak.world.step_count();
    Outcome outcome = soak.dice.one_in(4) ? Outcome(soak.world.advance(soak.dice.number(0, 0.05F))) : soak.world.step();
    if (outcome.error) return outcome;
    soak.read_events();
    soak.fault = check_poses(soak.world, soak.books);
    if (soak.fault.empty() && soak.world.step_count() > before) soak.fault = check_masses(soak.world, soak.books);
    return outcome;
}

Outcome remove(Soak& soak, ObjectId object) {
    return soak.remove(object);
}

Outcome shoot(Soak& soak, ObjectId shooter) {
    Dice& dice = soak.dice;
    return soak.world.shoot({.from = dice.place(),
                             .direction = dice.vector(1),
                             .speed = dice.number(10, 900),
                             .mass = dice.number(0.004F, 1),
                             .range = dice.number(1, 100),
                             .shooter = shooter});
}

Outcome explode(Soak& soak, ObjectId /*unused*/) {
    Dice& dice = soak.dice;
    return soak.world.explode({dice.place(), dice.number(0.1F, 1.5F), dice.number(0, 20), dice.number(0, 2)});
}

Outcome strike(Soak& soak, ObjectId source) {
    Dice& dice = soak.dice;
    return soak.world.destructibles().strike({random_shape(dice), dice.number(0, 2e4F), dice.vector(300), source});
}

Outcome remove_pieces(Soak& soak, ObjectId /*unused*/) {
    const Vec3 corner = soak.dice.place();
    return soak.world.remove_pieces({corner, corner + soak.dice.number(0, 1)});
}

Outcome query(Soak& soak, ObjectId /*unused*/) {
    const Physics& physics = soak.world.physics();
    Dice& dice = soak.dice;
    std::vector<Hit> hits;
    std::vector<Line> lines;
    const Vec3 point = dice.place();
    switch (dice.below(6)) {
        case 0:
            return physics.cast_ray({point, dice.vector(1), dice.number(0, 10)}, {}, hits);
        case 1:
            return physics.sweep({random_shape(dice), dice.vector(3)}, {}, hits);
        case 2:
            return physics.overlap(random_shape(dice), {}, hits);
        case 3:
            (void)physics.closest_point(point, dice.number(0, 2));
            return Status();
        case 4:
            soak.world.overlay_lines(dice.up_to(Overlay::stress), lines);
            return Status();
        default:
            return soak.world.pinned(soak.attachment());
    }
}

Outcome change_settings(Soak& soak, ObjectId /*unused*/) {
    Dice& dice = soak.dice;
    if (dice.one_in(2)) return soak.world.physics().set_gravity(Vec3(0, -9.81F, 0) + dice.vector(3));
    return soak.world.debris().set_budget(
        {dice.below(60), dice.below(80), dice.below(60), dice.number(0, 0.2F), dice.place()});
}

Outcome save(Soak& soak, ObjectId /*unused*/) {
    soak.saved_world = soak.world.snapshot();
    soak.saved_books = soak.books;
    Status restored = soak.twin.restore(soak.saved_world);
    if (!restored) {
        soak.fault = "another world refused the snapshot: " + restored.error().message;
        return restored;
    }
    if (soak.twin.hash() != soak.world.hash()) soak.fault = "the restored world has another hash";
    Status stepped = soak.world.step();
    soak.read_events();
    if (!soak.twin.step() || soak.twin.hash() != soak.world.hash())
        soak.fault = "the restored world went on to other bits";
    return stepped;
}

Outcome restore(Soak& soak, ObjectId /*unused*/) {
    if (soak.dice.one_in(4)) return soak.world.restore(std::span(soak.saved_world).first(soak.saved_world.size() / 2));
    Status restored = soak.world.restore(soak.saved_world);
    if (restored) soak.books = soak.saved_books;
    if (!restored) soak.fault = "the world refused its own snapshot: " + restored.error().message;
    return restored;
}

/// The replica's plain bodies have other ids and it is never taken back in time, so it may well refuse.
Outcome replicate(Soak& soak, ObjectId /*unused*/) {
    const Replication& from = soak.world.replication();
    Replication& to = soak.replica.replication();
    if (soak.dice.one_in(4)) (void)to.catch_up(from.damage_state());
    const std::vector<Packet> records = from.records(to.record_count());
    for (auto record = records.rbegin(); record != records.rend(); ++record) (void)to.apply_record(*record);
    for (const Packet& poses : from.poses()) (void)to.apply_poses(poses);
    Status stepped = soak.replica.step();
    soak.fault = check_poses(soak.replica, {});
    return stepped;
}

}  // namespace

std::vector<Call> world_calls() {
    using enum ObjectKind;
    return {
        {"pass time", none, 40, pass_time},
        {"remove", none, 15, remove},
        {"shoot", none, 15, shoot},
        {"explode", none, 3, explode},
        {"strike", none, 4, strike},
        {"remove pieces", none, 3, remove_pieces},
        {"query", none, 8, query},
        {"change settings", none, 2, change_settings},
        {"save", none, 2, save},
        {"restore", none, 1, restore},
        {"replicate", none, 3, replicate},
    };
}

}  // namespace sunder::test
