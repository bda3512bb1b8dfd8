// Rigs that the project makes for its own examples, tests and benchmarks.
#pragma once

#include "sunder/rig/skin.h"

#include <cstdint>

namespace sunder {

/// A mannequin 1.75 m tall that stands on its origin and faces +Z. Its bones are hips, spine, chest and head, and
/// upper_arm, forearm, hand, thigh, shin and foot with _l and _r. Its animations are idle, walk and struggle.
Rig sample_figure();

/// It hangs from a ceiling at its origin. Its bones are base, head, mouth, and tongue_0 to tongue_20, which reach
/// 3.2 m down from the mouth. Its animations are sway, and swallow, which draws tongue_0 up the throat by 2 m.
Rig sample_monster();

/// A tongue on its own, down -Y from the origin, with the bones tongue_0 to tongue_<links>.
Rig sample_tongue(float length, std::uint32_t links, float radius);

/// How a chain looks by default: that tongue, with the bones bone_0 to bone_<links> as roots, and one material. With a
/// radius of zero it has the bones alone.
Rig chain_skin(float length, std::uint32_t links, float radius);

}  // namespace sunder
