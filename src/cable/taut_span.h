// A span that runs round something has a taut line, along which its host limits its length. While that bears a load,
// the nodes are not simulated: they lie on the line. So no number of segments is too few to get round a pulley.
#pragma once

#include "cable/state.h"
#include "cable/tightener.h"

namespace sunder {

class LineStepper {
public:
    /// Moves the line of a span that has one, or is straight. True if the span lies on it, and so has taken its whole
    /// step.
    bool step(Cable& cable, std::uint32_t index, const CableStep& step);
    /// After the nodes have been stepped: finds the line again from where they lie, unless it is all but taut.
    void follow_nodes(Cable& cable, std::uint32_t index, const CableStep& step);
    /// Pulls a sketched line tight round the cable's colliders, between steps.
    void tighten(Cable& cable, std::uint32_t index, bool bears_wraps);

private:
    LineSetting setting_for(const Cable& cable, const CableSpan& span, double seconds, bool bears_wraps);
    void sketch_from_nodes(CableSpan& span, double radius);

    Tightener tightener_;
    std::vector<Obstacle> obstacles_;
    std::vector<std::pair<std::array<double, 2>, DVec3>>
        near_;  ///< Places along the span, and on the skins beside them.
};

/// How much longer than its line a span must be, at the most, for its straight segments to get round.
double bulge_of(const CableSpan& span);

/// Hands a span that lies on its line back to its nodes.
void slacken(CableSpan& span);

/// The points of such a span, which gather where it turns, and how far along it each is.
void publish_taut_span(Cable& cable, std::uint32_t index);

}  // namespace sunder
