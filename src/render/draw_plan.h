// Turns a list of drawables into few draw calls. Nothing here calls OpenGL.
#pragma once

#include "render/mesh_arena.h"
#include "render/projection.h"

#include <span>
#include <vector>

namespace sunder {

/// What the shaders read for one placed mesh.
struct PlannedInstance {
    std::array<Vec4, 3> rows;  ///< Of the matrix into eye space.
    Vec4 tint;
};

/// One range of one mesh, in one place or many.
struct Draw {
    const RenderMaterial* material = nullptr;
    const StoredMesh* mesh = nullptr;
    IndexRange range;
    /// no_index if the instance is the one at the mesh's slot. Neighbours like that are joined into one call.
    std::uint32_t first_instance = 0;
    std::uint32_t instance_count = 1;
    bool mirrored = false;
    bool is_solid_part = false;             ///< Of a material that is glass only in places.
    bool visible = true;                    ///< Out of sight, it may still cast a shadow.
    std::pair<std::uint32_t, float> order;  ///< Lower is drawn first.
};

struct DrawPlan {
    std::vector<PlannedInstance> instances;
    std::vector<Draw> opaque;       ///< By material, then from near to far, so that less is shaded.
    std::vector<Draw> transparent;  ///< From far to near.
    Aabb bounds;                    ///< In eye space.
};

PlannedInstance make_instance(const Mat4& transform, const Vec4& tint);

/// `stored` has an entry for each drawable. One whose transform is not finite is left out.
DrawPlan plan_draws(std::span<const Drawable> drawables, std::span<const StoredMesh* const> stored,
                    std::uint32_t slot_count, const Vec3& eye, const Projection& projection);

}  // namespace sunder
