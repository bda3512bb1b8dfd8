#include "sunder/glass/glass_def.h"

#include "core/errors.h"
#include "sunder/core/limits.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace sunder {
namespace {

constexpr std::array<std::string_view, 4> kind_names{"web", "annealed", "tempered", "laminated"};

constexpr std::size_t max_points = 4096;
constexpr std::size_t max_surface_triangles = 100'000;
// In metres. Within these, areas and inertias are well inside the range of a float.
constexpr double min_length = 1e-5;
constexpr double max_length = 1e4;

Status require_length(std::string_view what, double value) {
    SUNDER_TRY(require_positive(what, value));
    return require_between(what, value, min_length, max_length);
}

Status validate_surface(const GlassDef& def) {
    const Mesh& surface = *def.surface;
    if (def.shape != Polygon()) return invalid("a pane with a surface takes its outline and holes from that");
    if (const Status valid = validate(surface); !valid) return within("a pane's surface", valid.error());
    if (surface.empty()) return fail(ErrorCode::bad_mesh, "a pane's surface has no triangles");
    if (surface.triangles.size() > max_surface_triangles) {
        return fail(ErrorCode::limit_exceeded, "a pane's surface has ", surface.triangles.size(),
                    " triangles; the most is ", max_surface_triangles);
    }
    if (std::ranges::count(surface.materials, 0xFFFF) > 0) return invalid("a pane's surface has too many materials");
    const Aabb box = bounds(surface);
    for (const float coordinate : {box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z}) {
        SUNDER_TRY(require_between("a coordinate of a pane's surface", coordinate, -max_length, max_length));
    }
    return require_length("a pane's thickness", def.thickness);
}

Status validate_shape(const GlassDef& def) {
    if (def.surface) return validate_surface(def);
    std::size_t points = def.shape.outline.size();
    for (const std::vector<DVec2>& hole : def.shape.holes) points += hole.size();
    if (points > max_points) {
        return fail(ErrorCode::limit_exceeded, "a pane's outline and holes have ", points, " points; the most is ",
                    max_points);
    }
    DVec2 size = def.size;
    if (!def.shape.outline.empty()) {
        if (const Status valid = validate(def.shape); !valid) return within("a pane's outline", valid.error());
        const auto [left, right] = std::ranges::minmax(def.shape.outline, {}, [](const DVec2& p) { return p.x; });
        const auto [bottom, top] = std::ranges::minmax(def.shape.outline, {}, [](const DVec2& p) { return p.y; });
        for (const double coordinate : {left.x, right.x, bottom.y, top.y}) {
            SUNDER_TRY(require_between("a coordinate of a pane's outline", coordinate, -max_length, max_length));
        }
        size = {right.x - left.x, top.y - bottom.y};
    }
    SUNDER_TRY(require_length("a pane's size (its width)", size.x));
    SUNDER_TRY(require_length("a pane's size (its height)", size.y));
    SUNDER_TRY(require_between("a pane's size (its width over its height)", size.x / size.y, 1e-5, 1e5));
    if (def.shape.outline.empty() && !def.shape.holes.empty()) {
        if (const Status valid = validate(pane_shape(def)); !valid) return within("a pane's holes", valid.error());
    }
    return require_length("a pane's thickness", def.thickness);
}

Status validate_pattern(const GlassDef& def) {
    if (static_cast<std::size_t>(def.kind) >= kind_names.size()) return invalid("a pane's kind is not a GlassKind");
    SUNDER_TRY(require_not_negative("a pane's min_area", def.min_area));
    SUNDER_TRY(require_between("the number of rays", def.web.rays, 3, 96));
    SUNDER_TRY(require_between("the number of rings", def.web.rings, 1, 32));
    SUNDER_TRY(require_between("the angle jitter", def.web.angle_jitter, 0, 1));
    SUNDER_TRY(require_between("the radius jitter", def.web.radius_jitter, 0, 1));
    SUNDER_TRY(require_length("a pane's dice_size", def.dice_size));
    SUNDER_TRY(require_positive("a pane's clump_area", def.clump_area));
    return require_not_negative("a pane's laminate_limit", def.laminate_limit);
}

Status validate_motion(const GlassPhases& phases, const GlassPush& push) {
    constexpr double hour = 3600;
    SUNDER_TRY(require_between("a pane's crack_speed", phases.crack_speed, 1e-3, 1e9));
    SUNDER_TRY(require_between("a pane's burst_delay", phases.burst_delay, 0, hour));
    SUNDER_TRY(require_between("a pane's fall_delay", phases.fall_delay, 0, hour));
    SUNDER_TRY(require_between("a pane's fall_spread", phases.fall_spread, 0, hour));
    SUNDER_TRY(require_between("a pane's push along the shot", push.along, 0, 1));
    SUNDER_TRY(require_between("a pane's radial push", push.radial, 0, 100));
    SUNDER_TRY(require_between("a pane's spin", push.spin, 0, 100));
    SUNDER_TRY(require_between("a pane's max_speed", push.max_speed, 0, 1e4));
    return require_between("a pane's min_speed", push.min_speed, 0, push.max_speed);
}

}  // namespace

std::string_view name_of(GlassKind kind) {
    const auto index = static_cast<std::size_t>(kind);
    return index < kind_names.size() ? kind_names[index] : "unknown";
}

Result<GlassKind> glass_kind_named(std::string_view name) {
    const auto found = std::ranges::find(kind_names, name);
    if (found != kind_names.end()) return static_cast<GlassKind>(found - kind_names.begin());
    return unknown_name("kind of glass", name, std::vector<std::string>(kind_names.begin(), kind_names.end()));
}

Polygon pane_shape(const GlassDef& def) {
    if (!def.shape.outline.empty()) return def.shape;
    const DVec2 half = DVec2(def.size) / 2.0;
    return {{-half, {half.x, -half.y}, half, {-half.x, half.y}}, def.shape.holes};
}

Aabb pane_bounds(const GlassDef& def) {
    if (def.surface) return bounds(*def.surface);
    const Vec3 half = Vec3(def.size, def.thickness) / 2.0F;
    if (def.shape.outline.empty()) return {-half, half};
    Aabb box;
    for (const DVec2& point : def.shape.outline) box.include({Vec3(point, -half.z), Vec3(point, half.z)});
    return box;
}

Status validate(const GlassDef& def) {
    SUNDER_TRY(validate_shape(def));
    SUNDER_TRY(require_between("a pane's density", def.density, 1e-3, 1e9));
    SUNDER_TRY(validate_pattern(def));
    return validate_motion(def.phases, def.push);
}

Status validate(const GlassHit& hit) {
    SUNDER_TRY(require_between("a hit's x", hit.point.x, -limits::coordinate, limits::coordinate));
    SUNDER_TRY(require_between("a hit's y", hit.point.y, -limits::coordinate, limits::coordinate));
    SUNDER_TRY(require_between("a hit's z", hit.z, -limits::coordinate, limits::coordinate));
    if (!is_finite(hit.direction)) return invalid("a hit's direction must be finite");
    SUNDER_TRY(require_between("a hit's speed", hit.speed, 0, 1e6));
    SUNDER_TRY(require_between("a hit's mass", hit.mass, 0, 1e12));
    return require_between("a hit's radius", hit.radius, 0, limits::coordinate);
}

}  // namespace sunder
