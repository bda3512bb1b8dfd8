// A body that runs into what stands, or is driven into it, must know within the step whether that gives way. The
// structure's own solver would take many steps, so only the pieces round the place are solved, as if all beyond them
// were rock. Everything is in the asset's space.
#pragma once

#include "sunder/asset/hits.h"

#include <array>

namespace sunder {

struct PressedPiece {
    std::uint32_t piece = 0;
    Vec3 point{0};
};

struct WreckPress {
    std::span<const PressedPiece> pieces;  ///< At least one, each once. They share the force evenly.
    Vec3 way{0, 0, -1};                    ///< Of unit length.
    float force = 0;
    float speed = 0;
};

struct PressOutcome {
    float usage = 0;       ///< The force over that at which it gives way. Zero if it held.
    float mass_freed = 0;  ///< Of what was pushed out.
};

/// The kilograms that a blow on a piece must set moving before anything bends.
float mass_in_the_way(const Wreck& wreck, std::uint32_t piece, const Vec3& way);

/// The last few presses that a wreck has borne, so that to lean on a wall costs one solve. It never changes an answer.
struct WithstoodPresses {
    std::array<std::uint64_t, 16> keys{};
    std::size_t next = 0;
};

/// `history` is any number that changes with the wreck's bonds.
Result<PressOutcome> take_press(Wreck& wreck, const WreckPress& press, std::uint64_t history, WithstoodPresses& borne,
                                HitEffects& effects, Executor* executor);

}  // namespace sunder
