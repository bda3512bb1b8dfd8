#pragma once

#include <atomic>
#include <memory>
#include <type_traits>

namespace sunder {

/// A value or an array that takes one pointer until it is first asked for, which any thread may do.
template <class T>
class Lazy {
public:
    using Element = std::remove_extent_t<T>;

    Lazy() = default;
    Lazy(const Lazy&) = delete;
    Lazy& operator=(const Lazy&) = delete;
    ~Lazy() { std::default_delete<T>()(value_.load()); }

    /// `make` gives a std::unique_ptr<T>, and always to the same, as two threads may call it at once.
    template <class Make>
    const Element* get(Make make) const {
        Element* known = value_.load(std::memory_order_acquire);
        if (known != nullptr) return known;
        std::unique_ptr<T> made = make();
        return value_.compare_exchange_strong(known, made.get(), std::memory_order_acq_rel) ? made.release() : known;
    }

private:
    mutable std::atomic<Element*> value_ = nullptr;
};

}  // namespace sunder
