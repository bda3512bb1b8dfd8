// The solver's inner loops, each over the rows from `begin` up to `end`. Vectors have one more entry than their
// level has rows: the ground's, which is zero in a motion and ignored in a load.
#pragma once

#include "structure/stress/level.h"

namespace sunder::stress {

/// Gauss-Seidel from no motion, towards the ground. Leaves in `rest` the load that is not yet balanced.
void sweep_down(const Level& level, Rows rows, const Six* load, Six* motion, Six* rest);
/// Adds each row's `rest` to its aggregate's load.
void gather_loads(const Level& level, Rows rows, const Six* rest, Six* coarse_load);
/// Moves each row with its aggregate, and copies `load` to `rest`.
void spread_motions(const Level& level, Rows rows, const Six* coarse_motion, Six* motion, const Six* load, Six* rest);
/// Gauss-Seidel away from the ground. Uses up `rest`.
void sweep_up(const Level& level, Rows rows, Six* motion, Six* rest);

/// Adds to `load` what it takes to hold `motion`. Returns twice the energy in the rows' links.
double add_reactions(const Level& level, Rows rows, const Six* motion, Six* load);
double dot(Rows rows, const Six* a, const Six* b);
/// `result` = `a` + `scale` `b`. It may be either of them.
void add_scaled(Rows rows, const Six* a, float scale, const Six* b, Six* result);

}  // namespace sunder::stress
