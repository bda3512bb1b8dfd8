// Jolt has one allocator for the whole process, which is fixed when Jolt starts.
#pragma once

namespace sunder {

/// Registers Jolt's allocator and types, unless the host has.
void start_jolt();

/// After it has started: whether its memory follows each AllocatorScope.
bool jolt_follows_scopes();

}  // namespace sunder
