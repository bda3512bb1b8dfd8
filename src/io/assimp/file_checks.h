// Checks that come before Assimp, which trusts the counts in a file: it would fill the memory, or read a file that
// is cut off as a smaller model.
#pragma once

#include "sunder/core/result.h"

#include <string_view>

namespace sunder {

Status check_stl(std::string_view file);
Status check_ply(std::string_view file);

}  // namespace sunder
