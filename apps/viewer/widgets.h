// What the panels share.
#pragma once

#include <imgui.h>

namespace sunder::viewer {

/// In lines of text.
inline constexpr float controls_width = 21;
inline constexpr float inspector_width = 22;

/// Also outside a frame.
inline float line_height() {
    return ImGui::GetStyle().FontSizeBase * ImGui::GetStyle().FontScaleDpi;
}

/// The button at `index` in rows of `columns` that fill the panel.
inline bool grid_button(const char* label, int index, int columns, bool chosen = false) {
    const ImGuiStyle& style = ImGui::GetStyle();
    if (index % columns > 0) ImGui::SameLine();
    const auto left = static_cast<float>(columns - index % columns);
    const float width = (ImGui::GetContentRegionAvail().x - (left - 1) * style.ItemSpacing.x) / left;
    ImGui::PushStyleColor(ImGuiCol_Button, style.Colors[chosen ? ImGuiCol_ButtonActive : ImGuiCol_Button]);
    const bool pressed = ImGui::Button(label, {width, 0});
    ImGui::PopStyleColor();
    return pressed;
}

inline bool log_slider(const char* label, float& value, float low, float high, const char* format) {
    return ImGui::SliderFloat(
        label, &value, low, high, format,
        ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat);
}

inline void hint(const char* text) {
    ImGui::PushTextWrapPos();
    ImGui::TextDisabled("%s", text);
    ImGui::PopTextWrapPos();
}

/// Whether a key, with its modifiers, was pressed while no text is being typed and no question asked.
inline bool shortcut(ImGuiKeyChord keys) {
    return !ImGui::GetIO().WantTextInput && !ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup) &&
           ImGui::IsKeyChordPressed(keys);
}

/// Begins a panel that is pinned to a place in the window: (0, 0) is its top left and (1, 1) its bottom right.
/// `width` is in lines of text.
inline void begin_panel(const char* name, const ImVec2& place, float width) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const float line = ImGui::GetFontSize();
    const float margin = 0.6F * line;
    ImGui::SetNextWindowPos({margin + place.x * (window.x - 2 * margin), margin + place.y * (window.y - 2 * margin)},
                            ImGuiCond_Always, place);
    ImGui::SetNextWindowSizeConstraints({width * line, 0}, {width * line, window.y - 2 * margin});
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav);
    ImGui::PushItemWidth(-4.5F * line);
}

inline void end_panel() {
    ImGui::PopItemWidth();
    ImGui::End();
}

}  // namespace sunder::viewer
