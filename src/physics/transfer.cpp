// The bytes of a whole Physics. Bodies and joints are stored in Sunder's own terms. Jolt's inner state (contact caches,
// sleep timers, warm starts) follows, and is used only by the same Jolt in a system of our own: elsewhere the world is
// the same, but does not go on to the same bits.
#include "physics/transfer.h"

#include "mesh/transfer.h"
#include "physics/body_states.h"
#include "physics/checks.h"
#include "physics/runaways.h"
#include "physics/setup_table.h"

#include <Jolt/Physics/StateRecorder.h>

#include <utility>

namespace sunder {
namespace {

/// Not constraints: Jolt would store them by their places in a list that depends on what has been removed before.
constexpr JPH::EStateRecorderState jolt_parts =
    JPH::EStateRecorderState::Global | JPH::EStateRecorderState::Bodies | JPH::EStateRecorderState::Contacts;

class Recorder final : public JPH::StateRecorder {
public:
    explicit Recorder(Archive& archive) : archive_(archive) {}

    void WriteBytes(const void* data, std::size_t size) override { archive_.raw(const_cast<void*>(data), size); }
    /// Jolt's state begins with a mask of its parts, and any later single byte is a bool. It takes both unchecked.
    void ReadBytes(void* data, std::size_t size) override {
        archive_.raw(data, size);
        if (size != 1) return;
        std::uint8_t& byte = *static_cast<std::uint8_t*>(data);
        const bool is_mask = !std::exchange(begun_, true);
        if (!archive_.require(is_mask ? byte == static_cast<std::uint8_t>(jolt_parts) : byte <= 1)) byte = 0;
    }
    bool IsEOF() const override { return !archive_.ok(); }
    bool IsFailed() const override { return !archive_.ok(); }

private:
    Archive& archive_;
    bool begun_ = false;
};

std::uint64_t jolt_version() {
    using JPH::uint64;
    return JPH_VERSION_ID;
}

/// What only Jolt's body holds.
struct JoltBodyState {
    bool has_state = false;
    bool awake = false;
    bool cache_invalid = false;
};

struct Tables {
    SetupTable setups;
    std::vector<const Material*> materials;
    std::vector<JoltBodyState> liveness;  ///< In order of bodies.
};

void transfer_material(Archive& archive, Physics::Data& data, Tables& tables, const Material*& material) {
    std::vector<const Material*>& seen = tables.materials;
    auto place = static_cast<std::uint32_t>(std::ranges::find(seen, material) - seen.begin());
    archive.compact(place);
    if (place == seen.size()) {
        Material copy = archive.reading() ? Material() : *material;
        archive(copy);
        const Result<const Material*> kept = data.forms.keep(copy);
        seen.push_back(archive.require(static_cast<bool>(kept)) ? *kept : nullptr);
    }
    if (archive.require(place < seen.size())) material = seen[place];
}

void transfer_form(Archive& archive, Physics::Data& data, Tables& tables, BodyRecord& record) {
    BodyForm& form = record.form;
    tables.setups.transfer(archive, form.setup);
    archive(form.scale, form.mass_def, form.modes);
    if (!archive.reading() || !archive.ok()) return;
    Result<BodyForm> made = data.forms.make(form.setup, form.scale, form.mass_def, *record.material, record.motion);
    if (!archive.require(static_cast<bool>(made))) return;
    for (std::uint32_t i = 0; i < form.modes.size(); ++i) {
        archive.require(static_cast<bool>(data.forms.set_shape_mode(*made, i, form.modes[i])));
    }
    form = *std::move(made);
}

void transfer_body(Archive& archive, Physics::Data& data, Tables& tables, BodyRecord& record) {
    JoltBodyState& live = tables.liveness.emplace_back();
    Vec3 velocity = record.parked_velocity;
    Vec3 spin = record.parked_spin;
    if (const JPH::Body* body = record.body) {
        live = {true, body->IsActive(), body->IsCollisionCacheInvalid()};
        velocity = plain(body->GetLinearVelocity());
        spin = plain(body->GetAngularVelocity());
    }
    archive(live.has_state, live.awake, live.cache_invalid, velocity, spin, record.collision, record.group,
            record.excluded, record.pose, record.previous_pose, record.target, record.motion, record.properties,
            record.tag, record.effect);
    archive.compact(record.moved_in_step);
    transfer_material(archive, data, tables, record.material);
    transfer_form(archive, data, tables, record);
    if (!archive.reading()) return;
    record.parked_velocity = velocity;
    record.parked_spin = spin;
    archive.require(is_finite(velocity) && is_finite(spin) && check_pose("a body", record.pose) &&
                    check_pose("a body", record.previous_pose) && check_pose("a body", record.target.value_or(Pose())));
}

void transfer_lists(Archive& archive, Physics::Data& data) {
    archive(data.channel_names, data.last_group, data.steps, data.step_seconds);
    archive.require(data.step_seconds > 0);
    data.awake_bodies.transfer_awake(archive);
    data.targets.transfer(archive);
    data.overlaps.transfer(archive);
    data.joints.transfer_lost(archive);
    data.awake_bodies.transfer_disturbed(archive);
}

constexpr std::uint64_t repose_layout = 1;

void transfer_repose(Archive& archive, Physics::Data& data) {
    data.bodies.for_each([&](BodyId /*id*/, BodyRecord& record) {
        if (record.motion != Motion::dynamic) return;
        archive(record.sleep_state.anchor, record.sleep_state.calm_seconds, record.sleep_state.slow_seconds,
                record.sleep_state.fell_in, record.sleep_state.frozen, record.ballast, record.solved_mass,
                record.starts_cold);
        archive.require(record.ballast >= 0 && record.ballast < infinity);
    });
}

/// Whether what was read fits the system, and names only bodies that are there.
bool is_whole(const Physics::Data& data) {
    const JPH::uint room = data.system->GetMaxBodies() - data.system->GetNumBodies();
    bool whole = (!data.host_adapter ? data.bodies.slot_count() : data.bodies.size()) <= room;
    data.bodies.for_each([&](BodyId id, const BodyRecord& record) {
        whole = whole && id && id.generation != host_generation;
        for (const BodyId other : record.excluded) {
            const BodyRecord* found = data.bodies.find(other);
            whole = whole && other != id && found != nullptr &&
                    std::ranges::count(found->excluded, id) == std::ranges::count(record.excluded, other);
        }
    });
    data.joints.for_each([&](JointId /*id*/, const JointRecord& joint) {
        whole = whole && (joint.def.a != joint.def.b || std::holds_alternative<DistanceJoint>(joint.def.kind));
    });
    return whole;
}

/// Makes Jolt's bodies and constraints for the records that were read. False if a host's system had no room for all.
bool bring_to_life(Physics::Data& data, std::span<const JoltBodyState> liveness) {
    const Overlaps as_read = data.overlaps;
    std::array<std::vector<JPH::BodyID>, 2> asleep_and_awake;
    std::vector<JPH::BodyID> stale_caches;
    auto live = liveness.begin();
    bool complete = true;
    data.bodies.for_each([&](BodyId id, BodyRecord& record) {
        const JoltBodyState state = *live++;
        data.overlaps.note_sensor(id, is_sensor(record.collision));
        if (!state.has_state) return;
        complete = complete && create_state(data, id, record);
        if (!complete) return;
        asleep_and_awake[state.awake ? 1 : 0].push_back(record.body->GetID());
        if (state.cache_invalid) stale_caches.push_back(record.body->GetID());
    });
    data.system.enter(asleep_and_awake[0], false);
    data.system.enter(asleep_and_awake[1], true);
    for (const JPH::BodyID& id : stale_caches) data.system.interface().InvalidateContactCache(id);
    data.joints.for_each([&](JointId id, JointRecord& joint) { data.joints.connect(id, joint); });
    data.overlaps.resume(as_read);
    return complete;
}

void transfer_inner_state(Archive& archive, Physics::Data& data) {
    Recorder recorder(archive);
    if (archive.reading()) {
        // Jolt's state says again who is awake. Where that differs from ours, Jolt can list a body twice.
        JPH::BodyIDVector before;
        JPH::BodyIDVector after;
        data.system->GetActiveBodies(JPH::EBodyType::RigidBody, before);
        archive.require(data.system->RestoreState(recorder));
        data.system->GetActiveBodies(JPH::EBodyType::RigidBody, after);
        archive.require(before == after);
    } else {
        data.system->SaveState(recorder, jolt_parts);
    }
    data.joints.for_each([&](JointId /*id*/, JointRecord& joint) {
        if (joint.constraint == nullptr || !archive.ok()) return;
        archive.reading() ? joint.constraint->RestoreState(recorder) : joint.constraint->SaveState(recorder);
    });
}

}  // namespace

void transfer(Archive& archive, Physics& physics) {
    Physics::Data& data = physics.data();
    Vec3 gravity = physics.gravity();
    std::uint32_t iterations = data.def.iterations;
    bool unsettled = data.system.unsettled;
    archive(gravity, iterations, unsettled);
    if (!archive.require(in_range(gravity) && iterations >= 2 && iterations <= 255)) return;
    if (archive.reading()) {
        data.def.iterations = iterations;
        data.def.gravity = gravity;
        clear(data);
    }

    if (!archive.reading() && data.host_adapter) after_jolt_restore(physics);

    Tables tables;
    data.bodies.transfer_with(archive, [&](BodyRecord& record) { transfer_body(archive, data, tables, record); });
    data.joints.transfer_with(archive, [&](JointRecord& joint) { archive(joint.def); });
    transfer_lists(archive, data);
    constexpr std::array<std::byte, 2> no_proxies{};
    Archive none(no_proxies);
    (archive.version() == 1 ? none : archive)(data.proxies);

    if (archive.version() != 1) archive.chunk(repose_layout, [&](Archive& chunk) { transfer_repose(chunk, data); });

    if (archive.version() != 1) data.joints.transfer_linked(archive);

    Archive inner;
    if (!archive.reading() && !data.host_adapter) transfer_inner_state(inner, data);
    std::vector<std::byte> inner_bytes = inner.written();
    std::uint64_t version = jolt_version();
    archive(version, inner_bytes);
    if (!archive.reading()) return;

    if (!archive.require(archive.ok() && is_whole(data))) return clear(data);
    if (!archive.require(bring_to_life(data, tables.liveness))) return clear(data);
    data.sleep_manager.list_frozen();
    data.system.unsettled = unsettled;
    if (data.host_adapter || inner_bytes.empty() || version != jolt_version()) return;
    data.system.prepare_restore(inner_bytes.size());
    inner = Archive(inner_bytes);
    transfer_inner_state(inner, data);
    archive.require(inner.ok() && inner.at_end() && !has_runaways(data));
}

void hash_bodies(const Physics& physics, Hasher& hasher) {
    physics.data().bodies.for_each([&](BodyId id, const BodyRecord& record) {
        const JPH::Body* body = record.body;
        hasher.add(id, record.pose, record.motion,
                   body != nullptr ? plain(body->GetLinearVelocity()) : record.parked_velocity,
                   body != nullptr ? plain(body->GetAngularVelocity()) : record.parked_spin);
    });
}

const Material* kept_material(Physics& physics, const Material& material) {
    const Result<const Material*> kept = physics.data().forms.keep(material);
    return kept ? *kept : nullptr;
}

}  // namespace sunder
