#pragma once

#include "sunder/core/result.h"
#include "sunder/render/renderer.h"

#include <memory>

namespace sunder {

/// An OpenGL 3.3 core context with no window and no display, through EGL.
class OffscreenContext {
public:
    /// Tries the system's own EGL, where a graphics card's driver is, and then the one that Sunder was built beside.
    /// The environment variable SUNDER_EGL names the one library to try instead.
    static Result<std::unique_ptr<OffscreenContext>> create();
    ~OffscreenContext();

    void make_current() const;
    Renderer::GlLoader loader() const;

private:
    struct Egl;
    explicit OffscreenContext(std::unique_ptr<Egl> egl);
    std::unique_ptr<Egl> egl_;
};

}  // namespace sunder
