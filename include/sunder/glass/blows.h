// What bodies and blasts do to glass, for any physics engine. Everything is in the pane's space.
#pragma once

#include "sunder/glass/glass.h"
#include "sunder/glass/settings.h"
#include "sunder/mesh/blast.h"

#include <algorithm>
#include <cstdint>
#include <optional>

namespace sunder {

/// A body that runs into the glass that is held.
struct GlassContact {
    Vec3 point{0};
    Vec3 normal{0, 0, 1};  ///< Out of the glass, towards the body.
    float speed = 0;       ///< At which the two close.
    Vec3 velocity{0};      ///< Of the body.
    float mass = 1;        ///< May be infinite.
    Vec3 center{0};        ///< Of the body,
    float radius = 0.1F;   ///< and the radius of the hole that it needs to pass head on.
    std::uint32_t seed = 0;
};

/// The blow that a body deals.
struct GlassBlow {
    GlassHit hit;
    bool passes = true;   ///< If not, the glass cracks and stops it.
    float toll = 0;       ///< N s that the cracks take from it,
    float most_loss = 0;  ///< and the most that it loses in all.

    /// What a body that passes loses along the normal, in N s, to glass that broke like this.
    SUNDER_INLINE float loss(bool touched, float impulse) const {
        return touched ? (std::min)(toll + impulse, most_loss) : 0;
    }
};

/// A charge as the radius and speed that do the same to one pane, which is how blow_of() and throw_shards() take it.
/// Nothing, if it would throw the glass at no more than `solidity` m/s. Any other blast stays as it is.
std::optional<BlastDef> blast_on_glass(const GlassDef& def, const BlastDef& blast, float solidity = 2);

/// Nothing, if it is too gentle to crack the glass or does not reach it. The settings and the input must be valid.
std::optional<GlassBlow> blow_of(const GlassDef& def, const GlassContact& contact, const GlassSettings& settings = {});
std::optional<GlassHit> blow_of(const GlassDef& def, const BlastDef& blast, const GlassSettings& settings = {});

/// Has what a blast broke out leave with it, at speeds that differ enough for the shards not to fly as one sheet.
void throw_shards(GlassBreak& result, const BlastDef& blast, std::uint32_t seed);

/// These check their input, find the blow and deal it. The break's impulse is all that the body loses, if the glass
/// was touched.
Result<GlassBreak> take_contact(Glass& glass, const GlassContact& contact, const GlassSettings& settings = {});
Result<GlassBreak> take_blast(Glass& glass, const BlastDef& blast, std::uint32_t seed = 0,
                              const GlassSettings& settings = {});

}  // namespace sunder
