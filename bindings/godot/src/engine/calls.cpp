#include "engine/calls.h"

#include <algorithm>

namespace sunder::godot {
namespace {

bool fits(const Var& value, const TypeInfo& wanted) {
    if (api.variant_can_convert_strict(value.type(), wanted.type) == 0) return false;
    return wanted.type != GDEXTENSION_VARIANT_TYPE_OBJECT || !value || value.is(wanted.class_name);
}

Var converted(const Var& value, Type type) {
    if (value.type() == type) return value;
    Var made;
    GDExtensionCallError error{};
    const GDExtensionConstVariantPtr argument = &value;
    if (type != GDEXTENSION_VARIANT_TYPE_OBJECT) api.variant_construct(type, &made, &argument, 1, &error);
    return made;
}

Var invoke(const Method& method, void* instance, const std::vector<Var>& arguments) {
    if (!method.choices.empty()) {
        const auto chosen = arguments[0].as<std::int64_t>();
        if (chosen < 0 || chosen > std::ranges::count(method.choices, ',')) {
            print_error(method.name + "(): " + std::to_string(chosen) + " is none of " + std::string(method.choices) +
                        ", which count from 0.");
            return {};
        }
    }
    return method.function(*static_cast<Instance*>(instance), arguments.data());
}

void store(Var value, Type type, GDExtensionTypePtr place) {
    if (type == GDEXTENSION_VARIANT_TYPE_OBJECT && value.is("RefCounted")) {
        return api.ref_set_object(place, api.object_get_instance_from_id(value.number()));
    }
    // The place already holds an empty value, which may own memory.
    if (const GDExtensionPtrDestructor destroy = api.variant_get_ptr_destructor(type)) destroy(place);
    api.get_variant_to_type_constructor(type)(place, &value);
}

}  // namespace

void call_with_variants(void* method, void* instance, const GDExtensionConstVariantPtr* arguments, GDExtensionInt count,
                        GDExtensionVariantPtr result, GDExtensionCallError* error) {
    const Method& called = *static_cast<const Method*>(method);
    const auto most = static_cast<std::int32_t>(called.arguments.size());
    *error = {GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, most};
    if (count > most) return;
    std::vector<Var> values;
    for (std::int32_t i = 0; i < most; ++i) {
        const Argument& argument = called.arguments[i];
        *error = {GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, i + 1};
        if (i >= count && !argument.fallback) return;
        const Var& value = i < count ? *static_cast<const Var*>(arguments[i]) : *argument.fallback;
        *error = {GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i, static_cast<std::int32_t>(argument.type.type)};
        if (!fits(value, argument.type)) return;
        values.push_back(converted(value, argument.type.type));
    }
    error->error = GDEXTENSION_CALL_OK;
    *static_cast<Var*>(result) = invoke(called, instance, values);
}

void call_with_values(void* method, void* instance, const GDExtensionConstTypePtr* arguments,
                      GDExtensionTypePtr result) {
    const Method& called = *static_cast<const Method*>(method);
    std::vector<Var> values;
    for (std::size_t i = 0; const Argument& argument : called.arguments) {
        const void* value = arguments[i++];
        values.push_back(value != nullptr ? Var::from(argument.type.type, value) : Var());
    }
    Var made = invoke(called, instance, values);
    if (called.result) store(std::move(made), called.result->type, result);
}

}  // namespace sunder::godot
