#pragma once

#include "structure/stress/cuts.h"

namespace sunder::stress {

enum class Mode : std::uint8_t { tension, compression, shear };

/// What a network's nodes are. Blocks stand for many pieces, and only what is certain may be read from them.
enum class Detail : std::uint8_t { pieces, blocks };

/// Stress over strength.
struct Usage {
    float share = 0;
    Mode mode = Mode::tension;
};

/// `thrust` is the sum of the principal stresses in the material round the face. A cracked face can only be crushed.
Usage usage_of(const Traction& traction, float thrust, const BondStrength& strength, bool intact);

/// The stress of beam theory in a cut: the plane distribution that has the force and the moment of its bonds.
class Section {
public:
    struct Element {
        std::uint32_t bond;
        Face face;
        DVec3 center;
        double sign;    ///< As in its Crossing.
        double weight;  ///< Its area across the section, times its modulus.
        Traction traction;
        Usage usage;
    };

    explicit Section(Detail detail) : detail_(detail) {}

    /// `thrusts` has an entry for each node, and `own_usages` one for each bond. Returns its cost.
    std::uint64_t fit(const Loaded& loaded, const Cut& cut, std::span<const float> thrusts,
                      std::span<const float> own_usages);

    std::span<const Element> elements() const { return elements_; }
    const Element& worst() const { return elements_[worst_]; }
    DVec3 center() const { return center_; }
    DVec3 normal() const { return normal_; }
    /// About as far as it reaches from its centre.
    double radius() const { return radius_; }
    /// The direction in which the member runs, as far as this section tells.
    DVec3 axis() const { return axis_; }
    /// The stress along the normal: its mean, and how far bending takes it from that.
    double opening() const { return opening_; }
    double bending() const { return bending_; }

private:
    /// Gives the mean normal of the cut.
    DVec3 gather(const Loaded& loaded, const Cut& cut, std::span<const float> thrusts);
    /// Nothing unless it is a cut across a straight member.
    std::optional<DVec3> axis_of_prism(const Cut& cut, const DVec3& mean_normal) const;
    /// Flattens the cut along `normal`, and gives its usage.
    float fit_across(const Loaded& loaded, const Cut& cut, const DVec3& normal);
    void bound_usage(bool prism, std::span<const float> own_usages);
    DVec3 bending_moment(const Cut& cut) const;

    Detail detail_;
    std::vector<Element> elements_;
    std::size_t worst_ = 0;
    DVec3 center_{0};
    DVec3 normal_{0};
    DVec3 axis_{0};
    PreciseSix load_;  ///< What lies above does to what lies below, about the centre.
    double thrust_ = 0;
    double radius_ = 0;
    double opening_ = 0;
    double bending_ = 0;
};

}  // namespace sunder::stress
