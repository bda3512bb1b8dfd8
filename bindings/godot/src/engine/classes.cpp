#include "engine/classes.h"

#include "engine/calls.h"
#include "engine/help.h"

#include <algorithm>
#include <list>

namespace sunder::godot {

struct ClassRecord {
    std::string_view name;
    std::string_view base;
    Instance* (*make)() = nullptr;
    std::optional<HelpPage> help;  ///< None for a hidden class.
    std::list<Method> methods;
    std::list<Method> virtuals;
};

namespace {

std::list<ClassRecord> classes;

/// It points into itself.
class PropertyInfo {
public:
    PropertyInfo(std::string_view name, const TypeInfo& type, Hint hint = {})
        : text_(is_typed_array(type) ? type.class_name : hint.text) {
        const bool object = type.type == GDEXTENSION_VARIANT_TYPE_OBJECT;
        info = {type.type,
                string_name(name),
                string_name(object ? type.class_name : ""),
                is_typed_array(type) ? Hint::array : hint.kind,
                text_.get(),
                hint.usage};
    }

    GDExtensionPropertyInfo info{};

private:
    static bool is_typed_array(const TypeInfo& type) {
        return type.type == GDEXTENSION_VARIANT_TYPE_ARRAY && !type.class_name.empty();
    }

    RawString text_;
};

GDExtensionObjectPtr create_object(void* data, GDExtensionBool finish) {
    static const GDExtensionInstanceBindingCallbacks no_callbacks{};
    const ClassRecord& record = *static_cast<ClassRecord*>(data);
    Instance* instance = record.make();
    instance->object = api.classdb_construct_object2(string_name(record.base));
    api.object_set_instance(instance->object, string_name(record.name), instance);
    api.object_set_instance_binding(instance->object, api.library, instance, &no_callbacks);
    if (finish != 0) finish_construction(instance->object);
    return instance->object;
}

void* find_virtual(void* data, GDExtensionConstStringNamePtr name, std::uint32_t /*hash*/) {
    const auto wanted = Var::from(GDEXTENSION_VARIANT_TYPE_STRING_NAME, name).as<std::string>();
    std::list<Method>& virtuals = static_cast<ClassRecord*>(data)->virtuals;
    const auto found = std::ranges::find(virtuals, wanted, &Method::name);
    return found != virtuals.end() ? &*found : nullptr;
}

void register_method(ClassRecord& record, Method described) {
    Method& method = record.methods.emplace_back(std::move(described));
    std::list<PropertyInfo> storage;
    std::vector<GDExtensionPropertyInfo> arguments;
    std::vector<GDExtensionVariantPtr> fallbacks;
    for (Argument& argument : method.arguments) {
        arguments.push_back(storage.emplace_back(argument.name, argument.type).info);
        if (argument.fallback) fallbacks.push_back(&*argument.fallback);
    }
    std::vector metadata(arguments.size(), GDEXTENSION_METHOD_ARGUMENT_METADATA_NONE);
    PropertyInfo result("", method.result.value_or(TypeInfo()));
    const GDExtensionClassMethodInfo info{.name = string_name(method.name),
                                          .method_userdata = &method,
                                          .call_func = call_with_variants,
                                          .ptrcall_func = call_with_values,
                                          .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
                                          .has_return_value = method.result.has_value(),
                                          .return_value_info = &result.info,
                                          .argument_count = static_cast<std::uint32_t>(arguments.size()),
                                          .arguments_info = arguments.data(),
                                          .arguments_metadata = metadata.data(),
                                          .default_argument_count = static_cast<std::uint32_t>(fallbacks.size()),
                                          .default_arguments = fallbacks.data()};
    api.classdb_register_extension_class_method(api.library, string_name(record.name), &info);
}

}  // namespace

Instance* instance_of(const Var& object) {
    GDExtensionObjectPtr found = api.object_get_instance_from_id(object.number());
    return found != nullptr ? static_cast<Instance*>(api.object_get_instance_binding(found, api.library, nullptr))
                            : nullptr;
}

Class::Class(std::string_view name, std::string_view base, Instance* (*make)(), std::string_view brief,
             std::string_view details)
    : record_(&classes.emplace_back(ClassRecord{name, base, make})) {
    if (!brief.empty()) record_->help.emplace(name, base, brief, details);
    const GDExtensionClassCreationInfo4 info{
        .is_exposed = !brief.empty(),
        .notification_func = [](void* instance, std::int32_t what,
                                GDExtensionBool) { static_cast<Instance*>(instance)->notify(what); },
        .create_instance_func = create_object,
        .free_instance_func = [](void*, void* instance) { delete static_cast<Instance*>(instance); },
        .get_virtual_call_data_func = find_virtual,
        .call_virtual_with_data_func =
            [](void* instance, GDExtensionConstStringNamePtr, void* method, const GDExtensionConstTypePtr* arguments,
               GDExtensionTypePtr result) { call_with_values(method, instance, arguments, result); },
        .class_userdata = record_};
    api.classdb_register_extension_class4(api.library, string_name(name), string_name(base), &info);
}

void Class::group(std::string_view name, std::string_view prefix) {
    api.classdb_register_extension_class_property_group(api.library, string_name(record_->name), RawString(name).get(),
                                                        RawString(prefix).get());
}

void Class::signal(std::string_view name, std::string_view help) {
    const PropertyInfo event("event", Object<"SunderEvent">::info);
    api.classdb_register_extension_class_signal(api.library, string_name(record_->name), string_name(name), &event.info,
                                                1);
    record_->help->add_signal(name, help);
}

void Class::constants(std::string_view name, std::initializer_list<std::array<std::string_view, 2>> values) {
    for (int value = 0; const auto& [constant, help] : values) {
        api.classdb_register_extension_class_integer_constant(api.library, string_name(record_->name),
                                                              string_name(name), string_name(constant), value, false);
        record_->help->add_constant(constant, value++, name, help);
    }
}

void Class::add_field(std::string_view name, TypeInfo type, Method::Function get, Method::Function set,
                      const Hint& hint, std::string_view help) {
    Method setter{.function = set, .arguments = {"value"}};
    setter.arguments[0].type = type;
    add_property(name, {.function = get, .result = type}, std::move(setter), hint, help);
}

void Class::add_property(std::string_view name, Method getter, Method setter, Hint hint, std::string_view help) {
    const TypeInfo type = *getter.result;
    const std::string get = getter.name = "get_" + std::string(name);
    const std::string set = setter.name = "set_" + std::string(name);
    if (hint.kind == Hint::choice) setter.choices = hint.text;
    if (hint.kind == Hint::resource) hint.text = type.class_name;
    register_method(*record_, std::move(getter));
    register_method(*record_, std::move(setter));
    const PropertyInfo property(name, type, hint);
    api.classdb_register_extension_class_property(api.library, string_name(record_->name), &property.info,
                                                  string_name(set), string_name(get));
    record_->help->add_property(name, type, help);
}

void Class::add_method(std::string_view name, Method method, std::initializer_list<Argument> arguments,
                       std::string_view help) {
    method.name = name;
    for (std::size_t i = 0; const Argument& argument : arguments) {
        method.arguments[i].name = argument.name;
        method.arguments[i++].fallback = argument.fallback;
    }
    record_->help->add_method(method, help);
    register_method(*record_, std::move(method));
}

void Class::add_virtual(std::string_view name, Method method) {
    method.name = name;
    record_->virtuals.push_back(std::move(method));
}

void publish_help() {
    const auto load = reinterpret_cast<GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars>(
        api.find("editor_help_load_xml_from_utf8_chars"));
    for (const ClassRecord& record : classes) {
        if (record.help) load(record.help->xml().c_str());
    }
}

void unregister_class(std::string_view name) {
    api.classdb_unregister_extension_class(api.library, string_name(name));
    classes.remove_if([&](const ClassRecord& record) { return record.name == name; });
}

void unregister_classes() {
    while (!classes.empty()) unregister_class(classes.back().name);
}

}  // namespace sunder::godot
