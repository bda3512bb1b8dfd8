// What a person does by hand: throwing balls, and dragging bodies about.
#pragma once

#include "scene/kind.h"

namespace sunder {

/// Holds one point of one body, and draws it towards a goal.
class Dragger {
public:
    /// Takes the dynamic body that is nearest to `point`, or nothing if none is within `reach`.
    void hold(const Physics& physics, const Vec3& point, float reach);
    void pull(const Vec3& goal) { goal_ = goal; }
    void let_go() { body_ = {}; }

    Status before_step(World& world);

private:
    BodyId body_;
    Vec3 grip_{0};  ///< In the body's space.
    Vec3 goal_{0};
};

WorldAction read_throw(const JsonField& keys, const SceneNames& terms);
WorldAction read_hold(const JsonField& keys, const SceneNames& terms);
WorldAction read_pull(const JsonField& keys, const SceneNames& terms);
WorldAction read_let_go(const JsonField& keys, const SceneNames& terms);

}  // namespace sunder
