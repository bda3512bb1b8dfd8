#include "render/gl.h"

namespace sunder {

GLint gl_integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

void set_gl_enabled(GLenum capability, bool on) {
    on ? glEnable(capability) : glDisable(capability);
}

void bind_to_unit(GLuint unit, GLenum target, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, texture);
}

GlObject::GlObject(Kind kind) : kind_(kind) {
    switch (kind) {
        case Kind::buffer:
            glGenBuffers(1, &name_);
            break;
        case Kind::framebuffer:
            glGenFramebuffers(1, &name_);
            break;
        case Kind::program:
            name_ = glCreateProgram();
            break;
        case Kind::sampler:
            glGenSamplers(1, &name_);
            break;
        case Kind::texture:
            glGenTextures(1, &name_);
            break;
        case Kind::vertex_array:
            glGenVertexArrays(1, &name_);
            break;
    }
}

GlObject& GlObject::operator=(GlObject&& other) noexcept {
    std::swap(kind_, other.kind_);
    std::swap(name_, other.name_);
    return *this;
}

GlObject::~GlObject() {
    if (name_ == 0) return;
    switch (kind_) {
        case Kind::buffer:
            glDeleteBuffers(1, &name_);
            break;
        case Kind::framebuffer:
            glDeleteFramebuffers(1, &name_);
            break;
        case Kind::program:
            glDeleteProgram(name_);
            break;
        case Kind::sampler:
            glDeleteSamplers(1, &name_);
            break;
        case Kind::texture:
            glDeleteTextures(1, &name_);
            break;
        case Kind::vertex_array:
            glDeleteVertexArrays(1, &name_);
            break;
    }
}

}  // namespace sunder
