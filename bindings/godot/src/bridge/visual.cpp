#include "bridge/visual.h"

#include "core/hasher.h"
#include "engine/direct.h"

#include <algorithm>

namespace sunder::godot {
namespace {

Rid rid_of(const Var& resource) {
    return resource ? resource.call("get_rid").as<Rid>() : Rid::none;
}

}  // namespace

Appearance Appearance::of(const Var& node) {
    return {.overlay = node.call("get_material_overlay"),
            .layers = node.call("get_layer_mask").as<std::uint32_t>(),
            .shadows = node.call("get_cast_shadows_setting").as<int>(),
            .transparency = node.call("get_transparency").as<float>(),
            .visible = bool(node.call("is_visible_in_tree"))};
}

std::uint64_t Appearance::hash() const {
    Hasher hash;
    for (const Var& material : materials) hash.add(material.number());
    hash.add(overlay.number(), layers, shadows, transparency, visible);
    return hash.value();
}

Visual::Visual(Rid scenario, ObjectNumber node) : instance_(rendering_server(), "instance_create") {
    instance_.call("instance_set_scenario", scenario);
    instance_.call("instance_attach_object_instance_id", node);
}

void Visual::show(std::shared_ptr<const Surfaces> surfaces, const Appearance& appearance) {
    instance_.call("instance_set_base", rid_of(surfaces->mesh));
    surfaces_ = std::move(surfaces);
    restyle(appearance);
}

void Visual::restyle(const Appearance& appearance) {
    const std::vector<Var>& materials = appearance.materials;
    for (std::size_t i = 0; i < surface_count() && !materials.empty(); ++i) {
        const Var& material = materials[std::min<std::size_t>(surfaces_->materials[i], materials.size() - 1)];
        instance_.call("instance_set_surface_override_material", i, rid_of(material));
    }
    instance_.call("instance_geometry_set_material_overlay", rid_of(appearance.overlay));
    instance_.call("instance_set_layer_mask", appearance.layers);
    instance_.call("instance_geometry_set_cast_shadows_setting", appearance.shadows);
    instance_.call("instance_geometry_set_transparency", appearance.transparency);
    instance_.call("instance_set_visible", appearance.visible);
    appearance_ = appearance;  // The server does not keep materials alive.
}

void Visual::set_bone_count(std::size_t count) {
    Owned skeleton(rendering_server(), "skeleton_create");
    skeleton.call("skeleton_allocate_data", count);
    instance_.call("instance_attach_skeleton", skeleton.rid());
    skeleton_ = std::move(skeleton);
}

void Visual::set_bone(std::size_t bone, const Mat4& transform) const {
    static const DirectMethod set_transform("RenderingServer", "skeleton_bone_set_transform", 675327471);
    static GDExtensionObjectPtr server = api.global_get_singleton(string_name("RenderingServer"));
    set_transform(server, skeleton_.rid(), static_cast<std::int64_t>(bone), RawTransform(transform));
}

}  // namespace sunder::godot
