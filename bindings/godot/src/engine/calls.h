// The two ways in which Godot calls a method of the add-on: with Variants, and with values of known types.
#pragma once

#include "engine/classes.h"

namespace sunder::godot {

/// `method` is a Method, and `instance` an Instance.
void call_with_variants(void* method, void* instance, const GDExtensionConstVariantPtr* arguments, GDExtensionInt count,
                        GDExtensionVariantPtr result, GDExtensionCallError* error);
void call_with_values(void* method, void* instance, const GDExtensionConstTypePtr* arguments,
                      GDExtensionTypePtr result);

}  // namespace sunder::godot
