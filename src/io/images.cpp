#include "sunder/io/images.h"

#include "core/errors.h"
#include "io/image_format.h"
#include "sunder/core/limits.h"

#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <array>
#include <cstring>
#include <memory>

namespace sunder {
namespace {

constexpr std::size_t channels = 4;

Status set_size(Image& image, std::uint32_t width, std::uint32_t height) {
    if (width == 0 || height == 0 || width > limits::image_side || height > limits::image_side) {
        return fail(ErrorCode::limit_exceeded, "the image is ", width, " by ", height,
                    " pixels; each side must be from 1 to ", limits::image_side);
    }
    image.width = width;
    image.height = height;
    return {};
}

std::size_t pixel_bytes(const Image& image) {
    return channels * image.width * image.height;
}

Status read_png(Image& image, bool with_pixels) {
    png_image png{.version = PNG_IMAGE_VERSION};
    const std::unique_ptr<png_image, void (*)(png_image*)> cleanup(&png, png_image_free);
    const auto damaged = [&] { return fail(ErrorCode::bad_data, "the PNG image is damaged: ", png.message); };

    if (png_image_begin_read_from_memory(&png, image.encoded.data(), image.encoded.size()) == 0) return damaged();
    SUNDER_TRY(set_size(image, png.width, png.height));
    if (!with_pixels) return {};
    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    std::vector<std::uint8_t> pixels(pixel_bytes(image));
    if (png_image_finish_read(&png, nullptr, pixels.data(), 0, nullptr) == 0) return damaged();
    image.pixels = std::move(pixels);
    return {};
}

Status read_jpeg(Image& image, bool with_pixels) {
    const std::unique_ptr<void, void (*)(tjhandle)> owner(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
    tjhandle jpeg = owner.get();
    const auto damaged = [&] { return fail(ErrorCode::bad_data, "the JPEG image is damaged: ", tj3GetErrorStr(jpeg)); };
    const auto* bytes = reinterpret_cast<const unsigned char*>(image.encoded.data());

    if (tj3DecompressHeader(jpeg, bytes, image.encoded.size()) != 0) return damaged();
    SUNDER_TRY(set_size(image, static_cast<std::uint32_t>(tj3Get(jpeg, TJPARAM_JPEGWIDTH)),
                        static_cast<std::uint32_t>(tj3Get(jpeg, TJPARAM_JPEGHEIGHT))));
    if (!with_pixels) return {};
    std::vector<std::uint8_t> pixels(pixel_bytes(image));
    if (tj3Decompress8(jpeg, bytes, image.encoded.size(), pixels.data(), 0, TJPF_RGBA) != 0 &&
        tj3GetErrorCode(jpeg) == TJERR_FATAL) {
        return damaged();
    }
    image.pixels = std::move(pixels);
    return {};
}

Status read_webp(Image& image, bool with_pixels) {
    const auto damaged = [] { return fail(ErrorCode::bad_data, "the WebP image is damaged"); };
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(image.encoded.data());
    glm::ivec2 size(0);
    if (WebPGetInfo(bytes, image.encoded.size(), &size.x, &size.y) == 0) return damaged();
    SUNDER_TRY(set_size(image, size.x, size.y));
    if (!with_pixels) return {};
    std::vector<std::uint8_t> pixels(pixel_bytes(image));
    if (WebPDecodeRGBAInto(bytes, image.encoded.size(), pixels.data(), pixels.size(), 4 * size.x) == nullptr) {
        return damaged();
    }
    image.pixels = std::move(pixels);
    return {};
}

Status read_ktx2(Image& image, bool with_pixels) {
    constexpr std::size_t header_size = 80;
    constexpr std::size_t size_offset = 20;
    if (with_pixels) return invalid("a KTX2 image can be exported, but not decoded");
    if (image.encoded.size() < header_size) return fail(ErrorCode::bad_data, "the KTX2 image is cut off");
    std::array<std::uint32_t, 2> size{};
    std::memcpy(size.data(), &image.encoded[size_offset], sizeof size);
    return set_size(image, size[0], size[1]);
}

Status read_image(Image& image, bool with_pixels) {
    const ImageFormat format = format_of(image.encoded);
    if (format == ImageFormat::png) return read_png(image, with_pixels);
    if (format == ImageFormat::jpeg) return read_jpeg(image, with_pixels);
    if (format == ImageFormat::webp) return read_webp(image, with_pixels);
    if (format == ImageFormat::ktx2) return read_ktx2(image, with_pixels);
    return fail(ErrorCode::bad_data, "the image is not a PNG, JPEG, WebP or KTX2 file; convert it to one");
}

/// The pixels without their alpha; or nothing, if any of them needs it.
std::vector<std::uint8_t> opaque_pixels(const Image& image) {
    std::vector<std::uint8_t> rgb(image.pixels.size() / channels * 3);
    for (std::size_t i = 0; i < rgb.size() / 3; ++i) {
        if (image.pixels[channels * i + 3] != 255) return {};
        for (std::size_t c = 0; c < 3; ++c) rgb[3 * i + c] = image.pixels[channels * i + c];
    }
    return rgb;
}

}  // namespace

Result<Image> open_image(std::vector<std::byte> encoded) {
    Image image{.encoded = std::move(encoded)};
    SUNDER_TRY(read_image(image, false));
    return image;
}

Status decode(Image& image) {
    return image.pixels.empty() ? read_image(image, true) : Status();
}

Result<std::vector<std::byte>> encode_png(const Image& image) {
    if (image.pixels.empty() || image.pixels.size() != pixel_bytes(image)) {
        return invalid("an image of ", image.width, " by ", image.height, " pixels cannot have ", image.pixels.size(),
                       " bytes of RGBA");
    }
    const std::vector<std::uint8_t> rgb = opaque_pixels(image);
    png_image png{.version = PNG_IMAGE_VERSION,
                  .width = image.width,
                  .height = image.height,
                  .format = rgb.empty() ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::vector<std::byte> file(size);
    if (png_image_write_to_memory(&png, file.data(), &size, 0, (rgb.empty() ? image.pixels : rgb).data(), 0, nullptr) ==
        0) {
        return fail(ErrorCode::system, "cannot encode the PNG image: ", png.message);
    }
    file.resize(size);
    return file;
}

}  // namespace sunder
