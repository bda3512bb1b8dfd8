// What a system does, besides being a WorldSystem, if force can break its objects.
#pragma once

#include "physics/intrusions.h"
#include "physics/loads.h"
#include "sunder/world/ids.h"

#include <optional>
#include <span>

namespace sunder {

/// One thing that runs into a static body of an object, or is driven into it. In world space.
struct Press {
    ObjectId source;
    BodyId body;                        ///< That is pressed.
    std::span<const Intrusion> places;  ///< At least one.
    Vec3 way{0};                        ///< Of unit length, into the body.
    Vec3 velocity{0};                   ///< Of the mass of `drive`.
    Drive drive;
    bool kinematic = false;
    bool stopped = false;  ///< It is dynamic, and nothing that its contact broke has let it go on.
};

class LoadBearer {
public:
    virtual bool has_objects() const = 0;

    /// Nothing for a body that loads cannot break.
    virtual std::optional<LoadQuery> load_query(ObjectId object, BodyId body) const = 0;
    /// These take the place of the loads that it was last given.
    virtual void on_loads(ObjectId object, BodyId body, std::span<const Load> loads) = 0;

    virtual bool feels(ObjectId object, BodyId body, ObjectId source) const = 0;
    /// Nothing if it held. Otherwise the share of its speed that what pressed it keeps.
    virtual std::optional<float> on_press(ObjectId object, const Press& press) = 0;

protected:
    ~LoadBearer() = default;
};

}  // namespace sunder
