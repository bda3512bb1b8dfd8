// Boxes that hold a destructible to the ground.
#pragma once

#include "engine/classes.h"

namespace sunder::godot {

class Anchor : public Instance {
public:
    static constexpr const char* class_name = "SunderAnchor";
    /// With SunderFoundation.
    static void declare();
    /// Null unless the node is of one of the two classes.
    static const Anchor* of(const Var& node);

    virtual bool breaks() const { return false; }
    /// In the space of its parent, once that is scaled.
    Aabb box(const Vec3& scale) const;

    void notify(int what) override;
    void on_property_set() override;

private:
    Strings warnings() const;

    Vec3 size_{1};
};

}  // namespace sunder::godot
