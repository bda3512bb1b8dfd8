#include "mesh/repair/visibility.h"

#include "core/random.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr double unnoticed_depth = 0.002;  // Of the model's size.
constexpr double unnoticed_share = 0.004;  // Of what a shell shows.

}  // namespace

VisibilityTest::VisibilityTest(const Surface& surface, std::uint32_t first_cap, const TwoSided& two_sided,
                               const RepairDef& def, const Scale& scale)
    : mesh_(surface.mesh),
      first_cap_(first_cap),
      scale_(scale),
      components_(connected_components(surface.twins)),
      shells_(measure_shells(surface, components_)),
      probe_(mesh_) {
    for (std::uint32_t t = 0; t < surface.triangle_count(); ++t) {
        const std::uint32_t material = mesh_.material_of(t);
        shows_back_.push_back(std::ranges::count(def.double_sided, material) > 0 || two_sided.covers(mesh_, t));
        see_through_.push_back(std::ranges::count(def.see_through, material) > 0);
    }
    for (std::uint32_t s = 0; s < shells_.size(); ++s) outlines_.push_back(is_looked_through(s));
}

std::vector<std::uint32_t> VisibilityTest::faces_of(std::uint32_t shell, bool caps) const {
    std::vector<std::uint32_t> faces = shells_[shell].triangles;
    std::erase_if(faces, [&](std::uint32_t t) { return (t >= first_cap_) != caps; });
    return faces;
}

double VisibilityTest::area_of(std::span<const std::uint32_t> triangles) const {
    double area = 0;
    for (const std::uint32_t t : triangles) area += glm::length(probe_.normal_of(t)) / 2;
    return area;
}

/// Evenly by area.
std::vector<VisibilityTest::Spot> VisibilityTest::scatter(std::span<const std::uint32_t> triangles,
                                                          std::size_t count) const {
    const double share = area_of(triangles) / static_cast<double>(count);
    Random random(1);
    std::vector<Spot> spots;
    double owed = share / 2;
    for (const std::uint32_t t : triangles) {
        const auto corner = [&](std::size_t k) { return DVec3(mesh_.positions[mesh_.triangles[t][k]]); };
        owed += glm::length(probe_.normal_of(t)) / 2;
        while (owed > share) {
            owed -= share;
            DVec2 at{random.unit(), random.unit()};
            if (at.x + at.y > 1) at = 1.0 - at;
            spots.push_back({t, corner(0) + at.x * (corner(1) - corner(0)) + at.y * (corner(2) - corner(0)),
                             normalize_or(probe_.normal_of(t), DVec3(0, 1, 0)), random.direction()});
        }
    }
    return spots;
}

bool VisibilityTest::shows(const Probe::Hit& hit) const {
    return hit.triangle < first_cap_ && (hit.front || shows_back_[hit.triangle]);
}

bool VisibilityTest::is_mostly_two_sided(std::uint32_t shell) const {
    std::vector<std::uint32_t> faces = faces_of(shell, false);
    const double area = area_of(faces);
    std::erase_if(faces, [&](std::uint32_t t) { return !shows_back_[t]; });
    return 2 * area_of(faces) > area;
}

bool VisibilityTest::is_looked_through(std::uint32_t shell) const {
    if (shells_[shell].volume >= 0 || shells_[shell].open || is_mostly_two_sided(shell)) return false;
    const Aabb room = shells_[shell].box.grown(0.01F * glm::length(shells_[shell].box.size()));
    double looks = 0;
    double at_others = 0;
    double at_contents = 0;
    for (const Spot& spot : scatter(faces_of(shell, false), 256)) {
        const double cosine = glm::dot(spot.eye, spot.normal);
        const DVec3 eye = cosine < 0 ? spot.eye : -spot.eye;
        const auto is_seen = [&](const Probe::Hit& hit) { return hit.triangle != spot.triangle && shows(hit); };
        const auto stops = [&](const Probe::Hit& hit) { return hit.triangle != spot.triangle && shows_beyond(hit); };
        if (std::ranges::any_of(probe_.hits(spot.point, eye), stops)) continue;
        looks += std::abs(cosine);
        const std::vector<Probe::Hit> beyond = probe_.hits(spot.point, -eye);
        const auto seen = std::ranges::find_if(beyond, is_seen);
        if (seen == beyond.end()) continue;
        const Shell& other = shells_[shell_of(seen->triangle)];
        if (other.volume < 0 && !other.open && !shows_back_[seen->triangle]) continue;
        at_others += std::abs(cosine);
        const bool is_held = room.contains(other.box.min) && room.contains(other.box.max);
        if (is_held && mesh_.material_of(seen->triangle) != mesh_.material_of(spot.triangle))
            at_contents += std::abs(cosine);
    }
    // Otherwise it is a part that was mirrored by mistake, or the outside of a hollow model that is all inside out.
    return at_others > 0.5 * looks || at_contents > 0.02 * looks;
}

