#include "sunder/asset/presets.h"

#include "core/errors.h"

namespace sunder {

Status apply_preset(Preset preset, const Aabb& bounds, PatternDef& pattern, AssetDef& def) {
    const Result<PresetSettings> settings = preset_settings(preset, glm::length(bounds.size()));
    SUNDER_TRY(settings);
    pattern.kind = settings->kind;
    pattern.pieces = settings->pieces;
    pattern.stretch = settings->stretch;
    def.material = settings->material;
    def.split = settings->split;
    def.cut.jagged = settings->jagged;
    def.cut.roughness = settings->roughness;
    def.repair.hollow = settings->hollow;
    def.repair.floors = settings->floors;
    return {};
}

}  // namespace sunder
