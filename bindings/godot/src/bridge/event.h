// What a signal of the add-on carries.
#pragma once

#include "engine/classes.h"
#include "sunder/world/events.h"

namespace sunder::godot {

class EventObject final : public Instance {
public:
    static constexpr const char* class_name = "SunderEvent";
    static void declare();

    /// `node` and `other` are those of the event's two objects.
    static Var make(const Event& event, ObjectNumber node, ObjectNumber other);

private:
    Object<"Node3D"> node() const { return Var::find(node_); }
    Object<"Node3D"> other() const { return Var::find(other_); }
    void set_node(const Object<"Node3D">& node) { node_ = node.number(); }
    void set_other(const Object<"Node3D">& other) { other_ = other.number(); }

    ObjectNumber node_ = 0;
    ObjectNumber other_ = 0;
    int piece_ = -1;
    std::string material_;
    Vec3 position_{0};
    Vec3 normal_{0};
    Vec3 velocity_{0};
    float speed_ = 0;
    float impulse_ = 0;
    float size_ = 0;
    float mass_ = 0;
    std::uint32_t count_ = 0;
    Aabb bounds_;
};

}  // namespace sunder::godot
