#include "render/texture_cache.h"

namespace sunder {
namespace {

GLint gl_wrap(Wrap wrap) {
    if (wrap == Wrap::clamp) return GL_CLAMP_TO_EDGE;
    return wrap == Wrap::mirror ? GL_MIRRORED_REPEAT : GL_REPEAT;
}

}  // namespace

bool is_drawable(const Texture& texture) {
    const Image* image = texture.image.get();
    return image != nullptr && !image->pixels.empty() &&
           image->pixels.size() == std::size_t{4} * image->width * image->height;
}

void TextureCache::bind(GLuint unit, const Texture& texture, bool srgb) {
    const Image& image = *texture.image;
    const auto [entry, is_new] = images_.try_emplace({&image, srgb});
    if (is_new) entry->second = {texture.image, GlObject(GlObject::Kind::texture)};
    bind_to_unit(unit, GL_TEXTURE_2D, entry->second.texture);
    glBindSampler(unit, sampler(texture));
    if (!is_new) return;
    glTexImage2D(GL_TEXTURE_2D, 0, srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, image.width, image.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image.pixels.data());
    glGenerateMipmap(GL_TEXTURE_2D);
}

void TextureCache::drop_dead() {
    std::erase_if(images_, [](const auto& entry) { return entry.second.source.expired(); });
}

GLuint TextureCache::sampler(const Texture& texture) {
    GlObject& sampler = samplers_[{texture.wrap_u, texture.wrap_v, texture.nearest}];
    if (sampler == 0) {
        sampler = GlObject(GlObject::Kind::sampler);
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, gl_wrap(texture.wrap_u));
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, gl_wrap(texture.wrap_v));
        glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, texture.nearest ? GL_NEAREST : GL_LINEAR);
        glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    }
    return sampler;
}

}  // namespace sunder
