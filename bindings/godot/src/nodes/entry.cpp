// Where Godot starts and ends the add-on.
#include "bridge/event.h"
#include "bridge/worlds.h"
#include "nodes/anchor.h"
#include "nodes/nodes.h"
#include "nodes/resources.h"

namespace sunder::godot {
namespace {

/// Starts the add-on's editor scripts, so that there is no plug-in for the user to enable.
class EditorStarter final : public Instance {
public:
    static constexpr const char* class_name = "SunderEditorStarter";

    void notify(int what) override {
        constexpr int ready = 13;
        if (what != ready) return;
        if (const Var script = load_resource("editor/plugin.gd")) self().call("add_child", script.call("new"));
    }
};

void start(void* /*data*/, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        declare_settings();
        EventObject::declare();
        Substance::declare();
        CrackPattern::declare();
        Rule::declare();
        CookedAsset::declare();
        Anchor::declare();
        declare_destructible();
        declare_pane();
        declare_cable();
        declare_ragdoll();
        declare_tongue();
        declare_world();
        engine().call("register_singleton", "Sunder", Var::create("Sunder"));
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        publish_help();
        Class::declare_hidden<EditorStarter>("EditorPlugin");
        api.editor_add_plugin(string_name(EditorStarter::class_name));
    }
}

void end(void* /*data*/, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        api.editor_remove_plugin(string_name(EditorStarter::class_name));
        unregister_class(EditorStarter::class_name);
    } else if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        end_simulations();
        forget_materials();
        forget_revisions();
        GDExtensionObjectPtr singleton = api.global_get_singleton(string_name("Sunder"));
        engine().call("unregister_singleton", "Sunder");
        api.object_destroy(singleton);
        unregister_classes();
        forget_names();
    }
}

}  // namespace
}  // namespace sunder::godot

#ifdef _WIN32
#define SUNDER_GODOT_EXPORT __declspec(dllexport)
#else
#define SUNDER_GODOT_EXPORT __attribute__((visibility("default")))
#endif

extern "C" SUNDER_GODOT_EXPORT GDExtensionBool sunder_godot_start(GDExtensionInterfaceGetProcAddress find,
                                                                  GDExtensionClassLibraryPtr library,
                                                                  GDExtensionInitialization* initialization) {
    *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, sunder::godot::start, sunder::godot::end};
    return sunder::godot::load_api(find, library);
}
