// The forces in the bonds of a standing structure. Pieces are rigid, and bonds are elastic over their true sections.
//
//     auto solver = StressSolver::create(nodes, bonds, strengths);
//     solver->settle();
//     StressSolver house = *solver;  // Shares everything until it is changed.
//     house.remove_node(7);
//     // Then, every step:
//     house.step();
//     for (std::uint32_t bond : house.overloaded()) ...  // Break them, and crack_bond() them after the loop.
#pragma once

#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/core/tasks.h"
#include "sunder/mesh/piece.h"

#include <cstdint>
#include <memory>
#include <span>

namespace sunder {

class Archive;

struct StressNode {
    float mass = 1;
    Vec3 center{0};  ///< Of mass, in the space of the bonds.
    bool anchored = false;
    float stiffness = 30e9F;  ///< Young's modulus. Only its ratio to that of other nodes counts.
};

/// In pascals. Infinity never breaks.
struct BondStrength {
    float tension = 5e6F;
    float compression = 80e6F;
    float shear = 12e6F;
    float friction = 0.7F;  ///< Between its faces, once it has cracked.
};

/// A force from outside, such as the weight of a body that lies on a piece. In the space of the bonds. It is spread
/// over about the thickness of what it presses on, so it does not crush a piece just because that is small.
struct PointLoad {
    std::uint32_t node = 0;
    Vec3 point{0};
    Vec3 force{0};
    bool operator==(const PointLoad&) const = default;
};

struct StressDef {
    Vec3 gravity{0, -9.81F, 0};  ///< In the space of the bonds.
    float tolerance = 1e-3F;     ///< The error in the bonds' forces, as a share of those forces, that is settled.
    /// What one step() may do, in units of about one bond visited once.
    std::uint32_t work_per_step = 120'000;
};

struct BondStress {
    Vec3 force{0};          ///< What piece `b` does to piece `a`, in newtons.
    Vec3 moment{0};         ///< Likewise, about the bond's centre.
    float tension = 0;      ///< The peak over the section, in pascals. Never below zero, as are the next two.
    float compression = 0;  ///< The peak over the section.
    float shear = 0;        ///< From sliding and twisting.
    /// The greatest ratio of stress to strength, with the stress evened out over the section of the member that the
    /// bond lies in. Above 1 that section gives way.
    float usage = 0;
};

/// Nodes and bonds keep the numbers that they were created with. Whatever has no path to an anchor is loose: it
/// carries only its point loads, against its own inertia. A copy costs nothing: it shares the graph for good, and the
/// solution until either is changed. The same calls give the same bits, for any executor and processor.
class StressSolver {
public:
    /// With no nodes, and settled.
    StressSolver();

    /// `strengths` has an entry for each bond, or one for all. A bond whose section is zero is taken as a square.
    static Result<StressSolver> create(std::span<const StressNode> nodes, std::span<const Bond> bonds,
                                       std::span<const BondStrength> strengths, const StressDef& def = {});

    /// These only take note, and leave the work to step(). Removing a thing twice does nothing.
    Status remove_bond(std::uint32_t bond);
    /// It holds no longer, but its faces carry compression and friction while other bonds keep both of its nodes in
    /// place. A bond that overloaded() lists for being crushed is removed.
    Status crack_bond(std::uint32_t bond);
    Status remove_node(std::uint32_t node);  ///< With its bonds.
    Status set_anchored(std::uint32_t node, bool anchored);
    Status set_gravity(const Vec3& gravity);
    /// Replaces all point loads. The same loads as before wake nothing.
    Status set_loads(std::span<const PointLoad> loads);

    /// Does one step's work, or none when settled. A solve that is under way is finished before later changes are
    /// taken up, so a stream of changes cannot starve it. True when it has just reached a new solution,
    /// as every solve does. A large structure is first solved in blocks of nodes, and what is far past its strength
    /// there is listed in overloaded() at once.
    bool step(Executor* executor = nullptr);
    /// Steps until settled.
    void settle(Executor* executor = nullptr);
    /// Whether the solution takes in every change so far.
    bool settled() const;

    /// The bonds that give way, the worst first. It is filled by a new solution, and emptied by the
    /// next change or step that has work to do. Bonds that the failure of a worse one may relieve are left for the
    /// next solution, so a beam breaks at its root and not all along. Valid until the next call that is not const.
    std::span<const std::uint32_t> overloaded() const;

    /// From the latest solution. All zero before the first, and for a bond that is gone or unknown.
    BondStress stress(std::uint32_t bond) const;
    /// The greatest usage of any bond in the latest solution.
    float peak_usage() const;

    /// Units of work done so far, by this solver and those that it was copied from.
    std::uint64_t work_done() const;

    /// Writes or reads all that has changed since create(), a solve under way included. It is read into a solver
    /// that was created from the same input, or a copy of one.
    friend void transfer(Archive& archive, StressSolver& solver);

private:
    struct State;
    State& edit();
    std::shared_ptr<State> state_;
};

}  // namespace sunder
