#include "scene/kinds/destructible/rules.h"

#include "core/errors.h"
#include "io/text_lines.h"
#include "sunder/glass/glass_def.h"
#include "sunder/io/looks.h"

#include <algorithm>

namespace sunder {
namespace {

using Choices = std::vector<std::optional<std::uint16_t>>;

/// The places in `things` of those whose names match.
template <class Named>
Result<std::vector<std::uint16_t>> find_named(std::string_view kind, const std::vector<Named>& things,
                                              const std::string& pattern) {
    std::vector<std::uint16_t> found;
    std::vector<std::string> names;
    for (const Named& thing : things) {
        if (matches(pattern, thing.name)) found.push_back(static_cast<std::uint16_t>(names.size()));
        names.push_back(thing.name);
    }
    if (found.empty()) return unknown_name(kind, pattern, names);
    return found;
}

template <class Named>
Result<Choices> choices_of(std::string_view kind, const std::vector<Named>& things, const std::string& pattern) {
    if (pattern.empty()) return Choices(1);
    const auto found = find_named(kind, things, pattern);
    SUNDER_TRY(found);
    return Choices(found->begin(), found->end());
}

PartRule read_part_rule(const JsonField& keys) {
    PartRule rule;
    keys["role"]
        .help("An unbreakable lump is one piece, decoration has no mass or collider, and glass becomes live panes.")
        .read_choice(rule.role, {"breakable", "unbreakable", "decoration", "glass"});
    if (Pattern pattern{}; keys["pattern"]
                               .help("For these triangles.")
                               .otherwise("the object's")
                               .read_choice(pattern, {"uniform", "impact", "clustered", "radial", "splinters", "slabs",
                                                      "grid", "bricks"})) {
        rule.pattern = pattern;
    }
    keys["piece_size"]
        .help("The side of a cube as large as a piece.", "m")
        .otherwise("a share of `pieces`")
        .read_positive(rule.piece_size);
    if (Split split{}; keys["split"]
                           .help("For these triangles.")
                           .otherwise("the object's, or `parts` for splinters")
                           .read_choice(split, {"none", "parts"}))
        rule.split = split;
    if (float jagged = 0;
        keys["jagged"].help("For these triangles.").otherwise("the object's").read_between(jagged, 0, 1))
        rule.jagged = jagged;
    keys["kind"]
        .help("Of the panes, with the role `glass`.")
        .read_choice(rule.glazing.kind, {"web", "annealed", "tempered", "laminated"});
    keys["thickness"]
        .help("Of the panes, with the role `glass`.", "m")
        .otherwise("as modelled")
        .read_positive(rule.glazing.thickness);

    const auto allow_if = [&](bool allowed, std::initializer_list<const char*> names, std::string_view why) {
        for (const char* name : names) {
            if (keys[name] && !allowed) keys[name].refuse(invalid(why, "; leave this out"));
        }
    };
    const bool is_solid = rule.role == PartRole::breakable || rule.role == PartRole::unbreakable;
    allow_if(rule.role == PartRole::breakable, {"pattern", "piece_size", "jagged"}, "only what is breakable is cut");
    allow_if(is_solid, {"material", "split"}, "glass and decoration are no part of the solid");
    allow_if(rule.role == PartRole::glass, {"kind", "thickness"}, "only a rule whose role is \"glass\" makes panes");
    return rule;
}

bool looks_like_glass(const RenderMaterial& look) {
    if (look.transmission > 0.5F && !look.transmission_texture.image) return true;
    return look.alpha_mode == AlphaMode::blend && look.base_color.a < 0.9F && !look.base_color_texture.image;
}

}  // namespace

NamedRule read_rule(const JsonField& keys, const SceneNames& terms) {
    NamedRule rule;
    keys["node"]
        .help("The rule is for the nodes of this name. `*` stands for any text.")
        .otherwise("all")
        .read(rule.node);
    keys["render_material"]
        .help("It is for the render materials of this name.")
        .otherwise("all")
        .read(rule.render_material);
    if (Material material;
        terms.read_material(keys["material"].help("What they are made of.").otherwise("the object's"), material))
        rule.material = material;
    if (const PartRule part = read_part_rule(keys); part != PartRule{} || keys["role"]) rule.part = part;
    if (!rule.material && !rule.part) keys.missing("a \"material\", a \"role\", a \"pattern\" or a \"piece_size\"");
    return rule;
}

Result<std::vector<std::uint16_t>> find_nodes(const Model& model, const std::string& pattern) {
    return find_named("node", model.nodes, pattern);
}

Result<std::vector<std::size_t>> add_rules(std::span<const NamedRule> rules, Model& model, AssetDef& def) {
    std::vector<std::size_t> sources;
    for (std::size_t i = 0; i < rules.size(); ++i) {
        const NamedRule& rule = rules[i];
        const Result<Choices> looks = choices_of("render material", model.palette, rule.render_material);
        SUNDER_TRY(looks);
        const Result<Choices> groups = choices_of("node", model.nodes, rule.node);
        SUNDER_TRY(groups);
        const auto inner = static_cast<std::uint16_t>(model.palette.size());
        if (rule.material) model.palette.push_back(inner_look(rule.material->name));
        for (const auto& group : *groups) {
            for (const auto& look : *looks) {
                if (rule.material) def.material_rules.push_back({look, group, *rule.material, inner});
                if (!rule.part) continue;
                PartRule& part = def.part_rules.emplace_back(*rule.part);
                part.render_material = look;
                part.group = group;
                sources.push_back(i);
            }
        }
    }
    return sources;
}

std::vector<std::string> idle_settings(const PreparedModel& model, std::span<const NamedRule> rules,
                                       std::span<const std::size_t> sources) {
    std::vector<std::string> sentences = model.kit.repairs.warnings;
    for (std::size_t i = 0; i < sources.size(); ++i) {
        if (model.rules_used[i] || (i > 0 && sources[i] == sources[i - 1])) continue;
        const NamedRule& rule = rules[sources[i]];
        sentences.push_back(
            text("the rule for \"", rule.node.empty() ? rule.render_material : rule.node,
                 "\" changes nothing about how it breaks: its faces are taken by an earlier rule, or are "
                 "only a patch on a larger shell"));
    }
    return sentences;
}

Status fit_preset(const PresetKeys& keys, const Model& model, AssetDef& def) {
    Aabb box;
    for (const ModelNode& node : model.nodes) box.include(bounds(node.mesh));
    const Result<PresetSettings> settings = preset_settings(keys.preset, glm::length(box.size()));
    SUNDER_TRY(settings);
    if (!keys.has_hollow) def.repair.hollow = settings->hollow;
    if (!keys.has_floors) def.repair.floors = def.repair.hollow > 0 ? settings->floors : 0;
    for (std::size_t i = 0; i < model.palette.size() && keys.preset == Preset::building; ++i) {
        if (looks_like_glass(model.palette[i]))
            def.part_rules.push_back({.render_material = static_cast<std::uint16_t>(i), .role = PartRole::glass});
    }
    return {};
}

}  // namespace sunder
