#include "glass/stored_def.h"

#include "core/hasher.h"
#include "mesh/transfer.h"

namespace sunder {

GlassDef scaled(GlassDef def, const Vec3& scale) {
    if (def.surface) {
        if (scale == Vec3(1)) return def;
        Mesh surface = *def.surface;
        transform(surface, to_matrix(Transform{.scale = scale}));
        def.surface = std::make_shared<const Mesh>(std::move(surface));
        return def;
    }
    def.size *= glm::abs(Vec2(scale));
    def.thickness *= std::abs(scale.z);
    for (DVec2& point : def.shape.outline) point *= DVec2(scale);
    for (std::vector<DVec2>& hole : def.shape.holes) {
        for (DVec2& point : hole) point *= DVec2(scale);
    }
    return def;
}

std::uint64_t fingerprint_of(GlassDef def) {
    Archive archive;
    archive(def);
    if (def.surface) {
        // A server may well have loaded it without its looks.
        Mesh shape{.positions = def.surface->positions, .triangles = def.surface->triangles};
        archive(shape, def.modelled_thickness);
    }
    Hasher hasher;
    hasher.add_bytes(archive.written());
    return hasher.value();
}

void transfer(Archive& archive, GlassDef& def) {
    archive(def.kind, def.size, def.shape.outline, def.shape.holes, def.thickness, def.density, def.framed,
            def.min_area, def.dice_size, def.clump_area, def.laminate_limit);
    archive(def.web.rays, def.web.rings, def.web.angle_jitter, def.web.radius_jitter);
    archive(def.phases.crack_speed, def.phases.burst_delay, def.phases.fall_delay, def.phases.fall_spread);
    archive(def.push.along, def.push.radial, def.push.spin, def.push.min_speed, def.push.max_speed);
}

void transfer_surface(Archive& archive, GlassDef& def) {
    std::optional<Mesh> surface;
    if (def.surface) surface = *def.surface;
    archive(surface, def.modelled_thickness);
    if (archive.reading()) def.surface = surface ? std::make_shared<const Mesh>(*std::move(surface)) : nullptr;
}

}  // namespace sunder
