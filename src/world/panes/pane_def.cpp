#include "world/panes/pane_def.h"

#include "core/errors.h"
#include "mesh/transfer.h"
#include "physics/transfer.h"
#include "world/part.h"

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

void transfer_glass(Archive& archive, GlassDef& def) {
    archive(def.kind, def.size, def.shape.outline, def.shape.holes, def.thickness, def.density, def.framed,
            def.min_area, def.dice_size, def.clump_area, def.laminate_limit);
    archive(def.web.rays, def.web.rings, def.web.angle_jitter, def.web.radius_jitter);
    archive(def.phases.crack_speed, def.phases.burst_delay, def.phases.fall_delay, def.phases.fall_spread);
    archive(def.push.along, def.push.radial, def.push.spin, def.push.min_speed, def.push.max_speed);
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

GlassDef scaled(GlassDef def, const Vec3& scale) {
    def.size *= glm::abs(Vec2(scale));
    def.thickness *= std::abs(scale.z);
    for (DVec2& point : def.shape.outline) point *= DVec2(scale);
    for (std::vector<DVec2>& hole : def.shape.holes) {
        for (DVec2& point : hole) point *= DVec2(scale);
    }
    return def;
}

std::uint64_t fingerprint_of(const PaneDef& def) {
    GlassDef glass = scaled(def.glass, def.scale);
    Archive archive;
    transfer_glass(archive, glass);
    Hasher hasher;
    hasher.add_bytes(archive.written());
    return hasher.value();
}

void transfer(Archive& archive, PaneDef& def) {
    transfer_glass(archive, def.glass);
    archive(def.pose, def.scale, def.material, def.collision, def.mount, def.mount_part);
    ShardDef& shards = def.shards;
    archive(shards.collision, shards.linear_damping, shards.angular_damping, shards.gravity_scale, shards.mass,
            shards.lifetime, shards.rebreak_area, shards.rebreak_depth, shards.cosmetic_area);
}

}  // namespace sunder
