#include "render/offscreen_context.h"

#include "core/errors.h"
#include "render/shared_library.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <cstdlib>
#include <string>
#include <vector>

namespace sunder {

struct OffscreenContext::Egl {
    PFNEGLGETPROCADDRESSPROC find = nullptr;
    EGLDisplay display = EGL_NO_DISPLAY;
    EGLContext context = EGL_NO_CONTEXT;

    template <class Function>
    Function function(const char* name) const {
        return reinterpret_cast<Function>(find(name));
    }

    bool make_current(EGLContext current) const {
        return function<PFNEGLMAKECURRENTPROC>("eglMakeCurrent")(display, EGL_NO_SURFACE, EGL_NO_SURFACE, current);
    }

    /// Every graphics card, and then whatever the driver offers with no window system.
    std::vector<EGLDisplay> displays() const {
        const auto get_display = function<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT");
        const auto query_devices = function<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
        if (get_display == nullptr) return {};
        std::array<EGLDeviceEXT, 16> devices{};
        EGLint count = 0;
        if (query_devices != nullptr) query_devices(devices.size(), devices.data(), &count);
        std::vector<EGLDisplay> found;
        found.reserve(count + 1);
        // Drivers list a software device last.
        for (EGLint i = 0; i < count; ++i) found.push_back(get_display(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
        found.push_back(get_display(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
        return found;
    }

    bool create_context() {
        if (display == EGL_NO_DISPLAY) return false;
        if (!function<PFNEGLINITIALIZEPROC>("eglInitialize")(display, nullptr, nullptr)) return false;
        if (!function<PFNEGLBINDAPIPROC>("eglBindAPI")(EGL_OPENGL_API)) return false;
        const std::array<EGLint, 7> wanted{
            EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
            EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
        const auto create = function<PFNEGLCREATECONTEXTPROC>("eglCreateContext");
        context = create(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted.data());
        return context != EGL_NO_CONTEXT && make_current(context);
    }

    /// A library that works stays loaded, as drivers do not survive being unloaded.
    bool open(const std::string& path) {
        void* library = open_library(path);
        if (library == nullptr) return false;
        find = reinterpret_cast<PFNEGLGETPROCADDRESSPROC>(find_symbol(library, "eglGetProcAddress"));
        if (find != nullptr) {
            for (EGLDisplay candidate : displays()) {
                display = candidate;
                if (create_context()) return true;
            }
        }
        close_library(library);
        return false;
    }

    /// Such a build of EGL finds the driver beside it only when it is told where to look.
    bool open_in_prefix(const std::string& prefix) {
        const DefaultVariable drivers("__EGL_VENDOR_LIBRARY_DIRS", prefix + "/share/glvnd/egl_vendor.d");
        return open(prefix + "/lib/libEGL.so.1");
    }

    bool open_any() {
        for (const std::string& path : system_library_paths("libEGL.so.1")) {
            if (open(path)) return true;
        }
        return open_in_prefix(SUNDER_EGL_PREFIX) || open("libEGL.so.1") || open("libEGL");
    }
};

Result<std::unique_ptr<OffscreenContext>> OffscreenContext::create() {
    auto egl = std::make_unique<Egl>();
    if (const char* chosen = std::getenv("SUNDER_EGL")) {
        if (!egl->open(chosen)) {
            return fail(ErrorCode::system, "SUNDER_EGL names ", chosen, ", which gives no OpenGL 3.3 context");
        }
    } else if (!egl->open_any()) {
        return fail(ErrorCode::system,
                    "pictures need OpenGL 3.3 through EGL, and no driver gives it; install Mesa, which needs no "
                    "graphics card, or set SUNDER_EGL to the path of an EGL library");
    }
    return std::unique_ptr<OffscreenContext>(new OffscreenContext(std::move(egl)));
}

OffscreenContext::OffscreenContext(std::unique_ptr<Egl> egl) : egl_(std::move(egl)) {}

// The display is left initialised: every context in the process shares it.
OffscreenContext::~OffscreenContext() {
    egl_->make_current(EGL_NO_CONTEXT);
    egl_->function<PFNEGLDESTROYCONTEXTPROC>("eglDestroyContext")(egl_->display, egl_->context);
}

void OffscreenContext::make_current() const {
    egl_->make_current(egl_->context);
}

Renderer::GlLoader OffscreenContext::loader() const {
    return egl_->find;
}

}  // namespace sunder
