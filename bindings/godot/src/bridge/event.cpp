#include "bridge/event.h"

namespace sunder::godot {

Var EventObject::make(const Event& event, ObjectNumber node, ObjectNumber other) {
    Var object = Var::create(class_name);
    auto& made = *static_cast<EventObject*>(instance_of(object));
    made.node_ = node;
    made.other_ = other;
    made.piece_ = static_cast<int>(event.part);
    if (event.material != nullptr) made.material_ = event.material->name;
    made.position_ = event.point;
    made.normal_ = event.normal;
    made.velocity_ = event.velocity;
    made.speed_ = event.speed;
    made.impulse_ = event.impulse;
    made.size_ = event.size;
    made.mass_ = event.mass;
    made.count_ = event.count;
    made.bounds_ = event.bounds;
    return object;
}

void EventObject::declare() {
    using Self = EventObject;
    Class c = Class::declare<Self>("RefCounted", "Something that has happened to one of Sunder's nodes.",
                                   "All is in global space. What does not apply is zero or empty.");
    constexpr Hint plain{.usage = Hint::scripts_only};
    c.property<&Self::node, &Self::set_node>("node", plain, "What it happened to. Null once that is freed.");
    c.property<&Self::other, &Self::set_other>("other", plain, "What struck it, or what it caught or let go, if any.");
    c.property<&Self::piece_>("piece", plain, "The piece, shard, strand or bone of [member node], or -1.");
    c.property<&Self::material_>("material", plain, "What it is made of there, such as [code]\"glass\"[/code].");
    c.property<&Self::position_>("position", plain, "Where it happened.");
    c.property<&Self::normal_>("normal", plain, "Out of [member node].");
    c.property<&Self::velocity_>("velocity", plain, "Of what came loose, in m/s.");
    c.property<&Self::speed_>("speed", plain, "Of the impact, in m/s.");
    c.property<&Self::impulse_>("impulse", plain, "Of the impact, in N s. It suits the loudness of a sound.");
    c.property<&Self::size_>("size", plain, "Of what came loose, in metres across.");
    c.property<&Self::mass_>("mass", plain, "Of all that came loose, in kg.");
    c.property<&Self::count_>("count", plain, "How many pieces or shards came loose.");
    c.property<&Self::bounds_>("bounds", plain, "Round what has changed.");
}

}  // namespace sunder::godot
