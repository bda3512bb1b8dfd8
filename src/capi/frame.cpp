#include "capi/frame.h"

#include "core/errors.h"
#include "sunder/core/limits.h"

#include <algorithm>
#include <cstdio>
#include <cstring>

namespace sunder::capi {
namespace {

static_assert(static_cast<int>(ErrorCode::incompatible) == SUNDER_INCOMPATIBLE);

/// A larger struct_size is taken for one that was never set.
constexpr std::uint32_t largest_def = 4096;

thread_local char last_error[1024];

}  // namespace

Frame::Frame(const char* function) : function_(function), scope_(nullptr) {}

Frame::~Frame() = default;

void* Frame::enter(std::uint64_t handle, std::string_view type) {
    subject_ = find_handle(handle, type);
    if (subject_.object == nullptr) {
        fail_stale(type);
        return nullptr;
    }
    scope_.emplace(&context()->allocator());
    return subject_.object.get();
}

std::shared_ptr<void> Frame::borrow(std::uint64_t handle, std::string_view type) {
    const Entry entry = find_handle(handle, type);
    if (entry.object == nullptr) fail_stale(type);
    if (entry.context != subject_.context) fail(invalid("the ", type, " was made in another context"));
    return ok() ? entry.object : nullptr;
}

std::uint64_t Frame::publish(std::shared_ptr<void> object, std::string_view type) {
    auto owner = type == Held<SunderContext>::name ? std::static_pointer_cast<Context>(object) : subject_.context;
    return add_handle({type, std::move(owner), std::move(object)});
}

bool Frame::check_size(std::uint32_t size) {
    if (size != 0 && size % sizeof(size) == 0 && size <= largest_def) return true;
    fail(invalid("the struct_size of ", place(), " is ", size, ": call its _init function with its sizeof"));
    return false;
}

void Frame::overlay(const void* def, void* full, std::size_t full_size) {
    const std::uint32_t size = *static_cast<const std::uint32_t*>(def);
    if (!check_size(size)) return;
    const std::size_t known = std::min<std::size_t>(size, full_size);
    std::memcpy(full, def, known);
    const auto* bytes = static_cast<const char*>(def);
    if (std::count(bytes + known, bytes + size, 0) != static_cast<std::ptrdiff_t>(size - known)) {
        fail({ErrorCode::newer_version, place() + " sets a field that this Sunder does not know: load a later one"});
    }
}

void Frame::fill(void* def, std::uint32_t size, const void* full, std::size_t full_size) {
    if (def == nullptr) return fail_null();
    if (!check_size(size)) return;
    std::memset(def, 0, size);
    std::memcpy(def, full, std::min<std::size_t>(size, full_size));
    std::memcpy(def, &size, sizeof(size));
}

bool Frame::check_items(const void* items, std::size_t count, std::size_t item_bytes) {
    if (count == 0) return false;
    if (items == nullptr) fail(invalid(place(), " is null, but its count is ", count));
    if (count > limits::file_bytes / item_bytes) {
        fail({ErrorCode::limit_exceeded, text(place(), " has too many items: ", count)});
    }
    return ok();
}

std::string Frame::place() const {
    return field != nullptr ? text('`', field, '`') : "an argument";
}

void Frame::fail(const Error& error) {
    if (ok()) error_ = error;
}

void Frame::fail_null() {
    fail(invalid(place(), " must not be null"));
}

void Frame::fail_range(std::uint64_t value, std::uint64_t greatest) {
    fail(invalid(place(), " is ", value, ", but must be at most ", greatest));
}

void Frame::fail_stale(std::string_view what) {
    fail({ErrorCode::stale_id, text("the ", what, " is null or of another kind, or what it named is gone")});
}

bool Frame::fits(std::size_t needed, std::uint32_t capacity) {
    if (needed <= capacity) return true;
    incomplete_ = incomplete_ || ok();
    fail(invalid("there are ", needed, " items, but room for ", capacity));
    return false;
}

SunderStatus Frame::finish() const {
    if (ok()) return SUNDER_OK;
    std::snprintf(last_error, sizeof(last_error), "%s: %s", function_, error_->message.c_str());
    if (incomplete_) return SUNDER_INCOMPLETE;
    if (context() != nullptr) context()->log(SUNDER_LOG_ERROR, last_error);
    return static_cast<SunderStatus>(error_->code);
}

}  // namespace sunder::capi

const char* sunder_last_error() {
    return sunder::capi::last_error;
}
