// From a setup, a scale and a mass to what Jolt simulates.
#pragma once

#include "physics/shapes.h"

#include <deque>
#include <map>
#include <tuple>
#include <vector>

namespace sunder {

/// What a setup, a scale and a mass come to.
struct BodyForm {
    BodySetup setup;  ///< As it was given.
    Vec3 scale{1};
    MassDef mass_def;

    BodySetup scaled;
    BodyMass mass;
    JPH::RefConst<JPH::Shape> shape;
    std::vector<const Material*> materials;  ///< Those of the setup.

    /// Empty until a shape's mode is set on this body. It then gets a tree of its own, in which shapes that are off
    /// are swapped for empty ones, so that a host's queries miss them too.
    std::vector<CollisionMode> modes;
    JPH::Ref<JPH::CompoundShape> own_tree;

    const SetupForm& simple() const { return scaled.data().simple; }
    CollisionMode mode_of(std::uint32_t index) const {
        return modes.empty() ? simple().shapes[index].mode : modes[index];
    }
};

/// Makes forms, and keeps what they share.
class BodyFormCache {
public:
    /// The one copy of a material, which stays where it is.
    Result<const Material*> keep(const Material& material);
    const Material& default_material() const { return materials_.front(); }

    Result<BodyForm> make(const BodySetup& setup, const Vec3& scale, const MassDef& mass, const Material& material,
                          Motion motion);
    Status set_shape_mode(BodyForm& form, std::uint32_t index, CollisionMode mode);

    /// The greatest of any setup so far.
    float overhang() const { return overhang_; }
    /// Whether any form has had a shape that Jolt would simulate, and must not.
    bool need_shape_filter() const { return need_shape_filter_; }

private:
    Result<BodySetup> shared_scaled_setup(const BodySetup& setup, const Vec3& scale);

    std::deque<Material> materials_{Material()};
    struct Scaling {
        std::weak_ptr<const BodySetup::Data> original;
        std::weak_ptr<const BodySetup::Data> scaled;
    };

    std::map<std::tuple<const void*, float, float, float>, Scaling> scaled_setups_;
    std::size_t tidy_above_ = 64;
    float overhang_ = 0;
    bool need_shape_filter_ = false;
};

Status check_motion(const BodySetup& setup, Motion motion);

}  // namespace sunder
