// Declares C++ classes to Godot. One line gives a member its place in scripts, in the inspector and in the help.
#pragma once

#include "engine/var.h"

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <utility>

namespace sunder::godot {

/// The C++ half of an object of one of the add-on's classes.
class Instance {
public:
    virtual ~Instance() = default;

    /// Not while a RefCounted is being made or freed.
    Var self() const { return Var::from(GDEXTENSION_VARIANT_TYPE_OBJECT, static_cast<const void*>(&object)); }
    virtual void notify(int /*what*/) {}
    virtual void on_property_set() {}
    /// In place of a dynamic cast.
    virtual bool is_member() const { return false; }

    GDExtensionObjectPtr object = nullptr;
};

/// Null unless `object` is of the class `T::class_name`.
Instance* instance_of(const Var& object);
template <class T>
T* instance_as(const Var& object) {
    return object.is(T::class_name) ? static_cast<T*>(instance_of(object)) : nullptr;
}

struct TypeInfo {
    Type type = GDEXTENSION_VARIANT_TYPE_NIL;
    std::string_view class_name;  ///< Of an object, or of the elements of an array.
};

template <std::size_t N>
struct Literal {
    constexpr Literal(const char (&letters)[N]) { std::copy_n(letters, N, text); }
    char text[N]{};
};

/// A Var whose type scripts are told.
template <Type T, Literal Name = "">
struct Typed : Var {
    Typed() : Var(T == GDEXTENSION_VARIANT_TYPE_OBJECT ? Var() : empty(T)) {}
    Typed(const Var& value) : Var(value) {}
    static constexpr TypeInfo info{T, Name.text};
};
template <Literal Name>
using Object = Typed<GDEXTENSION_VARIANT_TYPE_OBJECT, Name>;
template <Literal Name>
using ArrayOf = Typed<GDEXTENSION_VARIANT_TYPE_ARRAY, Name>;
using Dictionary = Typed<GDEXTENSION_VARIANT_TYPE_DICTIONARY>;
using NodePath = Typed<GDEXTENSION_VARIANT_TYPE_NODE_PATH>;
using Strings = Typed<GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY>;

template <class T>
constexpr TypeInfo type_of() {
    if constexpr (std::is_base_of_v<Var, T>) return T::info;
    if (std::is_same_v<T, bool>) return {GDEXTENSION_VARIANT_TYPE_BOOL};
    if (std::is_same_v<T, Rid>) return {GDEXTENSION_VARIANT_TYPE_RID};
    if (std::is_integral_v<T> || std::is_enum_v<T>) return {GDEXTENSION_VARIANT_TYPE_INT};
    if (std::is_floating_point_v<T>) return {GDEXTENSION_VARIANT_TYPE_FLOAT};
    if (std::is_same_v<T, std::string>) return {GDEXTENSION_VARIANT_TYPE_STRING};
    if (std::is_same_v<T, Vec2>) return {GDEXTENSION_VARIANT_TYPE_VECTOR2};
    if (std::is_same_v<T, Vec3>) return {GDEXTENSION_VARIANT_TYPE_VECTOR3};
    if (std::is_same_v<T, Color>) return {GDEXTENSION_VARIANT_TYPE_COLOR};
    if (std::is_same_v<T, Aabb>) return {GDEXTENSION_VARIANT_TYPE_AABB};
    if (std::is_same_v<T, Bytes>) return {GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY};
    return {};
}

/// How the inspector shows a property. The numbers are Godot's PropertyHint and PropertyUsageFlags.
struct Hint {
    enum Kind : std::uint8_t { none = 0, range = 1, choice = 2, layers = 11, resource = 17, array = 31 };
    enum Usage : std::uint8_t { scripts_only = 0, stored = 2, shown = 4, stored_and_shown = 6 };

    Kind kind = none;
    std::string_view text;
    Usage usage = stored_and_shown;
};

constexpr Hint range(std::string_view text) {
    return {Hint::range, text};
}
/// For an enum. A number that is none of the choices is refused.
constexpr Hint choice(std::string_view names) {
    return {Hint::choice, names};
}

struct Argument {
    Argument(const char* called) : name(called) {}
    Argument(const char* called, Var otherwise) : name(called), fallback(std::move(otherwise)) {}

    std::string_view name;
    std::optional<Var> fallback;
    TypeInfo type;
};

struct Method {
    using Function = Var (*)(Instance&, const Var* arguments);

