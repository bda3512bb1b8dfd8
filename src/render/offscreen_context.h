#pragma once

#include "sunder/core/result.h"

#include <memory>

namespace sunder {

/// An OpenGL 3.3 core context with no window and no display, through EGL.
class OffscreenContext {
public:
    /// On the first graphics card that gives one, or else in software. It is left current.
    static Result<std::unique_ptr<OffscreenContext>> create();
    OffscreenContext(const OffscreenContext&) = delete;
    OffscreenContext& operator=(const OffscreenContext&) = delete;
    ~OffscreenContext();

    bool make_current() const;

private:
    OffscreenContext(void* display, void* context) : display_(display), context_(context) {}

    void* display_;
    void* context_;
};

}  // namespace sunder
