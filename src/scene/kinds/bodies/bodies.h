// The kinds that come straight from the physics.
#pragma once

#include "scene/geometry.h"
#include "scene/kind.h"

namespace sunder {

SceneKind body_kind();
SceneKind volume_kind();
SceneKind joint_kind();

/// The collision and the look of a `shape` or `model`.
struct FittedGeometry {
    BodySetup setup;
    Vec3 scale{1};  ///< What is left for the body to apply.
    Look look;
};
/// With no `fit`, shapes are exact, and `fallback` is for the rest.
Result<FittedGeometry> fit_geometry(SceneContext& context, const GeometryKeys& form, const CommonKeys& common,
                                    std::optional<SetupFit> fit, SetupFit fallback);
std::optional<SetupFit> read_fit(const JsonField& keys);

/// A body or a volume.
class BodyObject final : public SceneObject {
public:
    using SceneObject::SceneObject;

    Status before_step(SceneContext& context) override;

    /// Goes there by velocity, in a straight line, over some steps.
    void travel_to(const Pose& target, std::uint32_t steps);

private:
    Pose target_;
    std::uint32_t steps_left_ = 0;
};

std::vector<SceneCommand<ObjectAction>> body_commands();
WorldAction read_query(const JsonField& keys, const SceneNames& terms);
void read_motion(const JsonField& keys, Motion& motion);

}  // namespace sunder
