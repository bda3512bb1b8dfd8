#include "sunder/render/renderer.h"

#ifdef __linux__
#include <dlfcn.h>
#endif

namespace sunder {

// The window system later asks for this driver by its bare name, and is given the copy that is already loaded.
void prefer_system_driver() {
#ifdef __linux__
    for (const std::string folder :
         {"/usr/lib/x86_64-linux-gnu", "/usr/lib/aarch64-linux-gnu", "/usr/lib64", "/usr/lib"}) {
        if (dlopen((folder + "/libGLX_mesa.so.0").c_str(), RTLD_LAZY) != nullptr) return;
    }
#endif
}

}  // namespace sunder
