#include "render/targets.h"

#include "render/shaders.h"

#include <algorithm>

namespace sunder {
namespace {

GlObject make_texture(GLenum target, GLenum format, GLsizei width, GLsizei height) {
    GlObject texture(GlObject::Kind::texture);
    glBindTexture(target, texture);
    if (target == GL_TEXTURE_2D_MULTISAMPLE) {
        glTexImage2DMultisample(target, 4, format, width, height, GL_TRUE);
        return texture;
    }
    const GLenum layout = format == GL_DEPTH_COMPONENT24 ? GL_DEPTH_COMPONENT : GL_RGBA;
    glTexImage2D(target, 0, format, width, height, 0, layout, GL_UNSIGNED_BYTE, nullptr);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(target, filter, GL_LINEAR);
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) glTexParameteri(target, wrap, GL_CLAMP_TO_EDGE);
    return texture;
}

}  // namespace

RenderTargets::RenderTargets(const ViewDef& view)
    : width(view.width),
      height(view.height),
      shadow_size(std::clamp(std::max(width, height) * 3 / 2, 512, 3072)),
      multisampled(view.antialiasing) {
    const auto make_buffer = [&](GLenum target, GLuint color_texture, GLuint depth_texture) {
        GlObject buffer(GlObject::Kind::framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, buffer);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target, color_texture, 0);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, target, depth_texture, 0);
        glDrawBuffer(color_texture != 0 ? GL_COLOR_ATTACHMENT0 : GL_NONE);
        glReadBuffer(color_texture != 0 ? GL_COLOR_ATTACHMENT0 : GL_NONE);
        complete = complete && glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
        return buffer;
    };
    const GLenum scene_target = multisampled ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
    color = make_texture(scene_target, GL_SRGB8_ALPHA8, width, height);
    depth = make_texture(scene_target, GL_DEPTH_COMPONENT24, width, height);
    scene_buffer = make_buffer(scene_target, color, depth);

    shadow = make_texture(GL_TEXTURE_2D, GL_DEPTH_COMPONENT24, 2 * shadow_size, shadow_size);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    shadow_buffer = make_buffer(GL_TEXTURE_2D, 0, shadow);

    occlusion = make_texture(GL_TEXTURE_2D, GL_R8, width, height);
    occlusion_buffer = make_buffer(GL_TEXTURE_2D, occlusion, 0);
    picture = make_texture(GL_TEXTURE_2D, GL_RGBA8, width, height);
    picture_buffer = make_buffer(GL_TEXTURE_2D, picture, 0);
}

bool RenderTargets::suits(const ViewDef& view) const {
    return std::cmp_equal(width, view.width) && std::cmp_equal(height, view.height) &&
           multisampled == view.antialiasing;
}

void RenderTargets::bind_textures() const {
    const GLenum scene_target = multisampled ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
    bind_to_unit(texture_unit::color, scene_target, color);
    bind_to_unit(texture_unit::depth, scene_target, depth);
    bind_to_unit(texture_unit::shadow, GL_TEXTURE_2D, shadow);
    bind_to_unit(texture_unit::occlusion, GL_TEXTURE_2D, occlusion);
}

}  // namespace sunder
