#pragma once

#include "io/glb_document.h"
#include "sunder/mesh/render_material.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace sunder {

/// Writes the materials that are used, with their textures. Those that come out alike are written once.
class GlbMaterials {
public:
    explicit GlbMaterials(GlbDocument& document) : document_(document) {}

    std::uint32_t index_of(const RenderMaterial& material);

private:
    std::uint32_t add_once(const std::string& list, const Json& item);
    std::uint32_t image_index(const Image& image);
    Json texture_sources(const Texture& texture);
    Json texture_info(const Texture& texture);
    Json describe_extensions(const RenderMaterial& material, float emissive_strength);
    Json describe(const RenderMaterial& material);

    GlbDocument& document_;
    std::map<const RenderMaterial*, std::uint32_t> materials_;
    std::map<const Image*, std::uint32_t> images_;
    std::map<std::uint64_t, std::uint32_t> images_by_content_;
    std::map<std::string, std::uint32_t> written_;
};

/// How many UV sets a mesh must have to wear the material.
std::size_t uv_sets_needed(const RenderMaterial& material);

/// The UV set that its tangents must follow, if it needs any.
std::optional<std::uint32_t> uv_set_for_tangents(const RenderMaterial& material);

}  // namespace sunder
