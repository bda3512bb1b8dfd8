// The functions of Godot's C interface that the add-on calls. All of them are in Godot 4.4.
#pragma once

#include <gdextension_interface.h>

#include <string>
#include <string_view>

namespace sunder::godot {

#define SUNDER_GODOT_FUNCTIONS(X)                                                                      \
    X(PrintError, print_error)                                                                         \
    X(PrintWarning, print_warning)                                                                     \
    X(VariantNewCopy, variant_new_copy)                                                                \
    X(VariantDestroy, variant_destroy)                                                                 \
    X(VariantCall, variant_call)                                                                       \
    X(VariantConstruct, variant_construct)                                                             \
    X(VariantGet, variant_get)                                                                         \
    X(VariantSet, variant_set)                                                                         \
    X(VariantGetNamed, variant_get_named)                                                              \
    X(VariantGetType, variant_get_type)                                                                \
    X(VariantBooleanize, variant_booleanize)                                                           \
    X(VariantCanConvertStrict, variant_can_convert_strict)                                             \
    X(VariantGetTypeName, variant_get_type_name)                                                       \
    X(VariantGetObjectInstanceId, variant_get_object_instance_id)                                      \
    X(VariantGetPtrDestructor, variant_get_ptr_destructor)                                             \
    X(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)                                   \
    X(GetVariantFromTypeConstructor, get_variant_from_type_constructor)                                \
    X(GetVariantToTypeConstructor, get_variant_to_type_constructor)                                    \
    X(StringNewWithUtf8CharsAndLen2, string_new_with_utf8_chars_and_len2)                              \
    X(StringToUtf8Chars, string_to_utf8_chars)                                                         \
    X(StringNameNewWithUtf8CharsAndLen, string_name_new_with_utf8_chars_and_len)                       \
    X(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)                                  \
    X(PackedInt32ArrayOperatorIndex, packed_int32_array_operator_index)                                \
    X(PackedFloat32ArrayOperatorIndex, packed_float32_array_operator_index)                            \
    X(PackedVector2ArrayOperatorIndex, packed_vector2_array_operator_index)                            \
    X(PackedVector3ArrayOperatorIndex, packed_vector3_array_operator_index)                            \
    X(PackedColorArrayOperatorIndex, packed_color_array_operator_index)                                \
    X(ArraySetTyped, array_set_typed)                                                                  \
    X(ObjectMethodBindPtrcall, object_method_bind_ptrcall)                                             \
    X(ObjectDestroy, object_destroy)                                                                   \
    X(ObjectSetInstance, object_set_instance)                                                          \
    X(ObjectGetInstanceBinding, object_get_instance_binding)                                           \
    X(ObjectSetInstanceBinding, object_set_instance_binding)                                           \
    X(ObjectGetInstanceFromId, object_get_instance_from_id)                                            \
    X(GlobalGetSingleton, global_get_singleton)                                                        \
    X(RefSetObject, ref_set_object)                                                                    \
    X(CallableCustomCreate2, callable_custom_create2)                                                  \
    X(ClassdbConstructObject2, classdb_construct_object2)                                              \
    X(ClassdbGetMethodBind, classdb_get_method_bind)                                                   \
    X(ClassdbRegisterExtensionClass4, classdb_register_extension_class4)                               \
    X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)                    \
    X(ClassdbRegisterExtensionClassProperty, classdb_register_extension_class_property)                \
    X(ClassdbRegisterExtensionClassPropertyGroup, classdb_register_extension_class_property_group)     \
    X(ClassdbRegisterExtensionClassSignal, classdb_register_extension_class_signal)                    \
    X(ClassdbRegisterExtensionClassIntegerConstant, classdb_register_extension_class_integer_constant) \
    X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)                             \
    X(EditorAddPlugin, editor_add_plugin)                                                              \
    X(EditorRemovePlugin, editor_remove_plugin)

using Type = GDExtensionVariantType;

struct Api {
#define SUNDER_GODOT_DECLARE(type, name) GDExtensionInterface##type name = nullptr;
    SUNDER_GODOT_FUNCTIONS(SUNDER_GODOT_DECLARE)
#undef SUNDER_GODOT_DECLARE
    GDExtensionInterfaceGetProcAddress find = nullptr;  ///< For those that only the editor has.
    GDExtensionClassLibraryPtr library = nullptr;
};

extern Api api;

/// False if this Godot lacks one of the functions.
bool load_api(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

/// A StringName that lasts until forget_names(). Any thread may ask for one.
void* string_name(std::string_view text);
void forget_names();

/// To Godot's console and debugger.
void print_error(const std::string& message);
void print_warning(const std::string& message);

}  // namespace sunder::godot
