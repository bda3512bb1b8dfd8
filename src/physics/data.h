// What is inside a Physics: its parts, each of which knows only those above it.
#pragma once

#include "physics/awake_bodies.h"
#include "physics/ballast.h"
#include "physics/joint_table.h"
#include "physics/journal.h"
#include "physics/kinematic_targets.h"
#include "physics/load_recorder.h"
#include "physics/overlaps.h"
#include "physics/proxies.h"
#include "physics/sleep_manager.h"
#include "physics/volumes.h"
#include "sunder/physics/physics.h"

#include <memory>
#include <string>
#include <vector>

namespace sunder {

class HostAdapter;
class SimulationHooks;
class SoftShapes;

struct Physics::Data {
    static constexpr std::uint32_t first_group = 0x80000000;  ///< Lower numbers are left to the caller.

    explicit Data(const PhysicsDef& physics_def);
    ~Data();

    PhysicsDef def;
    std::vector<std::string> channel_names{"world_static", "world_dynamic", "physics_body", "pawn",
                                           "ragdoll",      "destructible",  "debris",       "trigger",
                                           "cable",        "projectile",    "visibility",   "camera"};
    std::uint32_t last_group = first_group;
    bool protects_owned_bodies = false;
    std::vector<const SoftShapes*> soft_shapes;

    // The last step, or the one that is under way.
    std::uint64_t steps = 0;
    float step_seconds = 1.0F / 60;
    std::uint32_t collision_steps = 1;  ///< Into which a host split it.
    bool updating = false;              ///< Between before_update() and after_update().
    StepReport report;
    std::vector<BodyId> runaways;

    // Scratch.
    std::vector<Hit> crossed;
    std::vector<const JPH::Body*> barriers;
    std::vector<BodyId> stepped;

    JoltSystem system{def};
    BodyFormCache forms;
    BodyTable bodies{system, forms};
    JointTable joints{system, bodies, step_seconds};
    AwakeBodies awake_bodies{system, bodies};
    KinematicTargets targets{system, bodies};
    Overlaps overlaps{system, bodies};
    Volumes volumes{system, bodies};
    DirtySet journal;
    Proxies proxies;
    Touches touches;
    LoadRecorder load_recorder;
    Ballast ballast{system, bodies};
    SleepManager sleep_manager{system, bodies, proxies};

    // These are called by Jolt, and know all the rest.
    std::unique_ptr<SimulationHooks> hooks;
    std::unique_ptr<HostAdapter> host_adapter;  ///< Null in a system of our own.
};

}  // namespace sunder
