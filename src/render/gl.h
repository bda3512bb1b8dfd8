// OpenGL, which Epoxy loads when it is first called, and ownership of its objects.
#pragma once

#include <epoxy/gl.h>

#include <cstdint>
#include <utility>

namespace sunder {

GLint gl_integer(GLenum name);
void set_gl_enabled(GLenum capability, bool on);
/// Makes `unit` the active one, too.
void bind_to_unit(GLuint unit, GLenum target, GLuint texture);

/// OpenGL takes offsets into a buffer as pointers.
inline const void* as_pointer(std::size_t offset) {
    return reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr)
}

/// Owns one object, and deletes it.
class GlObject {
public:
    enum class Kind : std::uint8_t { buffer, framebuffer, program, sampler, texture, vertex_array };

    GlObject() = default;
    explicit GlObject(Kind kind);
    GlObject(GlObject&& other) noexcept { *this = std::move(other); }
    GlObject& operator=(GlObject&& other) noexcept;
    ~GlObject();

    operator GLuint() const { return name_; }

private:
    Kind kind_ = Kind::buffer;
    GLuint name_ = 0;
};

}  // namespace sunder
