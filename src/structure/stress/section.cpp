// The stress on one bond depends on its slant and size, and so on how the thing was cut. The force and the moment on
// a cross-section do not, so strength is judged by those, as engineers linearise the stress in a mesh of elements.
#include "structure/stress/section.h"

#include <glm/matrix.hpp>

namespace sunder::stress {
namespace {

/// A plain push or pull shears slanted faces by up to half of itself, and a push pulls a little on those along it.
/// The strengths in compression and tension already allow for both.
constexpr float shear_of_thrust = 0.6F;
constexpr float splitting_of_thrust = 0.4F;
/// Bending likewise twists a slanted section.
constexpr double twist_of_bending = 0.7;
/// The cosines of the greatest slant at which a cut is taken for one across a prism, and across a line of thrust.
constexpr double prism_slant = 0.7;
constexpr double thrust_slant = 0.25;
/// The cosine of the greatest angle between the two sides of a cut across a prism.
constexpr double prism_bend = 0.9;
/// How far the usage of a section may exceed that of its worst bond. The few bonds across a prism may all be slanted.
constexpr float most_over_own = 1.2F;
constexpr float most_over_own_in_prism = 2;

}  // namespace

Usage usage_of(const Traction& traction, float thrust, const BondStrength& strength, bool intact) {
    Usage usage{std::max(traction.bending - traction.opening, 0.0F) / strength.compression, Mode::compression};
    if (!intact) return usage;
    const float squeeze = std::max(std::min(traction.opening, 0.0F) - thrust, 0.0F);
    const float tension = (traction.bending + traction.opening - splitting_of_thrust * squeeze) / strength.tension;
    const float shear = (traction.shear - shear_of_thrust * std::abs(thrust)) / strength.shear;
    if (tension >= usage.share) usage = {tension, Mode::tension};
    if (shear > usage.share) usage = {shear, Mode::shear};
    return usage;
}

std::uint64_t Section::fit(const Loaded& loaded, const Cut& cut, std::span<const float> thrusts,
                           std::span<const float> own_usages) {
    const DVec3 mean_normal = gather(loaded, cut, thrusts);
    const std::optional<DVec3> prism = cut.whole ? axis_of_prism(cut, mean_normal) : std::nullopt;
    axis_ = prism.value_or(mean_normal);
    const float usage = fit_across(loaded, cut, axis_);

    // Seen from any direction but its own, a plain push on a jagged cut looks eccentric and seems to shear it.
    const DVec3 along_force = normalize_or(load_.linear * opening_, axis_);
    if (glm::dot(along_force, mean_normal) >= thrust_slant) {
        const DVec3 first_axis = 2 * std::abs(opening_) > bending_ ? std::exchange(axis_, along_force) : axis_;
        if (fit_across(loaded, cut, along_force) > usage) fit_across(loaded, cut, first_axis);
    }
    bound_usage(prism.has_value(), own_usages);
    return 40 + 16 * elements_.size();
}

// Where members meet, or a thin slab is cut in large pieces, a cut is far from flat and to flatten it shrinks the
// levers that carry its moment. But stress that is evened out cannot exceed that of the worst bond by much.
void Section::bound_usage(bool prism, std::span<const float> own_usages) {
    float bound = 0;
    for (const Element& element : elements_) bound = std::max(bound, own_usages[element.bond]);
    if (detail_ == Detail::pieces) bound *= prism ? most_over_own_in_prism : most_over_own;
    if (worst().usage.share <= bound) return;
    const float scale = bound / worst().usage.share;
    for (Element& element : elements_) element.usage.share *= scale;
}

DVec3 Section::gather(const Loaded& loaded, const Cut& cut, std::span<const float> thrusts) {
    const Network& network = loaded.network;
    DVec3 normal(0);
    double area = 0;
    center_ = network.center_of(cut.crossings.front().bond);
    elements_.clear();
    load_ = {};
    thrust_ = 0;
    for (const auto [bond, sign] : cut.crossings) {
        const Carrier carrier = loaded.carrier(bond);
        const auto [a, b] = network.ends[bond];
        const DVec3 center = DVec3(network.nodes[a].center) + DVec3(carrier.link.arm);
        const PreciseSix load = carrier.load();
        load_.linear += double{sign} * load.linear;
        load_.angular += double{sign} * (load.angular + glm::cross(center - center_, load.linear));
        normal += double{sign * carrier.face.area} * DVec3(carrier.face.normal);
        area += carrier.face.area;
        thrust_ += double{carrier.face.area} * (thrusts[a] + thrusts[b]) / (2 * network.faces[bond].modulus);
        elements_.push_back({bond, carrier.face, center, sign});
    }
    thrust_ /= area;
    return normalize_or(normal, DVec3(elements_.front().face.normal));
}

// However a prism is cut, the middles of the slices on both sides lie on its axis. Where a member joins another they
// do not line up.
std::optional<DVec3> Section::axis_of_prism(const Cut& cut, const DVec3& mean_normal) const {
    DVec3 moment(0);
    double area = 0;
    for (const Element& element : elements_) {
        const double own = element.face.area_across(element.sign * mean_normal);
        moment += own * element.center;
        area += own;
    }
    std::optional<DVec3> axis;
    for (const std::size_t side : {0, 1}) {
        if (!cut.middles[side]) continue;
        const DVec3 own = normalize_or((*cut.middles[side] - moment / area) * (side == 1 ? 1.0 : -1.0), mean_normal);
        if (axis && glm::dot(own, *axis) < prism_bend) return std::nullopt;
        if (!axis || glm::dot(own, mean_normal) > glm::dot(*axis, mean_normal)) axis = own;
    }
    return axis && glm::dot(*axis, mean_normal) > prism_slant ? axis : std::nullopt;
}

// Anchors take up some of a member's length, and more the coarser it is cut. So a cut next to them is judged at its
// deepest bond, where the moment is greatest.
DVec3 Section::bending_moment(const Cut& cut) const {
    DVec3 greatest = glm::cross(normal_, load_.angular);
    if (!cut.near_root || !cut.whole) return greatest;
    for (const Element& element : elements_) {
        const DVec3 shift = glm::dot(element.center - center_, normal_) * normal_;
        const DVec3 own = glm::cross(normal_, load_.angular - glm::cross(shift, load_.linear));
        if (length_squared(own) > length_squared(greatest)) greatest = own;
    }
    return greatest;
}

float Section::fit_across(const Loaded& loaded, const Cut& cut, const DVec3& normal) {
    normal_ = normal;
    DVec3 shift(0);
    double weight = 0;
    for (Element& element : elements_) {
        element.weight = element.face.area_across(element.sign * normal) * element.face.modulus;
        weight += element.weight;
        shift += element.weight * (element.center - center_);
    }
    center_ += shift / weight;
    load_.angular -= glm::cross(shift / weight, load_.linear);

    DMat3 spread(0);
    for (const Element& element : elements_) {
        const DVec3 arm = element.center - center_;
        spread += element.weight / weight * (element.face.spread.matrix() + glm::outerProduct(arm, arm));
    }
    const DMat3 along = glm::outerProduct(normal, normal);
    spread = (DMat3(1) - along) * spread * (DMat3(1) - along);
    const double polar = spread[0][0] + spread[1][1] + spread[2][2];
    radius_ = std::sqrt(3 * polar);

    // These are stresses where the modulus is 1.
    const DVec3 gradient = glm::inverse(spread + polar * (along + DMat3(1e-7))) * bending_moment(cut) / weight;
    opening_ = glm::dot(load_.linear, normal) / weight;
    bending_ = std::sqrt(3 * std::max(glm::dot(gradient, spread * gradient), 0.0));
    const double twisting = cut.whole ? std::abs(glm::dot(load_.angular, normal)) * radius_ / (polar * weight) : 0;
    const double shear =
        glm::length(load_.linear / weight - opening_ * normal) + std::max(twisting - twist_of_bending * bending_, 0.0);

    worst_ = 0;
    for (std::size_t i = 0; i < elements_.size(); ++i) {
        Element& element = elements_[i];
        const auto stress = [&](double of) { return static_cast<float>(element.face.modulus * of); };
        const double own = opening_ + glm::dot(gradient, element.center - center_);
        element.traction = {stress(own), stress(element.face.rise(gradient)), stress(shear)};
        element.usage = usage_of(element.traction, stress(thrust_), element.face.strength,
                                 loaded.conditions.is_intact(element.bond));
        if (element.usage.share > elements_[worst_].usage.share) worst_ = i;
    }
    return worst().usage.share;
}

}  // namespace sunder::stress