bool VisibilityTest::caps_hide(std::uint32_t shell) const {
    const std::vector<std::uint32_t> caps = faces_of(shell, true);
    const double area = area_of(caps);
    const double count = std::clamp(2e4 * area / (scale_.size * scale_.size), 32.0, 1024.0);
    const auto is_own = [&](const Probe::Hit& hit) {
        return hit.triangle < first_cap_ && shell_of(hit.triangle) == shell;
    };
    const auto stops = [&](const Probe::Hit& hit) {
        return is_own(hit) || (shows_beyond(hit) && !see_through_[hit.triangle]);
    };
    // What lies beyond the back of a solid's face is hidden by a wall as well.
    const auto ends_view = [&](const Probe::Hit& hit) {
        const std::uint32_t other = shell_of(hit.triangle);
        return shows(hit) || (hit.triangle < first_cap_ && !shells_[other].open && !outlines_[other]);
    };
    double hidden = 0;
    for (const Spot& spot : scatter(caps, static_cast<std::size_t>(count))) {
        const DVec3 eye = spot.eye.y > 0 ? spot.eye : -spot.eye;
        // Each ray starts a little early, so as to meet a face that already closes the hole.
        const double lead = 100 * scale_.noise;
        if (eye.y < 0.05 || std::ranges::any_of(probe_.hits(spot.point - lead * eye, eye), stops)) continue;
        const std::vector<Probe::Hit> beyond = probe_.hits(spot.point + lead * eye, -eye);
        const auto first = std::ranges::find_if(beyond, ends_view);
        if (first != beyond.end() && shows(*first) && first->distance > lead + unnoticed_depth * scale_.size)
            hidden += std::abs(glm::dot(eye, spot.normal)) * area / count;
    }
    // On average a convex shell shows a quarter of its area.
    return hidden > unnoticed_share * shells_[shell].area / 4;
}

bool VisibilityTest::is_decal(std::uint32_t shell) const {
    const double reach = unnoticed_depth * scale_.size;
    return std::ranges::all_of(scatter(shells_[shell].triangles, 16), [&](const Spot& spot) {
        const std::vector<Probe::Hit> near = probe_.hits(spot.point + reach * spot.normal, -spot.normal, 3 * reach);
        return std::ranges::any_of(near, [&](const Probe::Hit& hit) {
            return shows(hit) && shells_[shell_of(hit.triangle)].area > 2 * shells_[shell].area;
        });
    });
}

bool VisibilityTest::has_room(std::uint32_t shell, double thickness) const {
    const std::vector<Spot> spots = scatter(faces_of(shell, false), 64);
    DVec3 facing(0);
    for (const Spot& spot : spots) facing += spot.normal;
    facing = normalize_or(facing, DVec3(0));
    if (std::ranges::all_of(spots, [&](const Spot& spot) { return glm::dot(spot.normal, facing) > 0.3; })) return true;

    const double inward = shells_[shell].volume > 0 ? -1 : 1;
    const auto is_roomy = [&](const Spot& spot) {
        return std::ranges::none_of(probe_.hits(spot.point, inward * spot.normal, 2 * thickness),
                                    [&](const Probe::Hit& hit) {
                                        return hit.triangle != spot.triangle && shell_of(hit.triangle) == shell &&
                                               (hit.triangle < first_cap_ || hit.distance < thickness);
                                    });
    };
    return 3 * std::ranges::count_if(spots, is_roomy) > std::ssize(spots);
}

std::vector<std::uint32_t> VisibilityTest::seen_within() const {
    const auto before = [&](const DVec3& point, std::uint32_t t) {
        return point + 100 * scale_.noise * normalize_or(probe_.normal_of(t), DVec3(0));
    };
    const auto is_seen_within = [&](const Spot& spot) {
        const DVec3 eye = glm::dot(spot.eye, spot.normal) > 0 ? spot.eye : -spot.eye;
        int winding = 0;
        for (const Probe::Hit& hit : probe_.hits(before(spot.point, spot.triangle), eye)) {
            if (!hit.front && !see_through_[hit.triangle]) return false;
            winding += hit.front ? -1 : 1;
        }
        return winding > 0;
    };
    std::vector<std::uint32_t> seen;
    for (const Shell& shell : shells_) {
        std::vector<std::uint32_t> opaque = shell.triangles;
        std::erase_if(opaque, [&](std::uint32_t t) { return see_through_[t]; });
        if (std::ranges::none_of(scatter(opaque, 128), is_seen_within)) continue;
        for (const std::uint32_t t : opaque) {
            const auto is_buried = [&](std::uint32_t vertex) {
                return probe_.winding(before(glm::mix(DVec3(mesh_.positions[vertex]), probe_.middle_of(t), 0.1), t)) >
                       0;
            };
            if (std::ranges::any_of(mesh_.triangles[t], is_buried)) seen.push_back(t);
        }
    }
    return seen;
}

}  // namespace sunder
