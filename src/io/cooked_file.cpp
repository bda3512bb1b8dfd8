#include "sunder/io/cooked_file.h"

#include "core/errors.h"
#include "io/image_format.h"
#include "mesh/textures.h"
#include "sunder/asset/cooked.h"
#include "sunder/io/files.h"
#include "sunder/io/images.h"

#include <map>

namespace sunder {
namespace {

/// Textures that shared an image still do.
Result<AssetPtr> with_pixels(const AssetPtr& asset) {
    if (!asset->data().palette) return asset;
    Palette palette = *asset->data().palette;
    std::map<const Image*, std::shared_ptr<Image>> decoded;
    for (RenderMaterial& look : palette) {
        for (Texture* texture : textures_of(look)) {
            if (!texture->image || !texture->image->pixels.empty()) continue;
            if (format_of(texture->image->encoded) == ImageFormat::ktx2) continue;
            std::shared_ptr<Image>& image = decoded[texture->image.get()];
            if (!image) image = std::make_shared<Image>(*texture->image);
            if (const Status read = decode(*image); !read) return within(image->name, read.error());
            texture->image = image;
        }
    }
    if (decoded.empty()) return asset;
    AssetData data = asset->data();
    data.palette = std::make_shared<const Palette>(std::move(palette));
    return Asset::from_data(std::move(data));
}

}  // namespace

bool is_cooked_path(const std::string& path) {
    return extension_of(path) == ".sunder";
}

Result<AssetPtr> load_cooked_file(const std::string& path, bool decode_textures) {
    const Result<std::vector<std::byte>> bytes = read_file(path);
    SUNDER_TRY(bytes);
    Result<AssetPtr> asset = load_cooked(*bytes);
    if (asset && decode_textures) asset = with_pixels(*asset);
    if (!asset) return within(path, asset.error());
    return asset;
}

}  // namespace sunder
