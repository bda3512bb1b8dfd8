#include "nodes/resources.h"

#include "bridge/shared.h"
#include "core/errors.h"
#include "sunder/asset/cooked.h"
#include "sunder/mesh/mass.h"

namespace sunder::godot {
namespace {

Shared<Asset> loaded_assets;

/// A bond's face is flat, so its area and its section stretch with it.
Bond rescaled(Bond bond, const Vec3& scale) {
    const Mat3 stretch(to_matrix(Transform{.scale = scale}));
    const Vec3 facing = bond.normal / scale * std::abs(scale.x * scale.y * scale.z);
    bond.area *= glm::length(facing);
    bond.center *= scale;
    bond.normal = normalize_or(facing, bond.normal);
    bond.section = glm::length(facing) * stretch * bond.section * stretch;
    return bond;
}

/// The same pieces and bonds at another size, with their hulls made anew.
Result<AssetPtr> rescaled(const Asset& asset, const Vec3& scale, Executor* executor) {
    AssetData data = asset.data();
    const Mat4 stretch = to_matrix(Transform{.scale = scale});
    transform(data.whole, stretch);
    for (AssetPane& pane : data.panes) transform(pane.surface, stretch);
    for (Bond& bond : data.graph.bonds) bond = rescaled(bond, scale);
    for (std::size_t i = 0; i < data.pieces.size(); ++i) {
        Piece& piece = data.pieces[i];
        transform(piece.mesh, stretch);
        transform(piece.detail, stretch);
        piece.center *= DVec3(scale);
        const float growth = std::abs(scale.x * scale.y * scale.z);
        piece.volume *= growth;
        piece.mass *= growth;
        const VolumeProperties solid = volume_properties(piece.mesh);
        piece.inertia = Mat3(solid.inertia * (piece.mass / solid.volume));
        data.graph.pieces[i] = {piece.center, static_cast<float>(piece.volume), static_cast<float>(piece.mass),
                                data.graph.pieces[i].material};
    }
    SUNDER_TRY(add_colliders(data.pieces, data.colliders, executor));
    return Asset::from_data(std::move(data));
}

Var texture_of(const Texture& texture) {
    if (!texture.image) return {};
    const Image& source = *texture.image;
    Var image = Var::create("Image");
    if (!source.pixels.empty()) {
        constexpr int rgba8 = 5;
        image.call("set_data", source.width, source.height, false, rgba8,
                   Var::packed(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, source.pixels));
    } else if (!source.encoded.empty()) {
        const auto first = static_cast<unsigned char>(source.encoded[0]);
        image.call(first == 0x89  ? "load_png_from_buffer"
                   : first == 'R' ? "load_webp_from_buffer"
                                  : "load_jpg_from_buffer",
                   source.encoded);
    }
    if (image.call("is_empty")) return {};
    image.call("generate_mipmaps");
    Var made = Var::create("ImageTexture");
    made.call("set_image", image);
    return made;
}

Var standard_material(const RenderMaterial& look) {
    Var made = Var::create("StandardMaterial3D");
    const Vec4& color = look.base_color;
    made.set("albedo_color", Var(Color{color.r, color.g, color.b, color.a}).call("linear_to_srgb"));
    made.set("albedo_texture", texture_of(look.base_color_texture));
    made.set("vertex_color_use_as_albedo", true);
    made.set("metallic", look.metallic_roughness_texture.image ? 0 : look.metallic);
    made.set("roughness", look.roughness);
    made.set("normal_enabled", look.normal_texture.image != nullptr);
    made.set("normal_texture", texture_of(look.normal_texture));
    made.set("transparency", look.alpha_mode == AlphaMode::blend ? 1 : look.alpha_mode == AlphaMode::mask ? 2 : 0);
    made.set("cull_mode", look.double_sided ? 2 : 0);
    return made;
}

}  // namespace

Var CookedAsset::make(Bytes data, const Vec3& scale, std::uint64_t source_hash) {
    Var resource = Var::create(class_name);
    CookedAsset& made = *instance_as<CookedAsset>(resource);
    made.data_ = std::move(data);
    made.scale_ = scale;
    made.source_hash_ = source_hash;
    return resource;
}

Result<AssetPtr> CookedAsset::load(const Vec3& scale, Executor* executor) const {
    Hasher key;
    key.add(revision_of(self()), scale);
    return loaded_assets.get(key.value(), [&]() -> Result<AssetPtr> {
        const Result<AssetPtr> asset = load_cooked(data_);
        if (!asset) return within("its cooked asset", asset.error());
        return scale == scale_ ? asset : rescaled(**asset, scale / scale_, executor);
    });
}

const std::vector<Var>& CookedAsset::materials(const Asset& asset) const {
    if (materials_.empty() && asset.data().palette) {
        for (const RenderMaterial& look : *asset.data().palette) materials_.push_back(standard_material(look));
    }
    return materials_;
}

void CookedAsset::declare() {
    using Self = CookedAsset;
    Class c = Class::declare<Self>("Resource", "A fracture that was made ahead of time, so that a level loads sooner.",
                                   "[method SunderDestructible.cook] makes one. A [code].sunder[/code] file from the "
                                   "[code]sunder cook[/code] command is imported as one.");
    constexpr Hint hidden{.usage = Hint::stored};
    c.property<&Self::data_>("data", hidden, "The bytes of a [code].sunder[/code] file.");
    c.property<&Self::scale_>("scale", hidden, "That of the node that cooked it. A node of another loads more slowly.");
    c.property<&Self::source_hash_>("source_hash", hidden, "Stands for the mesh and the settings that it came from.");
}

}  // namespace sunder::godot
