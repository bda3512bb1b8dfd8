// How every call that can fail says so. Nothing in Sunder throws, prints or aborts on bad input.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

namespace sunder {

enum class ErrorCode : std::uint8_t {
    invalid_argument = 1,  ///< A value is out of range, not finite, or at odds with another.
    stale_id,              ///< The id was never given out, or what it named is gone.
    not_found,             ///< No file, node, bone or other name like that.
    bad_mesh,              ///< The mesh cannot be used as it is.
    bad_data,              ///< A file or buffer is damaged, cut off, or made for something else.
    newer_version,         ///< A file or buffer was written by a later Sunder.
    limit_exceeded,        ///< See sunder/core/limits.h, or the capacities of a world.
    system,                ///< Not the input's fault: a full disk, no graphics context.
    incompatible,          ///< A packet is from a Sunder that breaks things in another way.
};

struct Error {
    ErrorCode code = ErrorCode::invalid_argument;
    std::string message;  ///< Names the cause and, where there is one, the cure.
};

/// Prints the message to standard error, and aborts.
[[noreturn]] void stop_for(const Error& error);

/// A value, or the error that stood in its way. Test it first: to take a value that is not there stops the program,
/// with the error's message.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return value_.has_value(); }
    const Error& error() const { return error_; }

    T& operator*() & {
        check();
        return *value_;
    }
    const T& operator*() const& {
        check();
        return *value_;
    }
    T operator*() && { return std::move(**this); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }

private:
    void check() const {
        if (!value_) stop_for(error_);
    }

    std::optional<T> value_;
    Error error_;
};

/// Success, as `{}`, or an error.
class [[nodiscard]] Status {
public:
    Status() = default;
    Status(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return !error_.has_value(); }
    const Error& error() const { return *error_; }

private:
    std::optional<Error> error_;
};

}  // namespace sunder
