// What scripts and the inspector see of a cable.
#include "core/errors.h"
#include "nodes/cable.h"
#include "nodes/nodes.h"
#include "sunder/asset/wreck.h"

#include <algorithm>

namespace sunder::godot {

void CableNode::reel(float length, float speed) {
    if (World* world = live("reel")) check(world->cables().reel(own_id(), length, speed));
}

void CableNode::cut(float fraction) {
    if (World* world = live("cut")) check(world->cables().cut(own_id(), fraction));
}

bool CableNode::slice(const Vec3& position, const Vec3& normal, float speed) {
    World* world = live("slice");
    if (world == nullptr) return false;
    const Result<std::uint32_t> cuts = world->cables().slice(own_id(), {position, normal}, speed);
    return check(cuts) && *cuts > 0;
}

bool CableNode::cut_near(const Vec3& position, float reach) {
    World* world = live("cut_near");
    for (std::uint32_t i = 0; world != nullptr && i < world->cables().strand_count(own_id()); ++i) {
        const CableStrand strand(own_id(), i);
        const Result<float> fraction = world->cables().fraction_near(strand, position);
        if (!check(fraction)) return false;
        const std::span<const Vec3> laid = world->cables().points(strand);
        for (std::size_t k = 1; k < laid.size(); ++k) {
            const Vec3 along = laid[k] - laid[k - 1];
            const float share = glm::dot(position - laid[k - 1], along) / std::max(length_squared(along), 1e-12F);
            if (glm::distance(position, laid[k - 1] + std::clamp(share, 0.0F, 1.0F) * along) > reach) continue;
            return check(world->cables().cut(strand, std::clamp(*fraction, 0.02F, 0.98F)));
        }
    }
    return false;
}

void CableNode::let_go_of(std::uint32_t point, std::string_view action) {
    World* world = live(action);
    if (world == nullptr) return;
    std::erase_if(pins_, [&](const Pin& pin) { return pin.point == point; });
    const auto [strand, index] = *find_point(*world, point);
    check(world->cables().release(strand, index));
}

void CableNode::attach_end(const Object<"Node3D">& node, const Vec3& offset) {
    World* world = live("attach_end");
    if (world == nullptr) return;
    if (!node_in_tree(node.number()))
        return void(check(invalid("attach_end() needs a node that is in the scene tree")));
    const Pin pin{NodeAttachment(*simulation(), node, offset), static_cast<std::uint32_t>(segments_)};
    const auto [strand, index] = *find_point(*world, pin.point);
    if (!check(world->cables().attach(strand, index, pin.target.attachment()))) return;
    std::erase_if(pins_, [&](const Pin& other) { return other.point == pin.point; });
    pins_.push_back(pin);
}

float CableNode::tension() {
    const World* world = live();
    return world != nullptr ? *world->cables().tension(own_id()) : 0;
}

float CableNode::current_length() {
    const World* world = live();
    return world != nullptr ? *world->cables().length(own_id()) : 0;
}

int CableNode::strand_count() {
    const World* world = live();
    return world != nullptr ? static_cast<int>(world->cables().strand_count(own_id())) : 0;
}

Typed<GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY> CableNode::points(int strand) {
    const World* world = live();
    if (world == nullptr) return {};
    return Var::packed(GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY,
                       std::as_bytes(world->cables().points({own_id(), static_cast<std::uint32_t>(strand)})));
}

void CableNode::declare() {
    using Self = CableNode;
    Class c =
        Class::declare<Self>("GeometryInstance3D", "A rope or wire that hangs, collides and bears real loads.",
                             "It starts at this node. Its start, its end and its ties each hold on to the nearest "
                             "body, [SunderDestructible] "
                             "or [SunderPane] that their node is or is under, and otherwise go where that node goes. "
                             "[member GeometryInstance3D.material_override] replaces its rope material.");
    constexpr Hint metres{.text = "suffix:m"};
    c.property<&Self::end_node_>("end_node", {}, "What its end is tied to: a body, or any marker.");
    c.property<&Self::end_offset_>("end_offset", metres, "Where on [member end_node], in that node's space.");
    c.property<&Self::end_position_>("end_position", metres,
                                     "With no [member end_node]: the end, in this node's space.");
    c.property<&Self::end_free_>("end_free", {}, "The end is laid there, but is not held.");
    c.property<&Self::ties_>("ties", {}, "Nodes that it is tied to on its way, in order: the planks of a bridge.");
    c.property<&Self::length_>("length", range("0,100,0.01,or_greater,suffix:m"),
                               "At the start. Zero just reaches, with [member slack]. See [method reel].");
    c.property<&Self::slack_>(
        "slack", range("0,1,0.005,or_greater"),
        "The share by which it is longer than it must be. One that ends on a [RigidBody3D] has none.");
    c.property<&Self::width_>("width", range("0.002,0.5,0.001,or_greater,suffix:m"), "Across it.");
    c.property<&Self::segments_>("segments", range("2,256,1,or_greater"), "More bend more finely, and cost more.");
    c.group("Physics");
    c.property<&Self::mass_>("mass", range("0.01,100,0.01,or_greater,exp,suffix:kg"), "Of the whole cable.");
    c.property<&Self::end_mass_>("end_mass", range("0,100,0.01,or_greater,suffix:kg"), "A weight on a free end.");
    c.property<&Self::damping_>("damping", range("0,10,0.01,or_greater,suffix:1/s"), "How soon its swing dies away.");
    c.property<&Self::bending_>("bending", range("0,10,0.001,or_greater,suffix:N m²"), "A garden hose has about 0.1.");
    c.property<&Self::elasticity_>("elasticity", range("0,0.01,0.00001,or_greater,suffix:1/N"),
                                   "The share of its length by which a newton stretches it.");
    c.property<&Self::tear_tension_>("tear_tension", range("0,100000,1,or_greater,suffix:N"), "Zero never tears.");
    c.property<&Self::wind_>("wind", {.text = "suffix:m/s"}, "It comes in gusts.");
    c.property<&Self::pulls_>("pulls", {}, "If not, it follows bodies and never moves them.");
    c.group("Look");
    c.property<&Self::sides_>("sides", range("3,32,1"), "Of its tube.");
    c.property<&Self::tiling_>("tiling", range("0.01,20,0.01,or_greater"),
                               "Repeats of its material in a metre, along U.");
    declare_common(c);
    declare_damage(c);

    c.method<&Self::reel>("reel", {"length", {"speed", 1.0}},
                          "Winds it in or out at its start, until so many metres are left.");
    c.method<&Self::cut>("cut", {{"fraction", 0.5}}, "Cuts the strand that has the start, at a share of its length.");
    c.method<&Self::slice>(
        "slice", {"position", "normal", {"speed", 1.0}},
        "Cuts it wherever it crosses a plane, and says whether it did. The ends part at [param speed].");
    c.method<&Self::cut_near>(
        "cut_near", {"position", {"reach", 0.2}},
        "Cuts it if it passes within [param reach] of a global position, and says whether it did.");
    c.method<&Self::attach_end>("attach_end", {"node", {"offset", Vec3(0)}},
                                "Ties its end to another node as it hangs.");
    c.method<&Self::release_start>("release_start", {}, "Lets go of its start.");
    c.method<&Self::release_end>("release_end", {}, "Lets go of its end.");
    c.method<&Self::tension>("get_tension", {}, "The greatest in the strand that has the start, in newtons.");
    c.method<&Self::current_length>("get_current_length", {}, "Of the strand that has the start, as it is reeled now.");
    c.method<&Self::strand_count>("get_strand_count", {}, "One, and one more for each cut or tear.");
    c.method<&Self::points>("get_points", {{"strand", 0}}, "Where it is, from start to end, in global space.");
    c.signal("broke", "It was cut, or has torn.");
    c.signal("detached", "What it was tied to is gone.");
}

void declare_cable() {
    CableNode::declare();
}

}  // namespace sunder::godot
