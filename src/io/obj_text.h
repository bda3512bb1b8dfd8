#pragma once

#include "sunder/core/math.h"
#include "sunder/core/result.h"

#include <string>
#include <string_view>
#include <vector>

namespace sunder {

/// Stands for a space in the name of an object, which Assimp would cut off there.
inline constexpr char obj_name_space = '\x1F';

struct TidyObj {
    std::string text;
    DVec3 origin{0};                     ///< Taken off every position.
    std::vector<std::string> libraries;  ///< The material files that it names.
};

/// Rewrites an OBJ file in the one plain form that Assimp is sure to read rightly. Assimp names no line in its
/// errors, reads some faults as zeros, and holds floats; so this checks every number and index, and moves a model
/// that is far from the origin while it is still in double precision.
Result<TidyObj> tidy_obj(std::string_view source);

}  // namespace sunder
