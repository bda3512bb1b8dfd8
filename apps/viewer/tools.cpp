#include "tools.h"

#include "marks.h"
#include "widgets.h"

#include <algorithm>

namespace sunder::viewer {
namespace {

struct ToolText {
    const char* name;
    const char* hint;
};

constexpr std::array<ToolText, 8> tool_texts{
    {{"Shoot", "Click to shoot."},
     {"Ball", "Click to throw a ball."},
     {"Blast", "Click to set off a blast."},
     {"Slice", "Drag a line across a solid or a cable."},
     {"Grab", "Drag a loose body or a figure."},
     {"Select", "Click an object to see its settings."},
     {"Anchor", "Click a solid to hold it there, or an anchor to take it away."},
     {"Impact", "Click where a solid is to break finest."}}};

Vec2 vector_of(const ImVec2& place) {
    return {place.x, place.y};
}

std::optional<Hit> first_hit(const Player& player, const Ray& ray) {
    return player.world().physics().cast_ray(ray, {.channel = Channel::projectile});
}

void move_camera(Orbit& orbit, bool left_turns) {
    const ImGuiIO& io = ImGui::GetIO();
    const bool dragged =
        ImGui::IsMouseDown(ImGuiMouseButton_Right) || (left_turns && ImGui::IsMouseDragging(ImGuiMouseButton_Left));
    if (ImGui::IsMouseDown(ImGuiMouseButton_Middle) || (dragged && io.KeyShift)) {
        orbit.pan(vector_of(io.MouseDelta));
    } else if (dragged) {
        orbit.turn(vector_of(io.MouseDelta));
    }
}

}  // namespace

Status Tools::show(Playback& playback, const std::string& selected) {
    Status done;
    for (int i = 0; i < static_cast<int>(tool_texts.size()); ++i) {
        if (grid_button(tool_texts[i].name, i, 4, tool_ == Tool(i))) tool_ = Tool(i);
        ImGui::SetItemTooltip("Key %d", i + 1);
    }
    if (tool_ == Tool::shoot) {
        log_slider("speed", shot_.speed, 5, 2000, "%.0f m/s");
        log_slider("mass", shot_.mass, 0.001F, 20, "%.3f kg");
    } else if (tool_ == Tool::ball) {
        log_slider("speed", ball_speed_, 2, 100, "%.0f m/s");
        log_slider("mass", ball_mass_, 0.1F, 5000, "%.1f kg");
        log_slider("radius", ball_radius_, 0.02F, 2, "%.2f m");
    } else if (tool_ == Tool::blast) {
        log_slider("radius", blast_.radius, 0.1F, 30, "%.1f m");
        log_slider("speed", blast_.speed, 0.5F, 100, "%.1f m/s");
    } else if (tool_ == Tool::knife) {
        ImGui::SliderFloat("push", &knife_push_, 0, 5, "%.1f m/s", ImGuiSliderFlags_AlwaysClamp);
    } else if (tool_ == Tool::anchor) {
        log_slider("size", anchor_side_, 0.01F, 20, "%.2f m");
        if (!selected.empty() && grid_button("Clear anchors", 0, 1)) done = clear_anchors(playback, selected);
    }
    hint(tool_texts[static_cast<std::size_t>(tool_)].hint);
    return done;
}

Status Tools::click(Playback& playback, const Ray& ray, std::string& selected) const {
    Player& player = playback.player();
    const std::optional<Hit> hit = first_hit(player, ray);
    if (hit && (tool_ == Tool::anchor || tool_ == Tool::impact)) {
        const ObjectId object = owner_of(hit->body, hit->tag);
        if (object.kind != ObjectKind::destructible) return {};
        selected = player.name_of(object);
        return tool_ == Tool::anchor ? toggle_anchor(playback, *hit, anchor_side_) : place_impact(playback, *hit);
    }
    Keys event;
    if (tool_ == Tool::shoot) {
        event.text("do", "shoot").vector("from", ray.from).vector("direction", ray.direction);
        event.number("speed", shot_.speed).number("mass", shot_.mass);
    } else if (tool_ == Tool::ball) {
        // From no further than half a second away, and aimed high enough to land under the pointer.
        const float flight = hit ? std::min(hit->distance / ball_speed_, 0.5F) : 0;
        const Vec3 from = hit ? hit->point - flight * ball_speed_ * ray.direction : ray.from;
        const Vec3 lift = -0.5F * flight * player.world().physics().gravity();
        event.text("do", "throw").vector("from", from).vector("velocity", ball_speed_ * ray.direction + lift);
        event.number("mass", ball_mass_).number("radius", ball_radius_);
    } else if (tool_ == Tool::blast && hit) {
        event.text("do", "explode").vector("center", hit->point + 0.1F * blast_.radius * hit->normal);
        event.number("radius", blast_.radius).number("speed", blast_.speed);
    } else {
        if (tool_ == Tool::select) selected = hit ? player.name_of(owner_of(hit->body, hit->tag)) : "";
        return {};
    }
    return player.add_event(event.json());
}

Status Tools::take_hold(Player& player, const Orbit& orbit, const Ray& ray) {
    const std::optional<Hit> hit = first_hit(player, ray);
    if (!hit) return {};
    const ObjectId owner = owner_of(hit->body, hit->tag);
    if (player.world().physics().state(hit->body)->motion != Motion::dynamic) {
        if (owner.kind != ObjectKind::character) return {};
        const Keys go_limp = Keys().text("do", "ragdoll").text("object", player.name_of(owner));
        if (Status added = player.add_event(go_limp.json()); !added) return added;
    }
    grip_ = {glm::dot(hit->point - ray.from, orbit.forward()), hit->point, player.world().step_count()};
    return player.add_event(Keys().text("do", "hold").vector("point", hit->point).json());
}

Status Tools::drag(Player& player, const Orbit& orbit, const Ray& ray) {
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        grip_.reset();
        return player.add_event(Keys().text("do", "let_go").json());
    }
    const Vec3 goal = ray.from + grip_->depth / glm::dot(ray.direction, orbit.forward()) * ray.direction;
    if (glm::distance(goal, grip_->goal) < 1e-4F * grip_->depth || grip_->step == player.world().step_count())
        return {};
    grip_ = {grip_->depth, goal, player.world().step_count()};
    return player.add_event(Keys().text("do", "pull").vector("to", goal).json());
}

