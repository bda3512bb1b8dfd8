#pragma once

#include <string>
#include <vector>

namespace sunder {

/// All that built_in_profile() takes.
const std::vector<std::string>& profile_names();

}  // namespace sunder
