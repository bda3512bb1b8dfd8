// Copies values between C and C++: take() reads what the caller gave, and give() writes what it gets. A struct needs
// only a SUNDER_MIRROR that lists its fields, which have one name on both sides. Odd ones overload the two functions.
#pragma once

#include "capi/frame.h"
#include "sunder/core/id.h"
#include "sunder/core/math.h"
#include "sunder/world/ids.h"

#include <concepts>
#include <cstring>
#include <vector>

namespace sunder::capi {

template <class C>
struct Mirror;

/// The greatest value of an enum.
template <class Enum>
struct Last;

/// An array of the caller's.
template <class C>
struct Items {
    Items() = default;
    Items(const C* items, std::size_t how_many) : first(items), count(how_many) {}
    const C* first = nullptr;
    std::size_t count = 0;
};

/// As an argument, it stands for the call's context, which is also its executor.
inline constexpr struct OwnContext {
} own_context;

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Parts>
inline constexpr bool is_a<Template<Parts...>, Template> = true;

template <class C>
concept Def = requires(C c) { c.struct_size; };
template <class C>
concept Mirrored = requires { sizeof(Mirror<C>); };
template <class C>
concept Handle = requires { Held<C>::name; };
template <class V>
concept AnyId = is_a<V, Id> || std::same_as<V, ObjectId>;

/// Copies the bytes of vectors, matrices and boxes.
template <class From, class To>
void copy_bits(const From& from, To& to) {
    static_assert(sizeof(From) == sizeof(To) && std::is_trivially_copyable_v<From> && std::is_trivially_copyable_v<To>);
    std::memcpy(static_cast<void*>(&to), &from, sizeof(To));
}

struct Giver {
    template <class V>
    bool present(SunderFlag& flag, const std::optional<V>& value) const {
        flag = value.has_value();
        return value.has_value();
    }
    template <class C, class V>
    void operator()(const char*, C&& c, const V& value) const {
        give(*this, value, c);
    }
};

struct Taker {
    Frame& frame;

