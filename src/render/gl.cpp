#include "render/gl.h"

#include "core/errors.h"

namespace sunder {

Result<Gl> Gl::load(Renderer::GlLoader loader) {
    Gl gl;
    bool complete = true;
#define SUNDER_GL_LOAD(member, function)                                  \
    gl.member = reinterpret_cast<decltype(gl.member)>(loader(#function)); \
    complete = complete && gl.member != nullptr;
    SUNDER_GL_FUNCTIONS(SUNDER_GL_LOAD)
#undef SUNDER_GL_LOAD
    if (!complete || gl.integer(GL_MAJOR_VERSION) * 10 + gl.integer(GL_MINOR_VERSION) < 33) {
        return fail(ErrorCode::system, "no OpenGL 3.3 context is current");
    }
    return gl;
}

GLint Gl::integer(GLenum name) const {
    GLint value = 0;
    get_integerv(name, &value);
    return value;
}

void Gl::bind_to_unit(GLuint unit, GLenum target, GLuint texture) const {
    active_texture(GL_TEXTURE0 + unit);
    bind_texture(target, texture);
}

GlObject::GlObject(const Gl& gl, Kind kind) : gl_(&gl), kind_(kind) {
    switch (kind) {
        case Kind::buffer:
            gl.gen_buffers(1, &name_);
            break;
        case Kind::framebuffer:
            gl.gen_framebuffers(1, &name_);
            break;
        case Kind::program:
            name_ = gl.create_program();
            break;
        case Kind::sampler:
            gl.gen_samplers(1, &name_);
            break;
        case Kind::texture:
            gl.gen_textures(1, &name_);
            break;
        case Kind::vertex_array:
            gl.gen_vertex_arrays(1, &name_);
            break;
    }
}

GlObject& GlObject::operator=(GlObject&& other) noexcept {
    std::swap(gl_, other.gl_);
    std::swap(kind_, other.kind_);
    std::swap(name_, other.name_);
    return *this;
}

GlObject::~GlObject() {
    if (name_ == 0) return;
    switch (kind_) {
        case Kind::buffer:
            gl_->delete_buffers(1, &name_);
            break;
        case Kind::framebuffer:
            gl_->delete_framebuffers(1, &name_);
            break;
        case Kind::program:
            gl_->delete_program(name_);
            break;
        case Kind::sampler:
            gl_->delete_samplers(1, &name_);
            break;
        case Kind::texture:
            gl_->delete_textures(1, &name_);
            break;
        case Kind::vertex_array:
            gl_->delete_vertex_arrays(1, &name_);
            break;
    }
}

}  // namespace sunder
