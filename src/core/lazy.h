#pragma once

#include <atomic>
#include <memory>

namespace sunder {

/// A value that takes one pointer until it is first asked for, which any thread may do.
template <class T>
class Lazy {
public:
    Lazy() = default;
    Lazy(const Lazy&) = delete;
    Lazy& operator=(const Lazy&) = delete;
    ~Lazy() { delete value_.load(); }

    /// `make` must always give the same, as two threads may call it at once.
    template <class Make>
    const T& get(Make make) const {
        const T* known = value_.load(std::memory_order_acquire);
        if (known != nullptr) return *known;
        auto made = std::make_unique<const T>(make());
        return value_.compare_exchange_strong(known, made.get(), std::memory_order_acq_rel) ? *made.release() : *known;
    }

private:
    mutable std::atomic<const T*> value_ = nullptr;
};

}  // namespace sunder
