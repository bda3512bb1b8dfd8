// Laying a cable, and keeping it tied to its nodes.
#include "nodes/cable.h"

#include "core/errors.h"
#include "nodes/model.h"

#include <glm/matrix.hpp>

#include <algorithm>

namespace sunder::godot {
namespace {

float length_through(std::span<const Vec3> places) {
    float length = 0;
    for (std::size_t i = 1; i < places.size(); ++i) length += glm::distance(places[i - 1], places[i]);
    return length;
}

}  // namespace

Appearance CableNode::appearance() const {
    Appearance look = Appearance::of(self());
    const Var material = self().call("get_material_override");
    look.materials = {material ? material : own_material("rope")};
    return look;
}

CableProperties CableNode::properties() const {
    return {.mass = mass_,
            .width = width_,
            .damping = damping_,
            .bending = bending_,
            .elasticity = elasticity_,
            .wind = wind_,
            .gusts = 0.5F,
            .end_mass = end_mass_,
            .tear_tension = tear_tension_ > 0 ? tear_tension_ : infinity};
}

TubeDef CableNode::tube() const {
    return {
        .width = width_, .sides = static_cast<std::uint32_t>(std::max(sides_, 0)), .smoothing = 2, .tiling = tiling_};
}

/// The rest can change while it hangs.
void CableNode::add_recipe(Hasher& recipe) const {
    recipe.add(end_node_.call("hash").as<std::uint64_t>(), ties_.call("hash").as<std::uint64_t>());
    recipe.add(end_offset_, end_position_, end_free_, length_, slack_, segments_, mass_, pulls_);
}

void CableNode::on_property_set() {
    retuned_ = true;
    touch();
}

Result<std::vector<CableNode::RoutePoint>> CableNode::stops() const {
    std::vector<RoutePoint> all{{self()}};
    for (const Var& path : ties_.items()) {
        const Result<Var> tie = node_at(self(), path, "one of `ties`");
        SUNDER_TRY(tie);
        if (*tie) all.push_back({*tie});
    }
    const Result<Var> end = node_at(self(), end_node_, "`end_node`");
    SUNDER_TRY(end);
    all.push_back(*end ? RoutePoint{*end, end_offset_} : RoutePoint{self(), end_position_});
    return all;
}

CableDef CableNode::laid_through(std::span<const RoutePoint> stops) const {
    std::vector<Vec3> places;
    for (const auto& [node, offset] : stops) places.push_back(global_point(node, offset));
    const float span = length_through(places);
    const bool loaded = !end_free_ && ancestor(stops.back().node, "RigidBody3D");
    CableDef def{.start = {.frame = {places.front()}},
                 .end = Attachment{.frame = {places.back()}},
                 .end_free = end_free_,
                 .route = {places.begin() + 1, places.end() - 1},
                 .length = length_ > 0 ? length_ : span * (1 + (loaded ? 0 : slack_)),
                 .segments = static_cast<std::uint32_t>(std::max(segments_, 0)),
                 .properties = properties(),
                 .pulls = pulls_};
    for (std::size_t i = 1; i + 1 < places.size() && span > 0; ++i) {
        const float share = length_through({places.data(), i + 1}) / span;
        def.ties.push_back({static_cast<std::uint32_t>(std::lround(share * def.segments)), {.frame = {places[i]}}});
    }
    return def;
}

Result<ObjectId> CableNode::create(Simulation& simulation, std::uint64_t key) {
    const Result<std::vector<RoutePoint>> found = stops();
    SUNDER_TRY(found);
    SUNDER_TRY(validate(tube()));
    CableDef def = laid_through(*found);
    def.key = key;
    pins_.clear();
    const auto fasten = [&](const RoutePoint& stop, std::uint32_t point) {
        const Pin& pin = pins_.emplace_back(Pin{NodeAttachment(simulation, stop.node, stop.offset), point});
        depend_on(pin.target.attachment().object);
        return pin.target.attachment();
    };
    def.start = fasten(found->front(), 0);
    for (std::size_t i = 0; i < def.ties.size(); ++i) def.ties[i].to = fasten((*found)[i + 1], def.ties[i].point);
    if (!end_free_) def.end = fasten(found->back(), def.segments);
    const Result<CableId> added = simulation.world().add(def);
    SUNDER_TRY(added);
    (void)simulation.world().feeds().set_look(*added, {.tube = tube()});
    retuned_ = false;
    return ObjectId(*added);
}

/// A cut shares the points out anew, so only the two ends can be told after one.
std::optional<std::pair<CableStrand, std::uint32_t>> CableNode::find_point(const World& world,
                                                                           std::uint32_t point) const {
    const Cables& cables = world.cables();
    const std::uint32_t strands = cables.strand_count(own_id());
    if (point == 0 || strands == 1) return {{own_id(), point}};
    if (std::cmp_not_equal(point, segments_)) return {};
    CableStrand last(own_id());
    for (std::uint32_t i = 1; i < strands; ++i) {
        if (cables.distances({own_id(), i}).back() > cables.distances(last).back()) last.index = i;
    }
    return {{last, static_cast<std::uint32_t>(cables.points(last).size() - 1)}};
}

void CableNode::before_step(World& world) {
    Cables& cables = world.cables();
    for (auto& [target, point] : pins_) {
        const NodeAttachment::Change change = target.refresh();
        const auto found = change != NodeAttachment::Change::none ? find_point(world, point) : std::nullopt;
        if (!found) continue;
        const auto [strand, index] = *found;
        check(change == NodeAttachment::Change::moved ? cables.attach(strand, index, target.attachment())
                                                      : cables.release(strand, index));
    }
    if (!std::exchange(retuned_, false) || !check(world.feeds().set_look(id(), {.tube = tube()}))) return;
    for (std::uint32_t i = 0; i < cables.strand_count(own_id()); ++i) {
        CableProperties wanted = properties();
        wanted.mass = cables.properties({own_id(), i})->mass;
        if (!check(cables.set_properties({own_id(), i}, wanted))) return;
    }
}

const char* CableNode::hear(World& /*world*/, const Event& event) {
    if (event.type == EventType::detached) {
        std::erase_if(pins_,
                      [&](const Pin& pin) { return event.other && pin.target.attachment().object == event.other; });
        return "detached";
    }
    return event.type == EventType::broke ? "broke" : nullptr;
}

void CableNode::add_preview_recipe(Hasher& recipe) const {
    recipe.add(global_transform(self()), width_, sides_, tiling_, bending_, elasticity_);
    const Result<std::vector<RoutePoint>> found = stops();
    for (const auto& [node, offset] : found ? *found : std::vector<RoutePoint>())
        recipe.add(global_point(node, offset));
}

/// A cable begins in the curve that it hangs in, so a world that never steps shows its sag.
Result<Mesh> CableNode::preview() {
    const Result<std::vector<RoutePoint>> found = stops();
    SUNDER_TRY(found);
    World world = *World::create({.physics = {.max_bodies = 16, .max_contacts = 16}});
    const Result<CableId> cable = world.add(laid_through(*found));
    SUNDER_TRY(cable);
    const std::span<const Vec3> laid = world.cables().points(*cable);
    Result<CableTube> made = CableTube::create(tube(), static_cast<std::uint32_t>(laid.size()));
    Result<Mesh> mesh = made ? made->mesh(laid) : made.error();
    SUNDER_TRY(check_scale(placement().scale));
    if (mesh) transform(*mesh, glm::inverse(global_transform(self())));
    return mesh;
}

void CableNode::list_problems(std::vector<std::string>& problems) const {
    const Result<std::vector<RoutePoint>> found = stops();
    if (!found) return;
    std::vector<Vec3> places;
    for (const auto& [node, offset] : *found) places.push_back(global_point(node, offset));
    if (length_ > 0 && !end_free_ && length_ < 0.99F * length_through(places)) {
        problems.push_back(text("It must reach ", length_through(places),
                                " m, and will be stretched. Raise `length`, or "
                                "set it to 0."));
    }
    if (std::ssize(places) - 2 > segments_ / 2)
        problems.emplace_back("It has too few segments for its ties. Raise `segments`.");
}

}  // namespace sunder::godot
