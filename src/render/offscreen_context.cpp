#include "render/offscreen_context.h"

#include "core/errors.h"

#define EGL_NO_X11
#include <epoxy/egl.h>

#ifdef __linux__
#include <dlfcn.h>
#endif

#include <array>
#include <vector>

namespace sunder {
namespace {

/// Epoxy aborts if it is called where a library is missing.
bool has_libraries() {
#ifdef __linux__
    if (dlopen("libOpenGL.so.0", RTLD_LAZY) == nullptr && dlopen("libGL.so.1", RTLD_LAZY) == nullptr) return false;
#endif
    return epoxy_has_egl() && epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_base");
}

/// Every graphics card, and then whatever the driver offers with no window system.
std::vector<EGLDisplay> list_displays() {
    if (!has_libraries()) return {};
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_device_enumeration")) {
        eglQueryDevicesEXT(devices.size(), devices.data(), &count);
    }
    std::vector<EGLDisplay> displays;
    displays.reserve(count + 1);
    // Drivers list a software device last.
    for (EGLint i = 0; i < count; ++i)
        displays.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
    displays.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
    return displays;
}

}  // namespace

Result<std::unique_ptr<OffscreenContext>> OffscreenContext::create() {
    const std::array<EGLint, 7> wanted{
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    for (EGLDisplay display : list_displays()) {
        if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) continue;
        EGLContext made = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted.data());
        if (made == EGL_NO_CONTEXT) continue;
        std::unique_ptr<OffscreenContext> context(new OffscreenContext(display, made));
        if (context->make_current()) return context;
    }
    return fail(
        ErrorCode::system,
        "pictures need OpenGL 3.3 through EGL, and no driver gives it; install libEGL, libOpenGL and Mesa, which "
        "needs no graphics card");
}

// The display is left initialised: every context in the process shares it.
OffscreenContext::~OffscreenContext() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

bool OffscreenContext::make_current() const {
    return eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE;
}

}  // namespace sunder
