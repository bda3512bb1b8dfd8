#pragma once

#include "structure/stress/section.h"

namespace sunder::stress {

/// What gives way under one solution.
struct Overloads {
    float peak_usage = 0;
    std::vector<std::uint32_t> overloaded;  ///< The worst first.
    std::vector<std::uint32_t> crushed;     ///< Those of them whose faces are destroyed, ascending.
};

/// Collects overloaded sections, and picks those that break now.
class Failures {
public:
    /// Returns its cost.
    std::uint64_t add(const Loaded& loaded, const Section& section);
    /// Of the sections whose usage is at least `least`.
    Overloads verdict(float least);

private:
    struct Failure {
        float usage;
        bool crushed;
        DVec3 center;
        DVec3 normal;
        double radius;
        std::vector<std::uint32_t> bonds;
    };

    std::vector<Failure> failures_;
};

}  // namespace sunder::stress
