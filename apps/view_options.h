// The arguments of `sunder view`. The viewer is a program of its own, so that nothing else loads a window system.
#pragma once

#include "options.h"

#include <array>
#include <optional>
#include <string>

namespace sunder {

struct ViewOptions {
    std::string source;        ///< A scene, a model or an example's name. Empty offers the examples.
    std::uint32_t frames = 0;  ///< Zero runs until the window is closed.
    double at = 0;
    glm::uvec2 size{1280, 800};
    std::vector<std::string> shown;
    std::string selected;
    float explode = 0;
    bool bare = false;
    bool paused = false;
    bool plain = false;
    std::optional<std::uint64_t> seed;
    std::uint32_t threads = 0;

    std::string picture;
    std::string save;
    std::string report;
    std::string bake;

    void declare(Options& options);
};

inline constexpr std::array<const char*, 6> overlay_names{"collision", "sleep", "bonds", "stress", "anchors", "joints"};

}  // namespace sunder
