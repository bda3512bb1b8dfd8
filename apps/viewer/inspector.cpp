#include "inspector.h"

#include "widgets.h"

#include <imgui_stdlib.h>

#include <algorithm>
#include <chrono>

namespace sunder::viewer {
namespace {

/// What people tune most comes first.
constexpr std::array leading_names{"preset",       "material",      "kind",   "pattern",  "pieces", "rays",   "rings",
                                   "angle_jitter", "radius_jitter", "length", "segments", "bones",  "weight", "stress"};

bool edit_numbers(Setting& setting) {
    const bool is_whole = setting.type == Setting::Type::whole;
    double low = std::max(setting.low, -1e15);
    double high = std::min(setting.high, 1e15);
    double largest = 0;
    for (const double number : setting.numbers) largest = std::max(largest, std::abs(number));
    const double slowest = is_whole ? 0.1 : largest > 0 && largest < 0.1 ? 1e-4 : 0.003;
    const char* format = !is_whole ? "%.4g" : largest == no_index ? "none" : "%.0f";
    const bool changed = ImGui::DragScalarN(
        "##value", ImGuiDataType_Double, setting.numbers.data(), static_cast<int>(setting.numbers.size()),
        static_cast<float>(std::max(0.007 * largest, slowest)), &low, &high, format, ImGuiSliderFlags_AlwaysClamp);
    for (double& number : setting.numbers) number = is_whole ? std::round(number) : number;
    return changed;
}

bool edit_choice(Setting& setting) {
    bool changed = false;
    if (!ImGui::BeginCombo("##value", setting.text.empty() ? "default" : setting.text.c_str())) return false;
    for (const std::string& choice : setting.choices) {
        if (!ImGui::Selectable(choice.c_str(), choice == setting.text)) continue;
        setting.text = choice;
        changed = true;
    }
    ImGui::EndCombo();
    return changed;
}

/// Whether the value is to be applied now.
bool edit_value(Setting& setting, bool while_dragging) {
    if (!setting.choices.empty()) return edit_choice(setting);
    if (setting.type == Setting::Type::flag) {
        bool on = setting.numbers[0] != 0;
        const bool changed = ImGui::Checkbox("##value", &on);
        setting.numbers[0] = on ? 1 : 0;
        return changed;
    }
    if (setting.type == Setting::Type::text) {
        ImGui::InputText("##value", &setting.text);
    } else if (edit_numbers(setting) && while_dragging && !ImGui::GetIO().WantTextInput) {
        return true;
    }
    return ImGui::IsItemDeactivatedAfterEdit();
}

bool show_row(Setting& setting, bool while_dragging) {
    ImGui::PushID(setting.path.c_str());
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetColorU32(ImGuiCol_Text, setting.given ? 1 : 0.55F));
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(setting.name.c_str());
    ImGui::SetItemTooltip("%s%s", setting.path.c_str(), setting.given ? "\nRight-click for the default" : "");
    const bool cleared = setting.given && ImGui::IsItemClicked(ImGuiMouseButton_Right);
    ImGui::SameLine(10.3F * ImGui::GetFontSize());
    ImGui::SetNextItemWidth(-1);
    const bool edited = edit_value(setting, while_dragging);
    if (edited || cleared) setting.given = !cleared;
    ImGui::PopStyleColor();
    ImGui::PopID();
    return edited || cleared;
}

void choose_object(const Player& player, DisplayOptions& display) {
    ImGui::SetNextItemWidth(-1);
    const char* whole = "(the scene)";
    const bool is_open = ImGui::BeginCombo("##object", display.selected.empty() ? whole : display.selected.c_str(),
                                           ImGuiComboFlags_HeightLarge);
    display.outline = is_open || ImGui::IsItemHovered();
    if (!is_open) return;
    if (ImGui::Selectable(whole, display.selected.empty())) display.selected.clear();
    for (const PlayedObject& object : player.objects()) {
        if (ImGui::Selectable((object.name + "  (" + object.type + ')').c_str(), object.name == display.selected)) {
            display.selected = object.name;
        }
    }
    ImGui::EndCombo();
}

}  // namespace

void Inspector::refresh(Playback& playback, const std::string& selected) {
    if (listed_ == std::pair(selected, playback.run()) || (listed_ && ImGui::IsAnyItemActive())) return;
    listed_ = {selected, playback.run()};
    Result<std::vector<Setting>> found = settings_of(playback.player(), selected);
    settings_ = found ? *std::move(found) : std::vector<Setting>();
    // The object's own keys, then the groups that it makes use of, then the rest.
    std::vector<std::string> groups{""};
    for (const bool given : {true, false}) {
        for (const Setting& setting : settings_) {
            if (given == (setting.given || !setting.path.starts_with("objects"))) groups.push_back(setting.group);
        }
    }
    std::ranges::stable_sort(settings_, {}, [&](const Setting& setting) {
        return std::pair(std::ranges::find(groups, setting.group), std::ranges::find(leading_names, setting.name));
    });
}

const Setting* Inspector::show_settings() {
    const Setting* changed = nullptr;
    std::optional<std::string_view> group;
    bool is_open = true;
    for (Setting& setting : settings_) {
        if (setting.group != group) {
            is_open = setting.group.empty() ? ImGui::CollapsingHeader("settings", ImGuiTreeNodeFlags_DefaultOpen)
                                            : ImGui::CollapsingHeader(setting.group.c_str());
        }
        group = setting.group;
        if (is_open && show_row(setting, edits_are_quick_)) changed = &setting;
    }
    return changed;
}

Status Inspector::show(Playback& playback, DisplayOptions& display) {
    begin_panel("Inspector", {1, 0}, inspector_width);
    choose_object(playback.player(), display);
    refresh(playback, display.selected);
    ImGui::SetNextItemWidth(-1);
    if (!display.selected.empty())
        ImGui::SliderFloat("##explode", &display.explode, 0, 2, "exploded view %.2f", ImGuiSliderFlags_AlwaysClamp);
    const Setting* changed = show_settings();
    end_panel();
    if (changed == nullptr) return {};

    const auto start = std::chrono::steady_clock::now();
    Status edited = playback.edit(*changed);
    edits_are_quick_ = std::chrono::steady_clock::now() - start < std::chrono::milliseconds(100);
    if (!edited) listed_->second = no_index;
    return edited;
}

}  // namespace sunder::viewer
