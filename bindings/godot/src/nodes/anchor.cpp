#include "nodes/anchor.h"

#include "bridge/member.h"

namespace sunder::godot {
namespace {

class Foundation final : public Anchor {
public:
    static constexpr const char* class_name = "SunderFoundation";
    bool breaks() const override { return true; }
};

}  // namespace

const Anchor* Anchor::of(const Var& node) {
    const Anchor* anchor = instance_as<Anchor>(node);
    return anchor != nullptr ? anchor : instance_as<Foundation>(node);
}

Aabb Anchor::box(const Vec3& scale) const {
    const Mat4 transform = to_matrix(Transform{.scale = scale}) * self().call("get_transform").as<Mat4>();
    Vec3 reach(0);
    for (int axis = 0; axis < 3; ++axis) reach += glm::abs(Vec3(transform[axis]) * size_[axis]) / 2.0F;
    return {Vec3(transform[3]) - reach, Vec3(transform[3]) + reach};
}

void Anchor::notify(int what) {
    constexpr int entered_tree = 10;
    constexpr int local_transform_changed = 44;
    if (what == entered_tree) self().call("set_notify_local_transform", true);
    if (what == entered_tree || what == local_transform_changed) on_property_set();
}

void Anchor::on_property_set() {
    if (Member* parent = Member::of(self().call("get_parent"))) parent->touch();
    self().call("update_gizmos");
    self().call("update_configuration_warnings");
}

Strings Anchor::warnings() const {
    Strings all;
    if (!self().call("get_parent").is("SunderDestructible")) {
        all.call("append", "It holds nothing here. Make it a child of a SunderDestructible.");
    }
    const Mat3 turn = to_matrix(to_transform(self().call("get_transform").as<Mat4>()).rotation);
    const auto is_slanted = [](const Vec3& axis) { return glm::dot(glm::abs(axis), Vec3(1)) > 1.001F; };
    if (is_slanted(turn[0]) || is_slanted(turn[1])) {
        all.call("append", "It is turned against its parent, so the upright box round it counts. Reset its rotation.");
    }
    return all;
}

void Anchor::declare() {
    const auto fill = [](Class c) {
        c.property<&Anchor::size_>("size", {.text = "suffix:m"}, "Of the box, which is centred on the node.");
        c.implement<&Anchor::warnings>("_get_configuration_warnings");
    };
    fill(Class::declare<Anchor>("Node3D", "A box in which the pieces of its parent [SunderDestructible] never yield."));
    fill(Class::declare<Foundation>("Node3D", "A box in which its parent [SunderDestructible] is bonded to the ground.",
                                    "Pieces that reach into it hold the rest up, and can be broken off."));
}

}  // namespace sunder::godot