Status Tools::use(Playback& playback, Orbit& orbit, std::string& selected) {
    const ImGuiIO& io = ImGui::GetIO();
    for (int i = 0; i < static_cast<int>(tool_texts.size()); ++i) {
        if (shortcut(ImGuiKey_1 + i)) tool_ = Tool(i);
    }
    if (!io.WantCaptureMouse && io.MouseWheel != 0) orbit.zoom(io.MouseWheel);
    bool just_pressed = false;  // The pointer's last move then came before the drag.
    for (const int button : {ImGuiMouseButton_Left, ImGuiMouseButton_Right, ImGuiMouseButton_Middle}) {
        if (!ImGui::IsMouseClicked(button)) continue;
        in_scene_ = !io.WantCaptureMouse;
        just_pressed = true;
    }
    if (!in_scene_ || !ImGui::IsMousePosValid()) return {};
    if (!just_pressed) move_camera(orbit, tool_ != Tool::knife && !grip_);

    Player& player = playback.player();
    const Ray ray = orbit.ray(vector_of(io.MousePos));
    const ImVec2 start = io.MouseClickedPos[ImGuiMouseButton_Left];
    const bool has_moved = std::max(io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left],
                                    length_squared(vector_of(io.MousePos) - vector_of(start))) >
                           io.MouseDragThreshold * io.MouseDragThreshold;
    if (playback.catching_up()) return {};
    if (grip_) return drag(player, orbit, ray);
    if (tool_ == Tool::hand && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) return take_hold(player, orbit, ray);
    if (tool_ == Tool::knife && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        ImGui::GetBackgroundDrawList()->AddLine(start, io.MousePos, ImGui::GetColorU32(ImGuiCol_CheckMark), 2.5F);
    }
    if (!ImGui::IsMouseReleased(ImGuiMouseButton_Left)) return {};
    if (!has_moved) return click(playback, ray, selected);
    return tool_ == Tool::knife ? cut_between(player, orbit.ray(vector_of(start)), ray, knife_push_) : Status();
}

}  // namespace sunder::viewer
