// The impulses that meet many linear conditions on the velocities of bodies at once. The equations are factored
// directly, within the envelope of their matrix (Jennings, 1966), so no ratio of masses slows them down.
#pragma once

#include "sunder/core/id.h"
#include "sunder/core/math.h"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

/// A velocity and a spin about a centre of mass, or a force and a torque.
struct Twist {
    DVec3 linear{0};
    DVec3 angular{0};

    void add(const Twist& other, double times) {
        linear += times * other.linear;
        angular += times * other.angular;
    }
    double dot(const Twist& other) const { return glm::dot(linear, other.linear) + glm::dot(angular, other.angular); }
};

struct MovingMass {
    bool dynamic = false;
    DVec3 inverse_mass{0};  ///< Along each axis, some of which may be locked.
    DMat3 inverse_inertia{0};
    Twist velocity;

    Twist response(const Twist& impulse) const {
        return {inverse_mass * impulse.linear, inverse_inertia * impulse.angular};
    }
};

/// One way in which two bodies may part. A positive impulse draws them together.
struct ConstraintRow {
    std::array<std::uint32_t, 2> bodies{};
    std::array<Twist, 2> gauges;  ///< Their dot products with the velocities add up to the speed of parting,
    double speed = 0;             ///< which is to be this,
    double softness = 0;          ///< and this for each unit of impulse.
    /// The share of its own give by which each solve holds back, so that redundant conditions have an answer.
    double caution = 0;
    double impulse = 0;
    double share = 1;  ///< Of the impulse of its run.
};

/// Freedoms that follow one another and make one condition: their speeds add up, and their impulses are in proportion.
struct ConstraintRowRun {
    std::uint32_t first = 0;
    std::uint32_t count = 1;
};

class ImpulseSystem {
public:
    std::vector<MovingMass> bodies;
    std::vector<ConstraintRow> freedoms;
    /// The conditions that hold. The work grows with the square of how far apart those of any one body are.
    std::vector<ConstraintRowRun> runs;

    std::span<ConstraintRow> freedoms_of(const ConstraintRowRun& run) {
        return std::span(freedoms).subspan(run.first, run.count);
    }
    /// The speed of parting that a unit impulse takes away.
    double give(const ConstraintRow& freedom) const;
    /// How much faster it parts than it is to.
    double excess(const ConstraintRow& freedom) const;
    /// Adds to its impulse, and changes the velocities.
    void pull(ConstraintRow& freedom, double impulse);

    /// After any change but to velocities, speeds and impulses.
    void factor();
    /// Pulls on every run until none has an excess.
    void solve();

private:
    /// What one run does to one body.
    struct Term {
        std::uint32_t row = 0;
        std::uint32_t earlier = no_index;  ///< The last term of the same body.
        Twist gauge;
        Twist response;
    };
    /// The part of a row before the diagonal, and of the column above it.
    struct Row {
        std::uint32_t first = 0;
        std::size_t start = 0;
        double pivot = 0;  ///< Its inverse, once it is factored.
    };

    void list_terms();
    void assemble();

    std::vector<Term> terms_;
    std::vector<std::uint32_t> last_terms_;  ///< For each body.
    std::vector<Row> rows_;
    std::vector<double> lower_;
    std::vector<double> upper_;
    std::vector<double> changes_;
};

}  // namespace sunder
