#pragma once

#include "structure/stress/hierarchy.h"

namespace sunder::stress {

/// One V-cycle: a cheap guess at the motion that balances a load.
class Multigrid {
public:
    /// Empties every vector.
    void reset(const Hierarchy& hierarchy);
    /// Then fills them with zeros. True when it is done.
    bool make_room(const Hierarchy& hierarchy, Budget& budget);

    /// From load() to motion(). True when it is done.
    bool advance(const Hierarchy& hierarchy, Budget& budget);

    Six* load() { return vectors_.front().load.data(); }
    const Six* motion() const { return vectors_.front().motion.data(); }

private:
    enum class Pass : std::uint8_t { down, gather, direct, spread, up };

    struct Vectors {
        std::vector<Six> load;
        std::vector<Six> motion;
        std::vector<Six> rest;
    };

    bool run_pass(const Hierarchy& hierarchy, Budget& budget);

    std::vector<Vectors> vectors_;
    std::vector<double> scratch_;
    Pass pass_ = Pass::down;
    std::uint32_t depth_ = 0;
    std::uint32_t cursor_ = 0;
};

}  // namespace sunder::stress