    std::string name;
    Function function = nullptr;
    std::vector<Argument> arguments;
    std::optional<TypeInfo> result;
    std::string_view choices;  ///< Of the setter of an enum.
};

namespace detail {

template <auto Function, class Result, class Self, class... Arguments>
Method describe() {
    Method method{.function = [](Instance& instance, [[maybe_unused]] const Var* arguments) {
        return [&]<std::size_t... I>(std::index_sequence<I...>) -> Var {
            if constexpr (std::is_void_v<Result>) {
                (static_cast<Self&>(instance).*Function)(arguments[I].as<std::decay_t<Arguments>>()...);
                return {};
            } else {
                return (static_cast<Self&>(instance).*Function)(arguments[I].as<std::decay_t<Arguments>>()...);
            }
        }(std::index_sequence_for<Arguments...>());
    }};
    if constexpr (!std::is_void_v<Result>) method.result = type_of<Result>();
    method.arguments.assign(sizeof...(Arguments), "value");
    [[maybe_unused]] std::size_t next = 0;
    ((method.arguments[next++].type = type_of<std::decay_t<Arguments>>()), ...);
    return method;
}

template <auto Function, class Result, class Self, class... Arguments>
Method describe(Result (Self::*)(Arguments...)) {
    return describe<Function, Result, Self, Arguments...>();
}

template <auto Function, class Result, class Self, class... Arguments>
Method describe(Result (Self::*)(Arguments...) const) {
    return describe<Function, Result, Self, Arguments...>();
}

}  // namespace detail

struct ClassRecord;

/// Help is in the BBCode of Godot's class reference. All texts must be literals.
class Class {
public:
    template <class T>
    static Class declare(std::string_view base, std::string_view brief, std::string_view details = {}) {
        return {T::class_name, base, []() -> Instance* { return new T; }, brief, details};
    }
    /// For a class that users never see.
    template <class T>
    static Class declare_hidden(std::string_view base) {
        return declare<T>(base, {});
    }

    template <auto Function>
    void method(std::string_view name, std::initializer_list<Argument> arguments, std::string_view help) {
        add_method(name, detail::describe<Function>(Function), arguments, help);
    }
    /// One of Godot's virtual methods, whose arguments it does not take.
    template <auto Function>
    void implement(std::string_view name) {
        add_virtual(name, detail::describe<Function>(Function));
    }
    /// Setting it calls Instance::on_property_set().
    template <auto Field>
    void property(std::string_view name, const Hint& hint, std::string_view help) {
        add_field<Field>(Field, name, hint, help);
    }
    template <auto Getter, auto Setter>
    void property(std::string_view name, const Hint& hint, std::string_view help) {
        add_property(name, detail::describe<Getter>(Getter), detail::describe<Setter>(Setter), hint, help);
    }
    /// The inspector folds the properties that follow under this name, and leaves out their prefix.
    void group(std::string_view name, std::string_view prefix = {});
    /// It has one argument, a SunderEvent.
    void signal(std::string_view name, std::string_view help);
    /// Numbered from zero. Each is a name and its help.
    void constants(std::string_view name, std::initializer_list<std::array<std::string_view, 2>> values);

private:
    Class(std::string_view name, std::string_view base, Instance* (*make)(), std::string_view brief,
          std::string_view details);

    template <auto Field, class T, class Self>
    void add_field(T Self::*, std::string_view name, const Hint& hint, std::string_view help) {
        const auto get = [](Instance& instance, const Var*) -> Var { return static_cast<Self&>(instance).*Field; };
        const auto set = [](Instance& instance, const Var* value) -> Var {
            static_cast<Self&>(instance).*Field = value->as<T>();
            instance.on_property_set();
            return {};
        };
        add_field(name, type_of<T>(), get, set, hint, help);
    }
    void add_field(std::string_view name, TypeInfo type, Method::Function get, Method::Function set, const Hint& hint,
                   std::string_view help);
    void add_property(std::string_view name, Method getter, Method setter, Hint hint, std::string_view help);
    void add_method(std::string_view name, Method method, std::initializer_list<Argument> arguments,
                    std::string_view help);
    void add_virtual(std::string_view name, Method method);

    ClassRecord* record_;
};

/// Gives the editor the help of every class.
void publish_help();
void unregister_class(std::string_view name);
void unregister_classes();

}  // namespace sunder::godot
