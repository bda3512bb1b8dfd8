// Models by other people are not part of the project. Tests find them in the folder that SUNDER_MODELS names.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <string>

#define SKIP_WITHOUT_REAL_MODELS() \
    if (std::getenv("SUNDER_MODELS") == nullptr) GTEST_SKIP() << "SUNDER_MODELS is not set"

namespace sunder::test {

inline std::string real_model(const std::string& name) {
    const char* folder = std::getenv("SUNDER_MODELS");
    return std::string(folder != nullptr ? folder : ".") + "/" + name;
}

/// The scenes that use those models are in a folder beside them.
inline std::string real_scene(const std::string& name) {
    return real_model("../scenes/" + name);
}

}  // namespace sunder::test
