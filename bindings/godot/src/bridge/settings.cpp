#include "bridge/settings.h"

#include "engine/classes.h"

namespace sunder::godot {
namespace {

template <class Visitor>
void for_each_setting(Settings& settings, const Visitor& visit) {
    visit("sunder/physics/collision_layers", settings.collision_layers, {Hint::layers});
    visit("sunder/physics/threads", settings.threads, range("0,64,1"));
    visit("sunder/physics/solidity", settings.solidity, range("0.1,10,0.01,or_greater"));
    visit("sunder/characters/mass", settings.character_mass, range("1,500,1,or_greater,suffix:kg"));
    visit("sunder/debris/most_awake", settings.most_awake, range("0,10000,1,or_greater"));
    visit("sunder/debris/most_in_all", settings.most_debris, range("0,50000,1,or_greater"));
    visit("sunder/debris/dust_and_chips", settings.effects, {});
}

}  // namespace

void declare_settings() {
    const Var project = Var::singleton("ProjectSettings");
    Settings defaults;
    for_each_setting(defaults, [&](const char* name, const Var& value, const Hint& hint) {
        if (!project.call("has_setting", name)) project.call("set_setting", name, value);
        project.call("set_initial_value", name, value);
        project.call("set_as_basic", name, true);
        Dictionary info;
        info.set("name", name);
        info.set("type", value.type());
        info.set("hint", hint.kind);
        info.set("hint_string", hint.text);
        project.call("add_property_info", info);
    });
}

Settings read_settings() {
    Settings settings;
    for_each_setting(settings, []<class T>(const char* name, T& value, const Hint& /*hint*/) {
        value = Var::singleton("ProjectSettings").call("get_setting_with_override", name).as<T>();
    });
    return settings;
}

}  // namespace sunder::godot
