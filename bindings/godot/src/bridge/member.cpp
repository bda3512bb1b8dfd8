#include "bridge/member.h"

#include "bridge/worlds.h"
#include "core/errors.h"
#include "sunder/world/replication.h"

namespace sunder::godot {
namespace {

/// Godot's numbers.
enum Notification : std::uint16_t {
    internal_process = 25,
    entered_world = 41,
    left_world = 42,
    visibility_changed = 43,
    transform_changed = 2000,
};

}  // namespace

Member::~Member() {
    if (simulation_ != nullptr) simulation_->members().forget(*this, false);
}

Member* Member::of(const Var& node) {
    Instance* instance = instance_of(node);
    return instance != nullptr && instance->is_member() ? static_cast<Member*>(instance) : nullptr;
}

void Member::notify(int what) {
    if (what == entered_world) {
        number_ = self().number();
        in_world_ = true;
        if (in_editor()) return void(self().call("set_process_internal", true));
        self().call("set_notify_transform", true);
        if (Simulation* joined = simulation_of(self().call("get_world_3d"))) joined->members().enter(*this);
    } else if (what == left_world) {
        in_world_ = false;
        if (in_editor()) end_preview();
        preview_ = {};
        touch();
    } else if (what == visibility_changed || (what == transform_changed && in_world_ && was_moved())) {
        touch();
    } else if (what == internal_process && in_editor()) {
        refresh_preview();
    }
}

void Member::touch() {
    if (simulation_ != nullptr) simulation_->members().touch(*this);
}

bool Member::was_moved() const {
    const Transform now = to_transform(global_transform(self()));
    const float tolerance = 1e-4F + 1e-6F * glm::length(now.position);
    return glm::distance(now.position, placement_.position) > tolerance ||
           glm::length(to_rotation_vector(now.rotation * glm::conjugate(placement_.rotation))) > 1e-4F ||
           !is_same_scale(now.scale, placement_.scale);
}

bool Member::follow(const Pose& pose) {
    if (!in_world_) return false;
    if (was_moved()) {
        touch();
        return false;
    }
    if (pose == placement_.pose()) return true;
    placement_ = {pose.position, pose.rotation, placement_.scale};
    self().call("set_global_transform", to_matrix(placement_));
    return true;
}

std::uint64_t Member::recipe() const {
    Hasher recipe;
    recipe.add_bytes(std::as_bytes(std::span(key_)));
    recipe.add(placement_.scale);
    add_recipe(recipe);
    return recipe.value();
}

const char* Member::hear(World& /*world*/, const Event& event) {
    switch (event.type) {
        case EventType::hit:
            return "hit";
        case EventType::broke:
            return "broke";
        default:
            return nullptr;
    }
}

World* Member::live(std::string_view action) {
    if (simulation_ != nullptr) {
        if (in_world_ && was_moved()) touch();
        simulation_->settle();
    }
    if (id_) return &simulation_->world();
    if (action.empty()) return nullptr;
    const char* reason = in_editor() ? "Sunder does not run in the editor"
                         : in_world_ ? "the node could not be made: see the error before this one"
                                     : "the node is not in the scene tree";
    check(invalid(action, "() does nothing, as ", reason));
    return nullptr;
}

bool Member::check(const Status& status) const {
    if (status) return true;
    const Var node = self();
    print_error(text(node.call("get_class").as<std::string>(), " \"",
                     node.call(in_world_ ? "get_path" : "get_name").as<std::string>(), "\": ", status.error().message));
    return false;
}

void Member::refresh_preview() {
    const Mat4 transform = global_transform(self());
    placement_ = to_transform(transform);
    placement_.scale = steady_scale(placement_.scale);
    Hasher recipe_now;
    recipe_now.add(recipe());
    add_preview_recipe(recipe_now);
    if (std::exchange(preview_.recipe, recipe_now.value()) != preview_.recipe) {
        const Result<Mesh> mesh = preview();
        preview_.error = mesh ? "" : mesh.error().message;
        preview_.surfaces = std::make_shared<Surfaces>(make_surfaces(mesh ? *mesh : Mesh()));
        preview_.visual.emplace(self().call("get_world_3d").call("get_scenario").as<Rid>(), number_);
        preview_.visual->show(preview_.surfaces, appearance());
        preview_.transform = Mat4(0);
        self().call("update_configuration_warnings");
        self().call("update_gizmos");
    }
    const Appearance look = appearance();
    // Each call to the server has the editor draw again.
    if (std::exchange(preview_.look, look.hash()) != preview_.look) preview_.visual->restyle(look);
    if (std::exchange(preview_.transform, transform) != transform) preview_.visual->place(transform);
}

Object<"Mesh"> Member::preview_mesh() const {
    return preview_.surfaces ? preview_.surfaces->mesh : Var();
}

Strings Member::warnings() const {
    std::vector<std::string> problems;
    if (!preview_.error.empty()) problems.push_back("It cannot be made: " + preview_.error + '.');
    if (in_world_) list_problems(problems);
    Strings all;
    for (const std::string& problem : problems) all.call("append", problem);
    return all;
}

void Member::reset() {
    renewed_ = true;
    kept_damage_.clear();
    touch();
}

Bytes Member::save_damage() {
    World* world = live("save_damage");
    if (world == nullptr) return {};
    const Result<Packet> damage = world->replication().damage_of(id_);
    return check(damage) ? *damage : Bytes();
}

bool Member::load_damage(const Bytes& bytes) {
    World* world = live("load_damage");
    return world != nullptr && check(world->replication().load_damage(id_, bytes));
}

void Member::declare_common(Class& declared) {
    declared.implement<&Member::warnings>("_get_configuration_warnings");
    declared.method<&Member::warnings>("get_warnings", {}, "What the scene dock warns of. Each names its cure.");
    declared.method<&Member::preview_mesh>("get_preview_mesh", {}, "What the editor draws for it. Null in a game.");
    declared.method<&Member::reset>(
        "reset", {},
        "Makes it as it was at the start, where the node is now, with all that is mounted on it or tied to it.");
}

void Member::declare_damage(Class& declared) {
    declared.group("Saves And Multiplayer");
    declared.property<&Member::key_>(
        "key", {},
        "Names it in saved games and between peers. If this is empty, its path in the tree "
        "does. Give one to a node whose name is not the same in every run.");
    declared.method<&Member::save_damage>("save_damage", {}, "What is broken of it, and where its large lumps lie.");
    declared.method<&Member::load_damage>(
        "load_damage", {"bytes"},
        "Jumps to what [method save_damage] gave. Bytes that are damaged, or for another object, change nothing.");
}

}  // namespace sunder::godot
