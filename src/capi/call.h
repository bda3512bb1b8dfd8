// Makes a C function of a C++ one:
//
//     return SUNDER_CALL(world, &Panes::hit, Maybe(touched), pane, hit);
//
// finds the handle's object, converts each argument to the type of its parameter, calls the function unless any of
// that failed, and hands the result to a sink. The object is the first argument, unless it is a context.
#pragma once

#include "capi/mirror.h"
#include "core/errors.h"

#include <functional>
#include <span>

namespace sunder::capi {

/// In place of a handle, for a call that has no context; and of a sink, for one that gives only a status.
inline constexpr struct None {
    void check(Frame&) const {}
} none;

/// A sink for one value that the caller may not want.
template <class C>
struct Maybe {
    explicit Maybe(C* to) : target(to) {}
    void check(Frame&) const {}
    template <class V>
    void put(Frame&, const V& value) const {
        if (target != nullptr) *target = given<C>(value);
    }
    C* target;
};

/// A sink for one value.
template <class C>
struct Into : Maybe<C> {
    explicit Into(C* to) : Maybe<C>(to) {}
    void check(Frame& frame) const {
        if (this->target == nullptr) frame.fail_null();
    }
};

/// A sink for a new object. The handle is null if the call fails.
template <class C>
struct Made {
    explicit Made(C* to) : target(to) {}
    void check(Frame& frame) const {
        if (target == nullptr) return frame.fail_null();
        *target = {};
    }
    template <class V>
    void put(Frame& frame, V&& value) const {
        using Object = std::remove_const_t<typename Held<C>::type>;
        if constexpr (is_a<std::remove_cvref_t<V>, std::shared_ptr>) {
            target->bits = frame.publish(std::const_pointer_cast<Object>(value), Held<C>::name);
        } else {
            put(frame, std::make_shared<Object>(Object{std::forward<V>(value)}));
        }
    }
    C* target;
};

/// A sink for a range of values. The count is zero if the call fails.
template <class C>
struct List {
    List(C* to, std::uint32_t room, std::uint32_t* total) : target(to), capacity(room), count(total) {}
    void check(Frame& frame) const {
        if (count != nullptr) *count = 0;
        if (target == nullptr && capacity > 0) frame.fail_null();
    }
    template <class Range>
    void put(Frame& frame, const Range& values) const {
        if (count != nullptr) *count = static_cast<std::uint32_t>(values.size());
        if (target == nullptr) return;
        const std::size_t written = frame.fits(values.size(), capacity) ? values.size() : capacity;
        for (std::size_t i = 0; i < written; ++i) target[i] = given<C>(values[i]);
    }
    C* target;
    std::uint32_t capacity;
    std::uint32_t* count;
};

/// What holds an argument for the length of a call.
template <class Parameter>
struct Storage : std::type_identity<Parameter> {};
template <class V>
struct Storage<std::span<const V>> : std::type_identity<std::vector<V>> {};
template <>
struct Storage<std::string_view> : std::type_identity<std::string> {};
template <class Parameter>
using Stored = typename Storage<std::remove_cvref_t<Parameter>>::type;

template <class... Parameters>
struct Types {};
template <class R, class... Parameters>
Types<Parameters...> parameters_of(R (*)(Parameters...));
template <class R, class Self, class... Parameters>
Types<Self&, Parameters...> parameters_of(R (Self::*)(Parameters...));
template <class R, class Self, class... Parameters>
Types<Self&, Parameters...> parameters_of(R (Self::*)(Parameters...) const);
/// Before version 21, Clang would work out a trailing return type ahead of the constraint, without end.
template <class Lambda>
    requires std::is_class_v<Lambda>
auto parameters_of(Lambda lambda) {
    return decltype(parameters_of(+lambda))();
}

/// Picks one of the overloads of a method by its parameters: `with<const BodyDef&>(&World::add)`.
template <class... Parameters>
inline constexpr auto with = []<class R, class Self>(R (Self::*method)(Parameters...)) { return method; };

/// An object that has a knows() for a type of id is asked about each, so that a stale one is always an error.
template <class V, class Object, class C>
V argument(Frame& frame, const Object& object, const C& c) {
    V value{};
    take(frame, c, value);
    if constexpr (requires { object.knows(value); }) {
        if (!object.knows(value)) frame.fail_stale("id");
    }
    return value;
}

template <class Sink, class Outcome>
void deliver(Frame& frame, const Sink& sink, Outcome&& outcome) {
    using Plain = std::remove_cvref_t<Outcome>;
    if constexpr (is_a<Plain, Result> || std::same_as<Plain, Status>) {
        if (!outcome) return frame.fail(outcome.error());
    }
    if constexpr (std::same_as<Sink, None>) {
    } else if constexpr (is_a<Plain, Result>) {
        sink.put(frame, std::move(*outcome));
    } else {
        sink.put(frame, std::forward<Outcome>(outcome));
    }
}

template <class... Parameters, class Object, class Function, class Sink, class... Arguments>
void run(Types<Parameters...>, Frame& frame, Object& object, Function function, const Sink& sink,
         const Arguments&... arguments) {
    [&](Stored<Parameters>&&... values) {
        if (frame.ok()) deliver(frame, sink, function(std::move(values)...));
    }(argument<Stored<Parameters>>(frame, object, arguments)...);
}

template <class Self, class... Parameters, class Object, class Function, class Sink, class... Arguments>
    requires(sizeof...(Parameters) == sizeof...(Arguments))
void run_on(Types<Self, Parameters...>, Frame& frame, Object& object, Function function, const Sink& sink,
            const Arguments&... arguments) {
    const auto bound = [&](Stored<Parameters>&&... values) -> decltype(auto) {
        return std::invoke(function, static_cast<std::remove_cvref_t<Self>&>(object), std::move(values)...);
    };
    run(Types<Parameters...>{}, frame, object, bound, sink, arguments...);
}

template <class Subject, class Function, class Sink, class... Arguments>
SunderStatus call(const char* name, Subject subject, Function function, Sink sink, const Arguments&... arguments) {
    Frame frame(name);
    using Parameters = decltype(parameters_of(function));
    if constexpr (std::same_as<Subject, None>) {
        sink.check(frame);
        run(Parameters{}, frame, none, function, sink, arguments...);
    } else {
        using Object = typename Held<Subject>::type;
        auto* object = static_cast<Object*>(frame.enter(subject.bits, Held<Subject>::name));
        sink.check(frame);
        if (object == nullptr) return frame.finish();
        if constexpr (std::same_as<Object, Context>) {
            run(Parameters{}, frame, *object, function, sink, arguments...);
        } else {
            run_on(Parameters{}, frame, *object, function, sink, arguments...);
        }
    }
    return frame.finish();
}

template <class C>
SunderStatus init(const char* name, C* def, std::uint32_t size, const C& defaults) {
    Frame frame(name);
    frame.fill(def, size, &defaults, sizeof(defaults));
    return frame.finish();
}

template <class C>
SunderStatus destroy(const char* name, C handle) {
    Frame frame(name);
    if (frame.enter(handle.bits, Held<C>::name) != nullptr) remove_handle(handle.bits);
    return frame.finish();
}

/// Refuses a number that is past the end of a list. `what` is one of its items: "piece".
inline Status check_index(std::string_view what, std::uint32_t index, std::size_t count) {
    if (index < count) return {};
    return invalid("there is no ", what, ' ', index, ": there are ", count);
}

#define SUNDER_CALL(...) call(__func__, __VA_ARGS__)

/// Defines sunder_<name>_init(), from the defaults of the C++ type of that name.
#define SUNDER_INIT(name, Name)                                                  \
    SunderStatus sunder_##name##_init(Sunder##Name* def, uint32_t struct_size) { \
        return init(__func__, def, struct_size, given<Sunder##Name, Name>({}));  \
    }

#define SUNDER_DESTROY(name, Name)                              \
    SunderStatus sunder_##name##_destroy(Sunder##Name handle) { \
        return destroy(__func__, handle);                       \
    }

}  // namespace sunder::capi
