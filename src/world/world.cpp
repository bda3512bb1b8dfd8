// Making a world, and naming what is in it.
#include "core/errors.h"
#include "sunder/world/panes.h"
#include "world/replication/replicator.h"

namespace sunder {

std::string_view name_of(EventType type) {
    constexpr std::array names{"hit",  "overlap_begin", "overlap_end", "break",    "created", "changed",    "removed",
                               "dust", "frozen",        "joint_break", "detached", "caught",  "obstructed", "warning"};
    static_assert(names.size() == static_cast<std::size_t>(EventType::warning) + 1);
    return type <= EventType::warning ? names[static_cast<std::size_t>(type)] : "unknown";
}

Result<World> World::create(const WorldDef& def) {
    SUNDER_TRY(validate(def));
    Result<Physics> physics = Physics::create(def.physics);
    SUNDER_TRY(physics);
    return World(std::make_unique<WorldCore>(def, *std::move(physics)));
}

Status validate(const WorldSettings& settings) {
    SUNDER_TRY(validate(settings.wrecks));
    SUNDER_TRY(validate(settings.glass));
    SUNDER_TRY(require_positive("the setting steps_between_strains", settings.steps_between_strains));
    SUNDER_TRY(require_positive("the setting steps_between_weighings", settings.steps_between_weighings));
    SUNDER_TRY(require_between("the setting least_load_share", settings.least_load_share, 0, 1));
    SUNDER_TRY(require_between("the setting same_load_share", settings.same_load_share, 0, 1));
    SUNDER_TRY(require_positive("the setting joining_lumps", settings.joining_lumps));
    SUNDER_TRY(require_between("the setting ease_seconds", settings.ease_seconds, 1e-3, 60));
    SUNDER_TRY(require_not_negative("the setting farthest_eased", settings.farthest_eased));
    SUNDER_TRY(require_not_negative("the setting least_cover_mass", settings.least_cover_mass));
    return require_not_negative("the setting calm_distance", settings.calm_distance);
}

Status validate(const WorldDef& def) {
    SUNDER_TRY(validate(def.settings));
    SUNDER_TRY(require_between("a world's rate of steps", def.rate, 1, 100'000));
    SUNDER_TRY(require_between("the greatest number of steps in a frame", def.max_steps, 1, 100'000));
    if (def.role > NetworkRole::replica) return invalid("a world's role is not a NetworkRole");
    return def.solidity == infinity ? Status{} : require_not_negative("a world's solidity", def.solidity);
}

World::World(std::unique_ptr<WorldCore> core) : core_(std::move(core)) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

const WorldDef& World::def() const {
    return core_->def();
}

Physics& World::physics() {
    return core_->physics();
}

const Physics& World::physics() const {
    return core_->physics();
}

bool World::contains(ObjectId object) const {
    return core_->contains(object);
}

ObjectId World::find(std::uint64_t key) const {
    return core_->find(key);
}

std::uint64_t World::key_of(ObjectId object) const {
    return core_->key_of(object);
}

Status World::remove(ObjectId object) {
    if (!contains(object)) {
        if (physics().contains(object.as<BodyId>())) {
            return invalid("that body is a part of another object: remove the object, or its piece");
        }
        return fail(ErrorCode::stale_id, "the object id is stale: the object was removed, or never added");
    }
    for (const PaneId pane : panes().fitted_in(object.as<DestructibleId>())) SUNDER_TRY(remove(pane));
    core_->feeds().forget(object);
    if (object.kind == ObjectKind::body) return physics().remove(object.as<BodyId>());
    if (can_break(object.kind)) core_->replicator().removing(object);
    core_->find_system(object.kind)->remove(object);
    return {};
}

Result<Attachment> World::pinned(const Attachment& attachment) const {
    return core_->pinned(attachment);
}

std::optional<AttachmentPlace> World::locate(const Attachment& attachment) const {
    return core_->locate(attachment);
}

Status World::shift_origin(const Vec3& offset) {
    if (core_->updating_) return invalid("a step is under way: call after_update() before shift_origin()");
    SUNDER_TRY(physics().shift_origin(offset));
    core_->origin_ += offset;
    core_->feeds().note_everything();
    for (const auto& system : core_->systems_) {
        system->shift_origin(offset);
        system->visit_attachments([&](Attachment& each) { each.frame.position -= each.object ? Vec3(0) : offset; });
    }
    core_->replicator().lumps.shift_origin(offset);
    for (std::vector<Event>* events : {&core_->events_, &core_->coming_events_}) {
        for (Event& event : *events) {
            event.point -= offset;
            if (!event.bounds.empty()) event.bounds = {event.bounds.min - offset, event.bounds.max - offset};
        }
    }
    return {};
}

DVec3 World::origin() const {
    return core_->origin();
}

void World::overlay_lines(Overlay overlay, std::vector<Line>& lines) const {
    if (overlay == Overlay::collision) physics().collision_lines(lines);
    for (const auto& system : core_->systems_) system->overlay_lines(overlay, lines);
}

}  // namespace sunder
