#pragma once

#include "io/model_file.h"
#include "sunder/rig/skeleton.h"

namespace sunder {

/// Moves a clip from the nodes of its own file to the bones of the same names, whatever their case or namespace
/// ("mixamorig:Hips"). The two may differ in units, in their up axis and in the lengths of bones, but not in the
/// axes of the bones themselves.
Result<AnimationClip> retarget(const AnimationClip& clip, const std::vector<FileNode>& nodes, const Skeleton& skeleton,
                               Import& import);

}  // namespace sunder
