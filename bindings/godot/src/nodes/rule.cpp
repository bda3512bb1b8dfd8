#include "nodes/resources.h"

namespace sunder::godot {

bool Rule::fits(const Var& node, const Var& material) const {
    if (render_material_ && render_material_.number() != material.number()) return false;
    return node_.empty() || (node && Var(node.call("get_name").as<std::string>()).call("match", node_));
}

std::optional<PartRule> Rule::part() const {
    PartRule rule{.role = role_, .piece_size = piece_size_};
    if (pattern_) {
        const CrackPattern& pattern = CrackPattern::of(pattern_);
        rule.pattern = pattern.kind();
        rule.jagged = pattern.cut().jagged;
    }
    if (split_ > 0) rule.split = static_cast<Split>(split_ - 1);
    if (role_ == PartRole::glass) rule.glazing = {glass_kind_, glass_thickness_};
    return rule != PartRule{} ? std::optional(rule) : std::nullopt;
}

void Rule::add_recipe(Hasher& recipe) const {
    recipe.add_bytes(std::as_bytes(std::span(node_)));
    recipe.add(role_, piece_size_, split_, glass_kind_, glass_thickness_);
    recipe.add(static_cast<bool>(substance_), static_cast<bool>(pattern_));
    Substance::of(substance_).add_recipe(recipe);
    CrackPattern::of(pattern_).add_recipe(recipe);
}

void Rule::declare() {
    using Self = Rule;
    Class c = Class::declare<Self>("Resource", "What some of a [SunderDestructible] is made of, and how it breaks.",
                                   "It is for the surfaces that fit both [member node] and [member render_material]. "
                                   "What it leaves out is as for the whole.");
    c.constants("Role", {{"ROLE_BREAKABLE", "It is cut into pieces."},
                         {"ROLE_UNBREAKABLE", "Each lump is one piece, which nothing cuts."},
                         {"ROLE_DECORATION", "It has no mass or collider, and is carried by the nearest pieces."},
                         {"ROLE_GLASS", "It becomes live panes."}});
    c.property<&Self::node_>("node", {},
                             "The name of a mesh's node. [code]*[/code] stands for any text. Empty fits all.");
    c.property<&Self::render_material_>("render_material", {Hint::resource}, "That of a surface. With none, any.");
    c.property<&Self::role_>("role", choice("Breakable,Unbreakable,Decoration,Glass"), "One of [enum Role].");
    c.property<&Self::substance_>("substance", {Hint::resource}, "What it is made of.");
    c.property<&Self::pattern_>("pattern", {Hint::resource}, "Its kind and its jaggedness count.");
    c.property<&Self::piece_size_>("piece_size", range("0,2,0.01,or_greater,suffix:m"),
                                   "The side of a cube as large as a piece. Zero takes a share of the pieces.");
    c.property<&Self::split_>("split", choice("As the Whole,None,Parts"), "As [member SunderDestructible.split].");
    c.group("Glass", "glass_");
    c.property<&Self::glass_kind_>("glass_kind", choice("Web,Annealed,Tempered,Laminated"),
                                   "As [member SunderPane.kind].");
    c.property<&Self::glass_thickness_>("glass_thickness", range("0,0.05,0.001,or_greater,suffix:m"),
                                        "Zero is as it was modelled, or that of a window if it is a sheet.");
}

}  // namespace sunder::godot
