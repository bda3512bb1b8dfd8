// The controls on the left, the legend, and notices.
#include "sunder/render/pictures.h"
#include "viewer.h"
#include "widgets.h"

#include <imgui_stdlib.h>

#include <algorithm>

namespace sunder::viewer {
namespace {

void show_step_times(const std::vector<StepRecord>& steps) {
    constexpr std::size_t span = 240;
    std::array<float, span> times{};
    const std::size_t count = std::min(steps.size(), span);
    for (std::size_t i = 1; i <= count; ++i) times[span - i] = static_cast<float>(steps[steps.size() - i].step_ms);
    const float peak = std::ranges::max(times);
    const StepRecord last = steps.empty() ? StepRecord() : steps.back();
    ImGui::PlotLines("##times", times.data(), span, 0, nullptr, 0, std::max(peak, 0.1F),
                     {-1, 3 * ImGui::GetFontSize()});
    ImGui::Text("step %.2f ms, peak %.2f ms", last.step_ms, peak);
    ImGui::Text("%u bodies, %u awake", last.bodies, last.awake);
}

ImU32 shown_heat(float share) {
    const Vec3 color = glm::sqrt(Vec3(heat_color(share)));
    return ImGui::GetColorU32({color.r, color.g, color.b, 1});
}

void show_legend(float scale) {
    constexpr int bands = 32;
    begin_panel("Legend", {0.5F, 0}, 20);
    ImGui::Text("stress / strength: 0 to %.3g", scale);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 size(ImGui::GetContentRegionAvail().x, 0.7F * ImGui::GetFontSize());
    for (int band = 0; band < bands; ++band) {
        const float from = static_cast<float>(band) / bands;
        ImGui::GetWindowDrawList()->AddRectFilled({at.x + from * size.x, at.y}, {at.x + size.x, at.y + size.y},
                                                  shown_heat(from));
    }
    ImGui::Dummy(size);
    end_panel();
}

bool section(const char* title) {
    return ImGui::CollapsingHeader(title, ImGuiTreeNodeFlags_DefaultOpen);
}

}  // namespace

void Viewer::show_examples() {
    int index = 0;
    for (const Example& example : examples()) {
        if (grid_button(example.name, index++, 3, source_.example == &example)) ask_to_open({example.name, &example});
    }
    ImGui::SetNextItemWidth(-1);
    if (ImGui::InputTextWithHint("##open", "a scene or model, or drop one", &typed_path_,
                                 ImGuiInputTextFlags_EnterReturnsTrue)) {
        ask_to_open(Source::named(typed_path_));
    }
}

void Viewer::show_undo() {
    Playback& playback = opened_->playback;
    ImGui::BeginDisabled(!playback.history().can_undo());
    if (grid_button("Undo (Ctrl+Z)", 0, 2)) check(playback.undo());
    ImGui::EndDisabled();
    ImGui::BeginDisabled(!playback.history().can_redo());
    if (grid_button("Redo (Ctrl+Y)", 1, 2)) check(playback.redo());
    ImGui::EndDisabled();
}

void Viewer::show_timeline() {
    Playback& playback = opened_->playback;
    const double rate = playback.world().def().rate;
    const double start = 0;
    const double end = static_cast<double>(playback.end()) / rate;
    double time = static_cast<double>(playback.now()) / rate;
    ImGui::SetNextItemWidth(-1);
    if (ImGui::SliderScalar("##time", ImGuiDataType_Double, &time, &start, &end, "%.2f s",
                            ImGuiSliderFlags_AlwaysClamp)) {
        check(playback.seek(static_cast<std::uint64_t>(std::round(time * rate))));
    }
    ImGui::SetItemTooltip("Drag to any time. Home, End, and the comma for a step back");
}

void Viewer::show_time() {
    Playback& playback = opened_->playback;
    auto button = [index = 0](const char* label, const char* tip) mutable {
        const bool pressed = grid_button(label, index++, 4);
        ImGui::SetItemTooltip("%s", tip);
        return pressed;
    };
    if (button(playback.playing ? "Pause###play" : "Play###play", "Space")) playback.playing = !playback.playing;
    if (button("Step", "One step: the full stop")) check(playback.step_and_pause());
    if (button("Replay", "From the start, with your shots: Shift+R")) check(playback.replay());
    if (button("Reset", "From the start, without them: R")) check(playback.reset());
    show_timeline();
    ImGui::SetNextItemWidth(-1);
    log_slider("##speed", playback.speed, 0.01F, 1, "speed %.2f");
    show_step_times(playback.report().steps());
    ImGui::Text("%u draw calls, %.0f frames/s", renderer_.stats().draw_calls, ImGui::GetIO().Framerate);
}

void Viewer::show_overlays() {
    if (!ImGui::BeginTable("overlays", 3, ImGuiTableFlags_SizingFixedFit)) return;
    const auto toggle = [](const char* name, bool& on) {
        ImGui::TableNextColumn();
        ImGui::Checkbox(name, &on);
    };
    for (std::size_t i = 0; i < overlay_names.size(); ++i) toggle(overlay_names[i], display_.overlays.on[i]);
    toggle("dust", display_.dust);
    toggle("shadows", display_.shadows);
    toggle("MSAA", display_.antialiasing);
    ImGui::EndTable();
}

bool Viewer::export_file(Export what) {
    constexpr std::array<const char*, 4> endings{".json", ".glb", "_pieces.glb", ".png"};
    const std::string path = export_stem_ + endings[static_cast<std::size_t>(what)];
    if (what == Export::picture) {
        wanted_picture_ = path;
        return true;
    }
    if (!check(save(what, path))) return false;
    tell("Saved " + path);
    return true;
}

void Viewer::show_files() {
    constexpr std::array<const char*, 4> labels{"Scene (JSON)", "Animation (GLB)", "Pieces (GLB)", "Picture (PNG)"};
    ImGui::InputText("name", &export_stem_);
    for (int i = 0; i < static_cast<int>(labels.size()); ++i) {
        if (grid_button(labels[i], i, 2)) export_file(Export(i));
    }
    ImGui::Checkbox("skip idle time", &opened_->playback.bake.skip_idle);
    ImGui::SameLine();
    ImGui::Checkbox("one skinned mesh", &opened_->playback.bake.skinned);
}

void Viewer::show_question() {
    constexpr const char* title = "Unsaved changes";
    if (!question_) return;
    if (!ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
    ImGui::SetNextWindowPos({orbit_.window.x / 2, orbit_.window.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(28 * ImGui::GetFontSize(), orbit_.window.x), 0});
    if (!ImGui::BeginPopupModal(title, nullptr,
                                ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav))
        return;
    ImGui::TextWrapped("Save your changes before %s?", question_->what.c_str());
    hint(("They would go to " + export_stem_ + ".json").c_str());
    const bool saves = grid_button("Save (Enter)", 0, 3, true) || ImGui::IsKeyPressed(ImGuiKey_Enter);
    const bool discards = grid_button("Discard (D)", 1, 3) || ImGui::IsKeyPressed(ImGuiKey_D);
    const bool cancels = grid_button("Cancel (Esc)", 2, 3) || ImGui::IsKeyPressed(ImGuiKey_Escape);
    const bool is_answered = saves || discards || cancels;
    if (is_answered) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    if (!is_answered) return;
    const Question asked = *std::exchange(question_, std::nullopt);
    if (discards || (saves && export_file(Export::scene))) asked.go_on();
}

// An error stays until it is dismissed or a file opens.
void Viewer::show_notice() {
    constexpr double seconds_shown = 5;
    if (notice_ && !notice_->is_error && ImGui::GetTime() > notice_->time + seconds_shown) notice_.reset();
    if (!notice_) return;
    ImGui::PushStyleColor(ImGuiCol_WindowBg, notice_->is_error ? ImVec4(0.5F, 0.08F, 0.06F, 0.96F)
                                                               : ImGui::GetStyle().Colors[ImGuiCol_WindowBg]);
    begin_panel("Notice", {0.5F, 1}, std::min(40.0F, 0.9F * orbit_.window.x / ImGui::GetFontSize()));
    ImGui::TextWrapped("%s", notice_->text.c_str());
    if (notice_->is_error && ImGui::SmallButton("Dismiss")) notice_.reset();
    end_panel();
    ImGui::PopStyleColor();
}

void Viewer::show_panels() {
    if (panels_) {
        begin_panel("Controls", {0, 0}, controls_width);
        if (section("Open")) show_examples();
        if (opened_) {
            if (section("Tool")) {
                check(tools_.show(opened_->playback, display_.selected));
                show_undo();
            }
            if (section("Time")) show_time();
            if (section("Show")) show_overlays();
            if (section("Save")) show_files();
            hint("Drag to orbit, Shift+drag to pan, scroll to zoom. F frames the scene; Tab hides the panels.");
        }
        end_panel();
        if (opened_) check(opened_->inspector.show(opened_->playback, display_));
    }
    if (opened_ && display_.overlays.shows(Layer::stress)) show_legend(stress_scale(opened_->playback.world()));
    if (panels_ || (notice_ && notice_->is_error)) show_notice();
    show_question();
}

}  // namespace sunder::viewer
