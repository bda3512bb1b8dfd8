#include "nodes/resources.h"

#include "core/errors.h"

#include <algorithm>
#include <map>

namespace sunder::godot {
namespace {

struct SubstancePreset {
    const char* name;
    Color color;  ///< Of its inside.
    float dust;
    float chips;
};

constexpr std::array<SubstancePreset, 8> presets{{
    {"plaster", {0.8F, 0.76F, 0.68F}, 1.4F, 1},
    {"stone", {0.72F, 0.66F, 0.57F}, 1, 1},
    {"concrete", {0.6F, 0.59F, 0.56F}, 1.2F, 1},
    {"brick", {0.7F, 0.39F, 0.26F}, 1.2F, 1},
    {"ceramic", {0.8F, 0.52F, 0.36F}, 0.3F, 1.5F},
    {"wood", {0.85F, 0.67F, 0.43F}, 0.2F, 1.5F},
    {"glass", {0.7F, 0.9F, 0.85F}, 0, 3},
    {"steel", {0.66F, 0.67F, 0.7F}, 0, 0.3F},
}};

constexpr float megapascal = 1e6F;

/// The default is light and weak, because a new RigidBody3D weighs 1 kg, and would hardly chip stone.
Material plaster() {
    return {.name = "plaster", .density = 400, .tension = 1e6F, .compression = 6e6F, .shear = 1.5e6F, .solidity = 2.5F};
}

std::map<std::string, Var> own_materials;

}  // namespace

Var own_material(const std::string& name) {
    Var& material = own_materials[name];
    if (!material) material = load_resource("materials/" + name + ".tres");
    return material;
}

void forget_materials() {
    own_materials.clear();
}

const Substance& Substance::of(const Var& resource) {
    static const Substance usual;
    const Substance* found = instance_as<Substance>(resource);
    return found != nullptr ? *found : usual;
}

const Substance& Substance::named(std::string_view name) {
    static std::array<Substance, presets.size()> all;
    const auto preset = std::ranges::find(presets, name, &SubstancePreset::name) - presets.begin();
    all[preset].take_preset(static_cast<int>(preset));
    return all[preset];
}

Material Substance::material() const {
    return {.name = name_,
            .density = density_,
            .tension = tension_ * megapascal,
            .compression = compression_ * megapascal,
            .shear = shear_ * megapascal,
            .friction = friction_,
            .restitution = bounce_,
            .solidity = solidity_};
}

Var Substance::inner_material() const {
    if (inner_material_) return inner_material_;
    if (name_ == "glass") return own_material("glass_edge");
    const bool grained = name_ == "wood";
    Var& material = own_materials[text(Var(color_).call("to_html").as<std::string>(), grained)];
    if (const Var plain = material ? Var() : own_material("inner")) {
        material = plain.call("duplicate");
        material.call("set_shader_parameter", "color", color_);
        material.call("set_shader_parameter", "streaks", grained ? 1.0 : 0.0);
    }
    return material;
}

void Substance::add_recipe(Hasher& recipe) const {
    recipe.add_bytes(std::as_bytes(std::span(name_)));
    recipe.add(density_, solidity_, tension_, compression_, shear_, friction_, bounce_);
}

int Substance::preset() const {
    return static_cast<int>(std::ranges::find(presets, name_, &SubstancePreset::name) - presets.begin());
}

void Substance::set_preset(int preset) {
    if (preset < std::ssize(presets)) take_preset(preset);
    on_property_set();
}

void Substance::take_preset(int preset) {
    const Material material = preset == 0 ? plaster() : *built_in_material(presets[preset].name);
    name_ = material.name;
    density_ = material.density;
    solidity_ = material.solidity;
    tension_ = material.tension / megapascal;
    compression_ = material.compression / megapascal;
    shear_ = material.shear / megapascal;
    friction_ = material.friction;
    bounce_ = material.restitution;
    color_ = presets[preset].color;
    dust_ = presets[preset].dust;
    chips_ = presets[preset].chips;
}

void Substance::declare() {
    using Self = Substance;
    Class c = Class::declare<Self>("Resource", "What a [SunderDestructible] is made of.",
                                   "Choose a [member preset], and then change what you like.");
    c.constants("Preset", {{"PRESET_PLASTER", "Light enough for bodies of a few kilograms to break."},
                           {"PRESET_STONE", ""},
                           {"PRESET_CONCRETE", ""},
                           {"PRESET_BRICK", ""},
                           {"PRESET_CERAMIC", ""},
                           {"PRESET_WOOD", ""},
                           {"PRESET_GLASS", ""},
                           {"PRESET_STEEL", ""},
                           {"PRESET_CUSTOM", "Any other [member name]."}});
    c.property<&Self::preset, &Self::set_preset>(
        "preset", {Hint::choice, "Plaster,Stone,Concrete,Brick,Ceramic,Wood,Glass,Steel,Custom", Hint::shown},
        "Fills in all the other properties.");
    c.property<&Self::name_>("name", {}, "Comes back as [member SunderEvent.material], to choose a sound by.");
    c.property<&Self::density_>("density", range("10,20000,1,or_greater,exp,suffix:kg/m³"), "Water is 1,000.");
    c.property<&Self::solidity_>("solidity", range("0.1,100,0.1,or_greater,exp,suffix:m/s"),
                                 "The speed of the gentlest contact that does damage.");
    c.property<&Self::friction_>("friction", range("0,1,0.01,or_greater"), "From 0, which is ice.");
    c.property<&Self::bounce_>("bounce", range("0,1,0.01"), "The share of its speed that a lump keeps.");
    c.group("Strength");
    constexpr Hint strength = range("0.01,1000,0.01,or_greater,exp,suffix:MPa");
    c.property<&Self::tension_>("tension", strength, "What a bond bears when it is pulled or bent.");
    c.property<&Self::compression_>("compression", strength, "What a bond bears when it is pressed.");
    c.property<&Self::shear_>("shear", strength, "What a bond bears when it is slid or twisted.");
    c.group("Look");
    c.property<&Self::color_>("color", {}, "Of its dust and chips, and of its cut faces if they have no material.");
    c.property<&Self::inner_material_>("inner_material", {Hint::resource}, "For cut faces. Their UVs are in metres.");
    c.property<&Self::dust_>("dust", range("0,4,0.1"), "How much dust it raises.");
    c.property<&Self::chips_>("chips", range("0,4,0.1"), "How many chips fly from it.");
}

}  // namespace sunder::godot
