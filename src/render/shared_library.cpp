#include "render/shared_library.h"

#include "sunder/render/renderer.h"

#include <cstdlib>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace sunder {

#ifdef _WIN32

void* open_library(const std::string& path) {
    return LoadLibraryA(path.c_str());
}

void* find_symbol(void* library, const char* name) {
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

void close_library(void* library) {
    FreeLibrary(static_cast<HMODULE>(library));
}

static void set_variable(const char* name, const char* value) {
    _putenv_s(name, value != nullptr ? value : "");
}

#else

void* open_library(const std::string& path) {
    return dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
}

void* find_symbol(void* library, const char* name) {
    return dlsym(library, name);
}

void close_library(void* library) {
    dlclose(library);
}

static void set_variable(const char* name, const char* value) {
    value != nullptr ? setenv(name, value, 1) : unsetenv(name);
}

#endif

std::vector<std::string> system_library_paths(const std::string& name) {
    return {"/usr/lib/x86_64-linux-gnu/" + name, "/usr/lib/aarch64-linux-gnu/" + name, "/usr/lib64/" + name,
            "/usr/lib/" + name};
}

DefaultVariable::DefaultVariable(const char* name, const std::string& value)
    : name_(std::getenv(name) == nullptr ? name : nullptr) {
    if (name_ != nullptr) set_variable(name_, value.c_str());
}

DefaultVariable::~DefaultVariable() {
    if (name_ != nullptr) set_variable(name_, nullptr);
}

// The window system later asks for this driver by its bare name, and is given the copy that is already loaded.
void prefer_system_driver() {
    for (const std::string& path : system_library_paths("libGLX_mesa.so.0")) {
        if (open_library(path) != nullptr) return;
    }
}

}  // namespace sunder
