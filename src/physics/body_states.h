// The life of Jolt's body for a record, which every part of the physics has a stake in.
#pragma once

#include "physics/data.h"

namespace sunder {

Status check_room(const Physics::Data& data, std::size_t count);

/// Makes Jolt's body, which JoltSystem::enter() then puts into the broad phase. It fails only if a host's other threads
/// have filled the system since check_room().
Status create_state(Physics::Data& data, BodyId id, BodyRecord& record);
void destroy_states(Physics::Data& data, std::span<const BodyId> ids);

/// Wakes a body and what touches it, and has its contacts and overlaps found again.
void disturb(Physics::Data& data, BodyId id, const BodyRecord& record);

/// If a host has moved the body through Jolt, takes that into the record as a jump.
void follow_host(Physics::Data& data, BodyId id, BodyRecord& record);

/// Removes every body and joint.
void clear(Physics::Data& data);

}  // namespace sunder
