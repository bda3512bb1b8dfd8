// Godot's collision shapes, as Sunder's.
#pragma once

#include "engine/var.h"
#include "sunder/physics/setup.h"

#include <map>

namespace sunder::godot {

struct HostShape {
    Rid rid = Rid::none;
    Mat4 transform{1};  ///< In the space of its body.
    Var resource;       ///< Keeps it alive. Nil for one that was made on the physics server.
};

/// Bodies share what it has cooked. It does not notice a change to a shape, so keep it for one pass over them.
class ShapeCooker {
public:
    /// Null if none of the shapes is solid. A dynamic body gets hulls in place of triangles.
    Result<BodySetup> make_setup(std::span<const HostShape> shapes, const Vec3& scale, bool dynamic);

private:
    struct Cooked {
        SetupShape shape;
        Var resource;
    };

    std::map<std::uint64_t, Cooked> cooked_;
};

}  // namespace sunder::godot
