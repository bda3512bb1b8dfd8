// Navier's double series for a thin, simply supported rectangular plate. It cannot resolve a small patch, so that is
// widened, and the moment that this hides is added from the logarithmic law of a concentrated load.
#include "glass/plate.h"

#include "core/portable_math.h"
#include "core/saturate.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace sunder {
namespace {

constexpr double poisson = 0.22;
constexpr int terms_across = 32;  ///< Along the shorter side.
constexpr int most_terms = 128;
constexpr float tempered_strength = 2.7F;  ///< Over that of plain glass: 120 MPa against 45.
constexpr float laminate_reserve = 1.5F;   ///< The interlayer bears this many times the load that cracks the glass.

using Terms = std::array<double, most_terms>;

/// The series along one side.
struct Side {
    double low = 0;
    double length = 1;
    int terms = terms_across;

    double wave(int term) const { return (term + 1) * pi / length; }
    double least_half() const { return 2 * length / terms; }

    /// Each sine at `place`, or its mean over `half` to either side.
    Terms sines(double place, double half = 0) const {
        Terms values{};
        for (int term = 0; term < terms; ++term) {
            const double angle = wave(term) * half;
            values[term] = portable::sin(wave(term) * (place - low)) * (half > 0 ? portable::sin(angle) / angle : 1);
        }
        return values;
    }
};

class Plate {
public:
    Plate(const Aabb& box, double thickness) : thickness_(thickness) {
        const double shorter = std::min(box.size().x, box.size().y);
        for (int axis = 0; axis < 2; ++axis) {
            const double length = box.size()[axis];
            sides_[axis] = {box.min[axis], length,
                            saturate_to_int<int>(terms_across * length / shorter, 1, most_terms)};
        }
        pressure_.resize(sides_[0].terms);
    }

    DVec2 middle() const { return {sides_[0].low + sides_[0].length / 2, sides_[1].low + sides_[1].length / 2}; }

    void add(const PlateLoad& load) {
        const DVec2 half = widened(load);
        const Terms along_x = sides_[0].sines(load.center.x, half.x);
        const Terms along_y = sides_[1].sines(load.center.y, half.y);
        const double scale = 4 * load.force / (sides_[0].length * sides_[1].length);
        for (int m = 0; m < sides_[0].terms; ++m) {
            for (int n = 0; n < sides_[1].terms; ++n) pressure_[m][n] += scale * along_x[m] * along_y[n];
        }
    }

    /// `extra` is a moment that acts about both axes.
    double stress_at(const DVec2& point, double extra) const {
        const Terms along_x = sides_[0].sines(point.x);
        const Terms along_y = sides_[1].sines(point.y);
        DVec2 moments(extra);
        for (int m = 0; m < sides_[0].terms; ++m) {
            const double a = sides_[0].wave(m) * sides_[0].wave(m);
            for (int n = 0; n < sides_[1].terms; ++n) {
                const double b = sides_[1].wave(n) * sides_[1].wave(n);
                const double sag = pressure_[m][n] * along_x[m] * along_y[n] / ((a + b) * (a + b));
                moments += sag * DVec2(a + poisson * b, b + poisson * a);
            }
        }
        return 6 * std::max(std::abs(moments.x), std::abs(moments.y)) / (thickness_ * thickness_);
    }

    /// What widening a load has taken from the moment under it.
    double hidden_moment(const PlateLoad& load) const {
        const auto radius_of = [](const DVec2& half) { return 0.56 * (half.x + half.y); };
        double wide = radius_of(widened(load));
        for (int axis = 0; axis < 2; ++axis) {
            const double inside = load.center[axis] - sides_[axis].low;
            wide = std::min({wide, 2 * inside, 2 * (sides_[axis].length - inside)});
        }
        // The plate's own thickness spreads even a point: Westergaard's equivalent radius.
        double narrow = radius_of(load.half_size);
        if (narrow < 1.7 * thickness_)
            narrow = std::sqrt(1.6 * narrow * narrow + thickness_ * thickness_) - 0.675 * thickness_;
        return wide > narrow ? load.force * (1 + poisson) / (4 * pi) * portable::log(wide / narrow) : 0;
    }

private:
    DVec2 widened(const PlateLoad& load) const {
        return glm::max(DVec2(load.half_size), DVec2(sides_[0].least_half(), sides_[1].least_half()));
    }

    double thickness_;
    std::array<Side, 2> sides_;
    std::vector<Terms> pressure_;
};

/// In pascals.
float plate_stress(const Aabb& box, float thickness, std::span<const PlateLoad> loads) {
    Plate plate(box, thickness);
    for (const PlateLoad& load : loads) plate.add(load);
    double greatest = plate.stress_at(plate.middle(), 0);
    for (const PlateLoad& load : loads)
        greatest = std::max(greatest, plate.stress_at(load.center, plate.hidden_moment(load)));
    return static_cast<float>(greatest);
}

}  // namespace

PlateSpan plate_at(const Glass& glass, const Vec3& point) {
    const GlassPlace place = glass.nearest(point);
    if (!glass.def().surface) return {Pose(), place.bounds, place.cracked};
    const Vec3 level = normalize_or(glm::cross(Vec3(0, 1, 0), place.normal), Vec3(1, 0, 0));
    const Pose frame{place.point, to_rotation(Mat3(level, glm::cross(place.normal, level), place.normal))};
    return {frame, transformed(place.bounds.grown(glass.def().thickness), inverse(frame)), place.cracked};
}

float overload_of(const GlassDef& def, const PlateSpan& plate, float tension, std::span<const PlateLoad> loads,
                  const GlassSettings& settings) {
    float strength = tension * (def.kind == GlassKind::tempered ? tempered_strength : 1);
    if (plate.cracked && def.kind != GlassKind::laminated) strength *= settings.cracked_strength;
    float total = 0;
    for (const PlateLoad& load : loads) total += std::abs(load.force);
    // No load on any pane gives a moment as great as itself.
    if (6 * total <= strength * def.thickness * def.thickness) return 0;
    const float usage = plate_stress(plate.box, def.thickness, loads) / strength;
    return usage > 1 ? usage : 0;
}

bool give_way(const GlassDef& def, const PlateSpan& plate, float overload, const Aabb& hole, GlassHit& hit) {
    const Aabb& pane = plate.box;
    const Vec2 low = glm::clamp(Vec2(hole.min), Vec2(pane.min), Vec2(pane.max));
    const Vec2 high = glm::clamp(Vec2(hole.max), Vec2(pane.min), Vec2(pane.max));
    hit.aim_at(plate.frame.apply(Vec3((low + high) / 2.0F, 0)));
    if (def.kind == GlassKind::laminated && overload < laminate_reserve) return !plate.cracked;
    hit.radius = std::max(0.55F * glm::distance(low, high), hit.radius);
    return true;
}

}  // namespace sunder
