// The OpenGL functions that the renderer calls, and ownership of OpenGL's objects.
#pragma once

#include "sunder/core/result.h"
#include "sunder/render/renderer.h"

#define GL_GLEXT_PROTOTYPES  // For their types alone: nothing links to them.
#include <GL/glcorearb.h>

#include <cstdint>
#include <utility>

#define SUNDER_GL_FUNCTIONS(X)                                                \
    X(active_texture, glActiveTexture)                                        \
    X(attach_shader, glAttachShader)                                          \
    X(bind_buffer, glBindBuffer)                                              \
    X(bind_framebuffer, glBindFramebuffer)                                    \
    X(bind_sampler, glBindSampler)                                            \
    X(bind_texture, glBindTexture)                                            \
    X(bind_vertex_array, glBindVertexArray)                                   \
    X(blend_func_separate, glBlendFuncSeparate)                               \
    X(buffer_data, glBufferData)                                              \
    X(buffer_sub_data, glBufferSubData)                                       \
    X(check_framebuffer_status, glCheckFramebufferStatus)                     \
    X(clear, glClear)                                                         \
    X(compile_shader, glCompileShader)                                        \
    X(create_program, glCreateProgram)                                        \
    X(create_shader, glCreateShader)                                          \
    X(delete_buffers, glDeleteBuffers)                                        \
    X(delete_framebuffers, glDeleteFramebuffers)                              \
    X(delete_program, glDeleteProgram)                                        \
    X(delete_samplers, glDeleteSamplers)                                      \
    X(delete_shader, glDeleteShader)                                          \
    X(delete_textures, glDeleteTextures)                                      \
    X(delete_vertex_arrays, glDeleteVertexArrays)                             \
    X(depth_func, glDepthFunc)                                                \
    X(depth_mask, glDepthMask)                                                \
    X(disable, glDisable)                                                     \
    X(draw_arrays, glDrawArrays)                                              \
    X(draw_buffer, glDrawBuffer)                                              \
    X(draw_elements_instanced_base_vertex, glDrawElementsInstancedBaseVertex) \
    X(enable, glEnable)                                                       \
    X(enable_vertex_attrib_array, glEnableVertexAttribArray)                  \
    X(framebuffer_texture_2d, glFramebufferTexture2D)                         \
    X(front_face, glFrontFace)                                                \
    X(gen_buffers, glGenBuffers)                                              \
    X(gen_framebuffers, glGenFramebuffers)                                    \
    X(gen_samplers, glGenSamplers)                                            \
    X(gen_textures, glGenTextures)                                            \
    X(gen_vertex_arrays, glGenVertexArrays)                                   \
    X(generate_mipmap, glGenerateMipmap)                                      \
    X(get_error, glGetError)                                                  \
    X(get_integerv, glGetIntegerv)                                            \
    X(get_program_info_log, glGetProgramInfoLog)                              \
    X(get_programiv, glGetProgramiv)                                          \
    X(get_shader_info_log, glGetShaderInfoLog)                                \
    X(get_string, glGetString)                                                \
    X(get_uniform_location, glGetUniformLocation)                             \
    X(link_program, glLinkProgram)                                            \
    X(multi_draw_elements_base_vertex, glMultiDrawElementsBaseVertex)         \
    X(polygon_offset, glPolygonOffset)                                        \
    X(read_buffer, glReadBuffer)                                              \
    X(read_pixels, glReadPixels)                                              \
    X(sampler_parameteri, glSamplerParameteri)                                \
    X(shader_source, glShaderSource)                                          \
    X(tex_buffer, glTexBuffer)                                                \
    X(tex_image_2d, glTexImage2D)                                             \
    X(tex_image_2d_multisample, glTexImage2DMultisample)                      \
    X(tex_parameteri, glTexParameteri)                                        \
    X(uniform_1i, glUniform1i)                                                \
    X(uniform_4fv, glUniform4fv)                                              \
    X(uniform_matrix_4fv, glUniformMatrix4fv)                                 \
    X(use_program, glUseProgram)                                              \
    X(vertex_attrib_ipointer, glVertexAttribIPointer)                         \
    X(vertex_attrib_pointer, glVertexAttribPointer)                           \
    X(viewport, glViewport)

namespace sunder {

struct Gl {
#define SUNDER_GL_MEMBER(member, function) decltype(&(function)) member = nullptr;  // NOLINT(*-macro-parentheses)
    SUNDER_GL_FUNCTIONS(SUNDER_GL_MEMBER)
#undef SUNDER_GL_MEMBER

    /// Fails unless the current context has OpenGL 3.3.
    static Result<Gl> load(Renderer::GlLoader loader);

    GLint integer(GLenum name) const;
    void set_enabled(GLenum capability, bool on) const { (on ? enable : disable)(capability); }
    /// Makes `unit` the active one, too.
    void bind_to_unit(GLuint unit, GLenum target, GLuint texture) const;
};

/// OpenGL takes offsets into a buffer as pointers.
inline const void* as_pointer(std::size_t offset) {
    return reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr)
}

/// Owns one object, and deletes it.
class GlObject {
public:
    enum class Kind : std::uint8_t { buffer, framebuffer, program, sampler, texture, vertex_array };

    GlObject() = default;
    GlObject(const Gl& gl, Kind kind);
    GlObject(GlObject&& other) noexcept { *this = std::move(other); }
    GlObject& operator=(GlObject&& other) noexcept;
    ~GlObject();

    operator GLuint() const { return name_; }

private:
    const Gl* gl_ = nullptr;
    Kind kind_ = Kind::buffer;
    GLuint name_ = 0;
};

}  // namespace sunder
