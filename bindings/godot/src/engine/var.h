// Godot's Variant. The add-on calls the engine by name, as a script does, so it needs no generated classes and no
// hashes of one version's methods.
#pragma once

#include "engine/api.h"
#include "sunder/core/math.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace sunder::godot {

using Bytes = std::vector<std::byte>;
using ObjectNumber = std::uint64_t;  ///< Godot's instance id, which never names a second object.

enum class Rid : std::uint64_t { none };  // NOLINT(performance-enum-size): it has any value that Godot gives it.

struct Color {
    float r = 1;
    float g = 1;
    float b = 1;
    float a = 1;
};

/// A Mat4 is a Transform3D.
class Var {
public:
    Var() = default;
    Var(const Var& other) { api.variant_new_copy(this, &other); }
    Var(Var&& other) noexcept : bits_(std::exchange(other.bits_, {})) {}
    Var& operator=(Var other) noexcept {
        std::swap(bits_, other.bits_);
        return *this;
    }
    ~Var();

    Var(bool value);
    Var(std::int64_t value);
    Var(double value);
    template <class T>
        requires std::is_integral_v<T> || std::is_enum_v<T>
    Var(T value) : Var(static_cast<std::int64_t>(value)) {}
    Var(std::string_view text);
    Var(const char* text) : Var(std::string_view(text)) {}
    Var(const std::string& text) : Var(std::string_view(text)) {}
    Var(const Vec2& value);
    Var(const Vec3& value);
    Var(const Quat& value);
    Var(const Color& value);
    Var(const Aabb& value);
    Var(const Mat4& value);
    Var(Rid value);
    Var(const Bytes& bytes);
    Var(const void* pointer) = delete;

    /// From a value in Godot's own layout.
    static Var from(Type type, const void* value);
    static Var empty(Type type);
    static Var array(std::span<const Var> items = {});
    static Var typed_array(std::string_view class_name);
    /// A packed array, whose elements are made of the numbers in `items`.
    template <class T>
    static Var packed(Type type, const std::vector<T>& items) {
        return packed(type, std::as_bytes(std::span(items)));
    }
    static Var packed(Type type, std::span<const std::byte> bytes);
    /// Calls `function` with `data` and the first argument, if there is one.
    static Var callable(void (*function)(std::uint64_t data, const Var& argument), std::uint64_t data = 0);

    static Var create(std::string_view class_name);
    static Var singleton(std::string_view name);
    /// Nil once the object is freed.
    static Var find(ObjectNumber number);

    Type type() const { return api.variant_get_type(this); }
    /// As in a script: false for nil, zero, an empty list and a freed object.
    explicit operator bool() const { return api.variant_booleanize(this) != 0; }
    ObjectNumber number() const { return api.variant_get_object_instance_id(this); }
    bool is(std::string_view class_name) const;

    /// Any type that a Var can be made from, converted as Godot does.
    template <class T>
    T as() const {
        if constexpr (std::is_base_of_v<Var, T>) {
            return T{*this};
        } else if constexpr (std::is_same_v<T, bool>) {
            return bool(*this);
        } else if constexpr (std::is_floating_point_v<T>) {
            return static_cast<T>(read<double>(GDEXTENSION_VARIANT_TYPE_FLOAT));
        } else if constexpr (std::is_same_v<T, Rid>) {
            return read<Rid>(GDEXTENSION_VARIANT_TYPE_RID);
        } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
            return static_cast<T>(read<std::int64_t>(GDEXTENSION_VARIANT_TYPE_INT));
        } else {
            T value;
            convert(value);
            return value;
        }
    }
    /// The numbers of a packed array, in groups that make a T. Empty for anything else.
    template <class T>
    std::vector<T> unpacked() const {
        const std::span<const std::byte> bytes = packed_bytes();
        const std::span values(reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T));
        return {values.begin(), values.end()};
    }

    /// A call that Godot refuses prints an error and gives nil.
    template <class... Arguments>
    Var call(std::string_view method, const Arguments&... arguments) const {
        return call_with(method, {address_of(arguments)...});
    }
    Var get(std::string_view property) const;
    Var operator[](const Var& key) const;
    void set(const Var& key, const Var& value);
    int size() const { return call("size").as<int>(); }
    std::vector<Var> items() const;

private:
    static const Var* address_of(const Var& argument) { return &argument; }
    template <class T>
    T read(Type type) const {
        T value{};
        api.get_variant_to_type_constructor(type)(static_cast<void*>(&value), const_cast<Var*>(this));
        return value;
    }
    void convert(std::string& value) const;
    void convert(Vec2& value) const;
    void convert(Vec3& value) const;
    void convert(Color& value) const;
    void convert(Aabb& value) const;
    void convert(Mat4& value) const;
    void convert(Bytes& value) const;
    std::span<std::byte> packed_bytes() const;
    Var call_with(std::string_view method, std::initializer_list<const Var*> arguments) const;

    std::array<std::uint64_t, 3> bits_{};  // All zero is nil.
};

/// A String in Godot's own layout, for the calls that take no Variant.
class RawString {
public:
    explicit RawString(std::string_view text);
    RawString(const RawString&) = delete;
    RawString& operator=(const RawString&) = delete;
    ~RawString();

    void* get() { return static_cast<void*>(&string_); }

private:
    void* string_ = nullptr;
};

/// Does what Godot leaves to whoever constructs an object.
void finish_construction(GDExtensionObjectPtr object);

}  // namespace sunder::godot
