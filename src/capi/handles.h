// What handles name. There is one table for the process, so that a handle whose context is gone is still an error.
#pragma once

#include "capi/context.h"

#include <memory>
#include <string_view>

namespace sunder::capi {

struct Entry {
    std::string_view type;             ///< The handle's, in C.
    std::shared_ptr<Context> context;  ///< Before the object, whose memory goes back to it.
    std::shared_ptr<void> object;
};

std::uint64_t add_handle(Entry entry);

/// Its object is null unless the handle is live and of this type.
Entry find_handle(std::uint64_t bits, std::string_view type);

/// A context takes all its handles with it.
void remove_handle(std::uint64_t bits);

/// The object behind each type of handle.
template <class Handle>
struct Held;

#define SUNDER_HELD(Name, Object)                                \
    template <>                                                  \
    struct Held<Sunder##Name> : std::type_identity<Object> {     \
        static constexpr std::string_view name = "Sunder" #Name; \
    }

SUNDER_HELD(Context, Context);

}  // namespace sunder::capi
