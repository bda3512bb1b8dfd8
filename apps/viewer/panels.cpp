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
        if (grid_button(example.name, index++, 3, source_.example == &example)) check(open({example.name, &example}));
    }
    ImGui::SetNextItemWidth(-1);
    if (ImGui::InputTextWithHint("##open", "a scene or model, or drop one", &typed_path_,
                                 ImGuiInputTextFlags_EnterReturnsTrue)) {
        check(open(Source::named(typed_path_)));
    }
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
    log_slider("##speed", playback.speed, 0.01F, 1, "speed %.2f");
    ImGui::SameLine();
    ImGui::Text("%.2f s", playback.world().time());
    show_step_times(playback.report().steps());
    ImGui::Text("%u draw calls, %.0f frames/s", renderer_.stats().draw_calls, ImGui::GetIO().Framerate);
}

void Viewer::show_overlays() {
    if (!ImGui::BeginTable("overlays", 3, ImGuiTableFlags_SizingFixedFit)) return;
    const auto toggle = [](const char* name, bool& on) {
        ImGui::TableNextColumn();
        ImGui::Checkbox(name, &on);
    };
    for (std::size_t i = 0; i < overlay_names.size(); ++i) toggle(overlay_names[i], sight_.overlays.on[i]);
    toggle("dust", sight_.dust);
    toggle("shadows", sight_.shadows);
    toggle("MSAA", sight_.antialiasing);
    ImGui::EndTable();
}

void Viewer::export_file(Export what) {
    constexpr std::array<const char*, 4> endings{".json", ".glb", "_pieces.glb", ".png"};
    const std::string path = export_stem_ + endings[static_cast<std::size_t>(what)];
    if (what == Export::picture) {
        wanted_picture_ = path;
    } else if (check(save(what, path))) {
        tell("Saved " + path);
    }
}

void Viewer::show_files() {
    constexpr std::array<const char*, 4> labels{"Scene (JSON)", "Animation (GLB)", "Pieces (GLB)", "Picture (PNG)"};
    ImGui::InputText("name", &export_stem_);
    for (int i = 0; i < static_cast<int>(labels.size()); ++i) {
        if (grid_button(labels[i], i, 2)) export_file(Export(i));
    }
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
            if (section("Tool")) tools_.show();
            if (section("Time")) show_time();
            if (section("Show")) show_overlays();
            if (section("Save")) show_files();
            hint("Drag to orbit, Shift+drag to pan, scroll to zoom. F frames the scene; Tab hides the panels.");
        }
        end_panel();
        if (opened_) check(opened_->inspector.show(opened_->playback, sight_));
    }
    if (opened_ && sight_.overlays.shows(Layer::stress)) show_legend(stress_scale(opened_->playback.world()));
    if (panels_ || (notice_ && notice_->is_error)) show_notice();
}

}  // namespace sunder::viewer
