#include "engine/api.h"

#include <functional>
#include <mutex>
#include <unordered_map>

namespace sunder::godot {
namespace {

struct TextHash : std::hash<std::string_view> {
    using is_transparent = void;
};

std::mutex names_mutex;
std::unordered_map<std::string, void*, TextHash, std::equal_to<>> names;  // A StringName is one pointer.

}  // namespace

Api api;

bool load_api(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
    const auto load = [&]<class Function>(Function& function, const char* name) {
        function = reinterpret_cast<Function>(find(name));
        return function != nullptr;
    };
    api.library = library;
#define SUNDER_GODOT_LOAD(type, name) \
    if (!load(api.name, #name)) return false;
    SUNDER_GODOT_FUNCTIONS(SUNDER_GODOT_LOAD)
#undef SUNDER_GODOT_LOAD
    api.find = find;
    return true;
}

void* string_name(std::string_view text) {
    const std::scoped_lock lock(names_mutex);
    auto found = names.find(text);
    if (found == names.end()) {
        found = names.emplace(text, nullptr).first;
        api.string_name_new_with_utf8_chars_and_len(static_cast<void*>(&found->second), found->first.c_str(),
                                                    std::ssize(text));
    }
    return static_cast<void*>(&found->second);
}

void forget_names() {
    const GDExtensionPtrDestructor destroy = api.variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING_NAME);
    for (auto& [text, name] : names) destroy(static_cast<void*>(&name));
    names.clear();
}

void print_error(const std::string& message) {
    api.print_error(message.c_str(), "Sunder", "addons/sunder", 0, false);
}

void print_warning(const std::string& message) {
    api.print_warning(message.c_str(), "Sunder", "addons/sunder", 0, false);
}

}  // namespace sunder::godot
