// A user's own fracture sites, as text.
#pragma once

#include "sunder/core/math.h"
#include "sunder/core/result.h"

#include <string>
#include <string_view>
#include <vector>

namespace sunder {

/// Three numbers a line, with spaces, tabs, commas or semicolons between them. Blank lines, comments after `#` or
/// `//`, and a heading of "x y z" are skipped. An error names its line.
Result<std::vector<DVec3>> parse_sites(std::string_view lines);

Result<std::vector<DVec3>> load_sites(const std::string& path);

}  // namespace sunder