    template <class V>
    bool present(SunderFlag flag, const V&) const {
        return flag != 0;
    }
    template <class C, class V>
    void operator()(const char* name, const C& c, V& value) const {
        const char* outer = std::exchange(frame.field, name);
        take(frame, c, value);
        frame.field = outer;
    }
};

inline void give(Giver, const Quat& value, SunderQuat& c) {
    c = {value.x, value.y, value.z, value.w};
}

inline void take(Frame&, const SunderQuat& c, Quat& value) {
    value = c.x == 0 && c.y == 0 && c.z == 0 && c.w == 0 ? no_rotation : Quat::wxyz(c.w, c.x, c.y, c.z);
}

inline void give(Giver, const std::string& value, const char*& c) {
    c = value.empty() ? nullptr : value.c_str();
}

/// `c` starts as zeros, which is how arrays, nested defs and handles stay.
template <class V, class C>
void give(Giver giver, const V& value, C& c) {
    if constexpr (std::is_pointer_v<C> || is_a<C, Items> || Handle<C>) {
    } else if constexpr (is_a<V, std::optional>) {
        if (value) give(giver, *value, c);
    } else if constexpr (Mirrored<C>) {
        Mirror<C>::fields(giver, c, value);
    } else if constexpr (std::is_array_v<C>) {
        for (std::size_t i = 0; i < std::size(c); ++i) give(giver, value[i], c[i]);
    } else if constexpr (AnyId<V>) {
        c.bits = ObjectId(value).packed();
    } else if constexpr (std::is_arithmetic_v<C>) {
        c = static_cast<C>(value);
    } else {
        copy_bits(value, c);
    }
}

template <class C, class V>
C given(const V& value) {
    C c{};
    give(Giver{}, value, c);
    return c;
}

template <class C, class V>
void take_pointed(Frame& frame, const C* c, V& value) {
    if (c == nullptr) {
        if (!Def<C> && !is_a<V, std::optional>) frame.fail_null();
    } else if constexpr (is_a<V, std::optional>) {
        take(frame, c, value.emplace());
    } else if constexpr (Def<C>) {
        C full = given<C>(value);
        frame.overlay(c, &full, sizeof(full));
        if (frame.ok()) take(frame, full, value);
    } else {
        take(frame, *c, value);
    }
}

template <class C, class V>
void take_items(Frame& frame, Items<C> items, std::vector<V>& values) {
    if (!frame.check_items(static_cast<const void*>(items.first), items.count, sizeof(V))) return;
    values.resize(items.count);
    for (std::size_t i = 0; i < items.count; ++i) take(frame, items.first[i], values[i]);
}

template <class C, class V>
void take_handle(Frame& frame, C handle, V& value) {
    auto object = std::static_pointer_cast<typename Held<C>::type>(frame.borrow(handle.bits, Held<C>::name));
    if constexpr (is_a<V, std::shared_ptr>) {
        value = std::move(object);
    } else if (object != nullptr) {
        value = *object;
    }
}

template <class V>
void take_number(Frame& frame, std::uint64_t number, V& value) {
    std::uint64_t greatest = 0;
    if constexpr (std::is_enum_v<V>) {
        greatest = Last<V>::value;
    } else {
        greatest = std::numeric_limits<V>::max();
    }
    if (number > greatest) return frame.fail_range(number, greatest);
    value = static_cast<V>(number);
}

/// `value` starts with its defaults, which null defs and empty arrays leave it.
template <class C, class V>
void take(Frame& frame, const C& c, V& value) {
    if constexpr (std::same_as<C, V> || std::same_as<V, bool>) {
        value = c;
    } else if constexpr (std::same_as<C, double> && std::same_as<V, float>) {
        value = static_cast<float>(c);  // A float that is added to a def could fall in the old one's padding.
    } else if constexpr (std::same_as<C, OwnContext>) {
        value = frame.context();
    } else if constexpr (std::same_as<C, const char*>) {
        value = c != nullptr ? c : "";
    } else if constexpr (std::is_pointer_v<C>) {
        take_pointed(frame, c, value);
    } else if constexpr (is_a<V, std::optional>) {
        take(frame, c, value.emplace());
    } else if constexpr (is_a<C, Items>) {
        take_items(frame, c, value);
    } else if constexpr (Mirrored<C>) {
        Mirror<C>::fields(Taker{frame}, c, value);
    } else if constexpr (std::is_array_v<C>) {
        for (std::size_t i = 0; i < std::size(c); ++i) take(frame, c[i], value[i]);
    } else if constexpr (Handle<C>) {
        take_handle(frame, c, value);
    } else if constexpr (std::same_as<V, ObjectId>) {
        value = ObjectId::unpacked(c.bits);
    } else if constexpr (is_a<V, Id>) {
        value = ObjectId::unpacked(c.bits).template as<V>();
    } else if constexpr (std::unsigned_integral<C> && !std::same_as<V, std::byte>) {
        take_number(frame, c, value);
    } else {
        copy_bits(c, value);
    }
}

// SUNDER_EACH_FIELD(a, b) is SUNDER_FIELD(a) SUNDER_FIELD(b), for up to 40 fields.
#define SUNDER_PARENS ()
#define SUNDER_SCAN(...) SUNDER_SCAN9(SUNDER_SCAN9(SUNDER_SCAN9(__VA_ARGS__)))
#define SUNDER_SCAN9(...) SUNDER_SCAN3(SUNDER_SCAN3(SUNDER_SCAN3(__VA_ARGS__)))
#define SUNDER_SCAN3(...) SUNDER_SCAN1(SUNDER_SCAN1(SUNDER_SCAN1(__VA_ARGS__)))
#define SUNDER_SCAN1(...) __VA_ARGS__
#define SUNDER_NEXT_FIELD() SUNDER_FIELDS
#define SUNDER_FIELDS(name, ...) SUNDER_FIELD(name) __VA_OPT__(SUNDER_NEXT_FIELD SUNDER_PARENS(__VA_ARGS__))
#define SUNDER_EACH_FIELD(...) SUNDER_SCAN(SUNDER_FIELDS(__VA_ARGS__))

/// A field `x` brings its `has_x` and `x_count` with it.
#define SUNDER_FIELD(name)                                                                      \
    present = true;                                                                             \
    if constexpr (requires { c.has_##name; }) present = pass.present(c.has_##name, value.name); \
    if constexpr (requires { c.name##_count; }) {                                               \
        if (present) pass(#name, Items(c.name, c.name##_count), value.name);                    \
    } else if (present) {                                                                       \
        pass(#name, c.name, value.name);                                                        \
    }

#define SUNDER_MIRROR(Name, ...)                        \
    template <>                                         \
    struct Mirror<Sunder##Name> {                       \
        template <class Pass, class C, class V>         \
        static void fields(Pass pass, C& c, V& value) { \
            bool present = true;                        \
            SUNDER_EACH_FIELD(__VA_ARGS__)              \
        }                                               \
    }

/// Names the last value of an enum on both sides.
#define SUNDER_ENUM(last, c_last)                                              \
    template <>                                                                \
    struct Last<decltype(last)> : std::integral_constant<unsigned, (c_last)> { \
        static_assert(static_cast<unsigned>(last) == value);                   \
    }

SUNDER_MIRROR(Pose, position, rotation);
SUNDER_MIRROR(Transform, position, rotation, scale);

}  // namespace sunder::capi
