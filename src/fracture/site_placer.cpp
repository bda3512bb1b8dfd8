#include "fracture/site_placer.h"

#include "core/errors.h"
#include "core/in_range.h"
#include "sunder/core/limits.h"

namespace sunder {
namespace {

constexpr std::array<std::string_view, 8> pattern_names{"uniform",   "impact", "clustered", "radial",
                                                        "splinters", "slabs",  "grid",      "bricks"};

Status check_point(std::string_view what, const DVec3& point) {
    if (in_range(point)) return {};
    return invalid(what, " is NaN or too far away: (", point.x, ", ", point.y, ", ", point.z, ")");
}

Status check_count(std::size_t count) {
    if (count == 0) return invalid("the number of pieces must be at least 1");
    if (count > limits::pieces)
        return fail(ErrorCode::limit_exceeded, count, " pieces are too many: the limit is ", limits::pieces);
    return {};
}

DVec3 axis_for(const SolidData& solid, const PatternDef& def) {
    if (def.axis) return glm::normalize(*def.axis);
    const DVec3 merit = def.kind == Pattern::radial ? -solid.half_size : solid.half_size;
    if (merit.y >= merit.x && merit.y >= merit.z) return {0, 1, 0};
    return merit.x >= merit.z ? DVec3(1, 0, 0) : DVec3(0, 0, 1);
}

}  // namespace

Result<Pattern> pattern_named(std::string_view name) {
    for (std::size_t i = 0; i < pattern_names.size(); ++i) {
        if (pattern_names[i] == name) return static_cast<Pattern>(i);
    }
    return unknown_name("pattern", name, std::vector<std::string>(pattern_names.begin(), pattern_names.end()));
}

std::string_view name_of(Pattern pattern) {
    const auto index = static_cast<std::size_t>(pattern);
    return index < pattern_names.size() ? pattern_names[index] : "unknown";
}

Status validate(const PatternDef& def) {
    if (!def.sites.empty()) return {};
    if (static_cast<std::size_t>(def.kind) >= pattern_names.size()) return invalid("there is no such pattern");
    SUNDER_TRY(check_count(def.pieces));
    if (def.impact) SUNDER_TRY(check_point("the impact point", *def.impact));
    if (def.axis && normalize_or(*def.axis, DVec3(0)) == DVec3(0))
        return invalid("the pattern's axis must be finite and not zero");
    SUNDER_TRY(require_not_negative("the pattern's radius", def.radius));
    SUNDER_TRY(require_between("the stretch of splinters", def.stretch, 1, 100));
    return require_between("the number of clusters", def.clusters, 1, limits::pieces);
}

Result<Sites> place_sites(const SolidData& solid, const PatternDef& def, Executor* executor) {
    const DVec3& origin = solid.surface.origin;
    if (!def.sites.empty()) {
        SUNDER_TRY(check_count(def.sites.size()));
        Sites sites;
        for (const DVec3& site : def.sites) {
            SUNDER_TRY(check_point("a site", site));
            sites.points.push_back(site - origin);
        }
        return sites;
    }

    SUNDER_TRY(validate(def));
    const DVec3 axis = axis_for(solid, def);
    switch (def.kind) {
        case Pattern::radial:
            return Sites{radial_sites(solid, def, def.impact.value_or(origin) - origin, axis)};
        case Pattern::slabs:
            return Sites{slab_sites(solid, def, axis)};
        case Pattern::grid:
        case Pattern::bricks:
            return lattice_sites(solid, def);
        case Pattern::splinters:
            return Sites{scatter_sites(solid, def, executor), axis, def.stretch};
        default:
            return Sites{scatter_sites(solid, def, executor)};
    }
}

}  // namespace sunder
