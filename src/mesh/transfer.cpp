#include "mesh/transfer.h"

#include "mesh/textures.h"

#include <algorithm>

namespace sunder {
namespace {

using SharedImages = std::vector<std::shared_ptr<const Image>>;

bool all_finite(const std::vector<Vec3>& points) {
    return std::ranges::all_of(points, [](const Vec3& point) { return is_finite(point); });
}

bool all_finite(const Mat3& matrix) {
    return is_finite(matrix[0]) && is_finite(matrix[1]) && is_finite(matrix[2]);
}

void transfer(Archive& archive, Sphere& sphere) {
    archive(sphere.radius);
    archive.require(std::isfinite(sphere.radius));
}

void transfer(Archive& archive, Box& box) {
    archive(box.size);
    archive.require(is_finite(box.size));
}

void transfer(Archive& archive, Capsule& capsule) {
    archive(capsule.radius, capsule.length);
    archive.require(std::isfinite(capsule.radius) && std::isfinite(capsule.length));
}

void transfer(Archive& archive, TriangleMesh& soup) {
    archive(soup.positions, soup.triangles);
    archive.require(all_finite(soup.positions));
    for (const Triangle& t : soup.triangles) archive.require(std::ranges::max(t) < soup.positions.size());
}

void transfer(Archive& archive, HeightField& field) {
    archive(field.columns, field.rows, field.spacing, field.heights);
    archive.require(is_finite(field.spacing) && field.heights.size() == std::uint64_t{field.columns} * field.rows);
    for (const float height : field.heights) archive.require(std::isfinite(height));
}

template <std::size_t Kind = 0>
void reset_geometry(Geometry& geometry, std::size_t kind) {
    if constexpr (Kind < std::variant_size_v<Geometry>) {
        if (kind == Kind) geometry.emplace<Kind>();
        reset_geometry<Kind + 1>(geometry, kind);
    }
}

std::shared_ptr<const Image> transfer_new_image(Archive& archive, const Image* written) {
    Image image = archive.reading() ? Image{} : *written;
    if (!image.encoded.empty()) image.pixels.clear();
    archive(image.name, image.width, image.height, image.pixels, image.encoded);
    const std::uint64_t pixels = std::uint64_t{image.width} * image.height;
    archive.require(image.pixels.empty() || (image.pixels.size() % 4 == 0 && image.pixels.size() / 4 == pixels));
    return std::make_shared<const Image>(std::move(image));
}

/// `seen` starts with the null image. An image is stored as its place there, followed by itself if it is new.
void transfer_image(Archive& archive, std::shared_ptr<const Image>& image, SharedImages& seen) {
    auto place = static_cast<std::uint32_t>(std::ranges::find(seen, image) - seen.begin());
    archive.compact(place);
    if (place == seen.size()) {
        const auto copy = transfer_new_image(archive, image.get());
        seen.push_back(archive.reading() ? copy : image);
    }
    if (archive.reading()) image = archive.require(place < seen.size()) ? seen[place] : nullptr;
}

/// Entries are made as they are read, so a false count cannot claim much memory.
template <class Entry, class Transfer>
void transfer_each(Archive& archive, std::vector<Entry>& entries, Transfer transfer_one) {
    const std::size_t count = archive.count(entries.size());
    if (archive.reading()) entries.clear();
    for (std::size_t i = 0; i < count && archive.ok(); ++i)
        transfer_one(archive.reading() ? entries.emplace_back() : entries[i]);
}

void transfer_texture(Archive& archive, Texture& texture, SharedImages& seen) {
    transfer_image(archive, texture.image, seen);
    archive(texture.uv_set, texture.wrap_u, texture.wrap_v, texture.nearest, texture.offset, texture.rotation,
            texture.scale);
    archive.require(texture.wrap_u <= Wrap::mirror && texture.wrap_v <= Wrap::mirror);
    if (archive.version() == 1) return;
    transfer_each(archive, texture.alternatives, [&](auto& image) { transfer_image(archive, image, seen); });
}

void transfer_look(Archive& archive, RenderMaterial& look, SharedImages& seen) {
    archive(look.name, look.base_color, look.metallic, look.roughness, look.emissive, look.alpha_mode,
            look.alpha_cutoff, look.double_sided, look.normal_scale, look.occlusion_strength);
    archive.require(look.alpha_mode <= AlphaMode::blend);
    for (Texture* texture : textures_of(look)) {
        if (archive.version() == 1 && texture == &look.transmission_texture) return;
        transfer_texture(archive, *texture, seen);
    }
    archive(look.transmission, look.unlit);
    transfer_each(archive, look.extensions, [&](MaterialExtension& extension) {
        archive(extension.name, extension.json);
        transfer_each(archive, extension.slots, [&](MaterialExtension::Slot& slot) {
            archive(slot.key);
            transfer_texture(archive, slot.texture, seen);
        });
    });
}

}  // namespace

void transfer(Archive& archive, Mesh& mesh) {
    archive(mesh.positions, mesh.normals, mesh.tangents, mesh.colors, mesh.uv_sets, mesh.triangles, mesh.materials,
            mesh.groups);
    if (archive.reading() && !archive.require(static_cast<bool>(validate(mesh)))) mesh = {};
}

void transfer(Archive& archive, HullFace& face) {
    archive(face.normal, face.offset, face.first, face.count);
    archive.require(is_finite(face.normal) && std::isfinite(face.offset) && face.count >= 3);
}

void transfer(Archive& archive, Hull& hull) {
    archive(hull.points, hull.faces, hull.corners);
    if (!archive.reading()) return;
    archive.require(all_finite(hull.points));
    for (const HullFace& face : hull.faces)
        archive.require(std::size_t{face.first} + face.count <= hull.corners.size());
    for (const std::uint16_t corner : hull.corners) archive.require(corner < hull.points.size());
    if (!archive.ok()) hull = {};
}

void transfer(Archive& archive, Shape& shape) {
    auto kind = static_cast<std::uint8_t>(shape.geometry.index());
    archive(kind, shape.pose);
    archive.require(kind < std::variant_size_v<Geometry> && is_finite(shape.pose));
    if (archive.reading()) reset_geometry(shape.geometry, kind);
    std::visit([&](auto& geometry) { transfer(archive, geometry); }, shape.geometry);
    if (archive.reading() && !archive.ok()) shape = {};
}

void transfer(Archive& archive, Piece& piece) {
    archive(piece.center, piece.volume, piece.mass, piece.inertia, piece.mesh, piece.detail, piece.hulls);
    archive.require(is_finite(piece.center) && std::isfinite(piece.volume) && std::isfinite(piece.mass) &&
                    all_finite(piece.inertia));
}

void transfer(Archive& archive, Material& material) {
    // The sign of the solidity says that a stiffness follows, so a material without one has the same bytes in every
    // version of every format.
    float marked_solidity = material.stiffness > 0 ? -material.solidity : material.solidity;
    archive(material.name, material.density, material.tension, material.compression, material.shear, material.friction,
            material.restitution, marked_solidity);
    float stiffness = marked_solidity < 0 ? material.stiffness : 0;
    if (marked_solidity < 0) archive(stiffness);
    if (archive.reading()) {
        material.solidity = std::abs(marked_solidity);
        material.stiffness = stiffness;
    }
    if (archive.reading()) archive.require(static_cast<bool>(validate(material)));
}

void transfer(Archive& archive, Bond& bond) {
    archive(bond.a, bond.b, bond.area, bond.center, bond.normal, bond.section);
    archive.require(bond.a < bond.b && std::isfinite(bond.area) && is_finite(bond.center) && is_finite(bond.normal) &&
                    all_finite(bond.section));
}

void transfer(Archive& archive, Fragments& fragments) {
    archive(fragments.pieces, fragments.bonds);
    for (const Bond& bond : fragments.bonds) archive.require(bond.b < fragments.pieces.size());
    if (archive.reading() && !archive.ok()) fragments = {};
}

void transfer(Archive& archive, RenderMaterial& material) {
    SharedImages seen(1);
    transfer_look(archive, material, seen);
}

void transfer_palette(Archive& archive, Palette& palette) {
    SharedImages seen(1);
    transfer_each(archive, palette, [&](RenderMaterial& look) { transfer_look(archive, look, seen); });
}

}  // namespace sunder
