#include "world/panes/pane_def.h"

#include "core/errors.h"
#include "glass/stored_def.h"
#include "mesh/transfer.h"
#include "physics/transfer.h"
#include "world/system.h"

namespace sunder {
namespace {

Status require_limit(std::string_view what, float value) {
    return value == infinity ? Status() : require_not_negative(what, value);
}

Status validate(const ShardDef& def) {
    SUNDER_TRY(require_not_negative("the linear damping of shards", def.linear_damping));
    SUNDER_TRY(require_not_negative("the angular damping of shards", def.angular_damping));
    SUNDER_TRY(require_between("the gravity scale of shards", def.gravity_scale, -1e3, 1e3));
    if (def.mass) SUNDER_TRY(require_between("the mass of a shard", *def.mass, 1e-6, 1e9));
    SUNDER_TRY(require_limit("the lifetime of shards", def.lifetime));
    SUNDER_TRY(require_limit("the rebreak_area of shards", def.rebreak_area));
    return require_limit("the cosmetic_area of shards", def.cosmetic_area);
}

}  // namespace

Status validate(const PaneDef& def) {
    SUNDER_TRY(validate(def.glass));
    for (int axis = 0; axis < 3; ++axis) {
        SUNDER_TRY(require_positive("the size of each number in a pane's scale", std::abs(def.scale[axis])));
    }
    if (def.material) SUNDER_TRY(validate(*def.material));
    return validate(def.shards);
}

void transfer(Archive& archive, PaneDef& def) {
    archive(def.glass, def.pose, def.scale, def.material, def.collision, def.mount, def.mount_part);
    if (archive.version() != 1) transfer_surface(archive, def.glass);
    ShardDef& shards = def.shards;
    archive(shards.collision, shards.linear_damping, shards.angular_damping, shards.gravity_scale, shards.mass,
            shards.lifetime, shards.rebreak_area, shards.rebreak_depth, shards.cosmetic_area);
}

}  // namespace sunder
