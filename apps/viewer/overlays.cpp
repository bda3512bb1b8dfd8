#include "overlays.h"

#include "sunder/physics/joint_lines.h"

#include <algorithm>

namespace sunder::viewer {
namespace {

std::vector<DestructibleId> destructibles_in(const World& world) {
    std::vector<DestructibleId> objects;
    world.destructibles().list(objects);
    return objects;
}

void add_sleep(const Physics& physics, std::vector<Line>& lines) {
    constexpr Vec4 awake(1, 0.35F, 0.02F, 1);
    constexpr Vec4 asleep(0.05F, 0.35F, 1, 0.8F);
    std::vector<BodyId> bodies;
    physics.list_bodies(bodies);
    for (const BodyId body : bodies) {
        const Result<BodyState> state = physics.state(body);
        const Result<Aabb> box = physics.bounds(body);
        if (state && box && state->motion != Motion::fixed) add_box(*box, {}, state->awake ? awake : asleep, lines);
    }
}

void add_anchors(const World& world, std::vector<Line>& lines) {
    std::vector<Transform> places;
    for (const DestructibleId id : destructibles_in(world)) {
        const Wreck& wreck = *world.destructibles().wreck(id);
        if (!world.destructibles().piece_transforms(id, places)) continue;
        for (std::uint32_t piece = 0; piece < places.size(); ++piece) {
            if (wreck.structure().is_anchor(piece))
                add_box(wreck.bounds_of(piece), places[piece], {1, 0.05F, 0.5F, 1}, lines);
        }
    }
}

}  // namespace

void Overlays::add_lines(const World& world, std::vector<Line>& lines) const {
    if (shows(Layer::collision)) world.overlay_lines(Overlay::collision, lines);
    if (shows(Layer::sleep)) add_sleep(world.physics(), lines);
    if (shows(Layer::bonds)) world.overlay_lines(Overlay::bonds, lines);
    if (shows(Layer::anchors)) add_anchors(world, lines);
    if (shows(Layer::joints)) joint_lines(world.physics(), lines);
}

void add_box(const Aabb& box, const Transform& place, const Vec4& color, std::vector<Line>& lines) {
    const auto corner = [&](int bits) {
        return place.apply(glm::mix(box.min, box.max, glm::bvec3(bits & 1, bits & 2, bits & 4)));
    };
    for (int from = 0; from < 8 && !box.empty(); ++from) {
        for (const int axis : {1, 2, 4}) {
            if ((from & axis) == 0) lines.push_back({corner(from), corner(from | axis), color});
        }
    }
}

std::vector<float> piece_usages(const Wreck& wreck) {
    const StressSolver* solver = wreck.structure().stress();
    if (solver == nullptr) return {};
    const BondGraph& graph = wreck.structure().graph();
    std::vector<float> usages(wreck.piece_count());
    for (std::uint32_t bond = 0; bond < graph.bond_count(); ++bond) {
        const float usage = solver->stress(bond).usage;
        for (const std::uint32_t piece : {graph.bond(bond).a, graph.bond(bond).b}) {
            usages[piece] = std::max(usages[piece], usage);
        }
    }
    return usages;
}

float stress_scale(const World& world) {
    float peak = 1e-6F;
    for (const DestructibleId id : destructibles_in(world)) {
        const StressSolver* solver = world.destructibles().wreck(id)->structure().stress();
        if (solver != nullptr) peak = std::max(peak, solver->peak_usage());
    }
    return std::min(peak, 1.0F);
}

}  // namespace sunder::viewer
