#pragma once

#include "capi/handles.h"
#include "core/float_mode.h"

#include <optional>

namespace sunder::capi {

/// The state of one call of the API: its context, and the first thing that went wrong.
class Frame {
public:
    explicit Frame(const char* function);
    ~Frame();

    /// Gives the object that the call is on, and works for its context from then on. Null after a failure.
    void* enter(std::uint64_t handle, std::string_view type);
    /// Another object of that context. Null after a failure.
    std::shared_ptr<void> borrow(std::uint64_t handle, std::string_view type);
    /// A handle for a new object.
    std::uint64_t publish(std::shared_ptr<void> object, std::string_view type);
    Context* context() const { return subject_.context.get(); }

    /// Lays the caller's def over `full`, which holds the defaults.
    void overlay(const void* def, void* full, std::size_t full_size);
    /// Writes the defaults in `full` to a def of any size.
    void fill(void* def, std::uint32_t size, const void* full, std::size_t full_size);
    /// Whether there is an array to read, of a size that can be copied.
    bool check_items(const void* items, std::size_t count, std::size_t item_bytes);

    bool ok() const { return !error_; }
    void fail(const Error& error);
    void fail_null();
    void fail_range(std::uint64_t value, std::uint64_t greatest);
    void fail_stale(std::string_view what);
    /// Says whether `needed` things fit in the caller's array.
    bool fits(std::size_t needed, std::uint32_t capacity);

    /// Keeps the message for sunder_last_error(), and tells the log.
    SunderStatus finish() const;

    const char* field = nullptr;  ///< The one that is being read, for messages.

private:
    bool check_size(std::uint32_t size);
    std::string place() const;

    KeepSubnormals exact_;
    const char* function_;
    Entry subject_;
    std::optional<AllocatorScope> scope_;  ///< Never empty: of malloc, until a context is entered.
    std::optional<Error> error_;
    bool incomplete_ = false;
};

}  // namespace sunder::capi
