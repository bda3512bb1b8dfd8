// Scaling and storing a GlassDef.
#pragma once

#include "core/archive.h"
#include "sunder/glass/glass_def.h"

namespace sunder {

GlassDef scaled(GlassDef def, const Vec3& scale);

/// Covers all of a def that decides where the cracks go.
std::uint64_t fingerprint_of(GlassDef def);

/// All but `meshes`, and what the next one is for.
void transfer(Archive& archive, GlassDef& def);
void transfer_surface(Archive& archive, GlassDef& def);

}  // namespace sunder
