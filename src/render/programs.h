#pragma once

#include "render/gl.h"
#include "render/shaders.h"

#include <map>
#include <span>
#include <string>

namespace sunder {

/// Compiles each shader, with each set of features, when it is first used. A software driver runs both sides of a
/// branch, so features are compiled in and not switched at run time.
class Programs {
public:
    /// `frame` goes to each program that is used from now on.
    void begin_frame(const FrameUniforms& frame);
    /// `features` has a bit for each of shader_features.
    void use(Shader shader, std::uint32_t features = 0);

    /// These set a uniform of the program in use.
    void set(const char* name, int value) const { glUniform1i(location(name), value); }
    void set(const char* name, const Vec4& value) const { set(name, {&value, 1}); }
    void set(const char* name, std::span<const Vec4> values) const;
    void set(const char* name, std::span<const Mat4> values) const;

    /// The driver's complaint about a shader, if it had one.
    const std::string& log() const { return log_; }

private:
    struct Entry {
        GlObject program;
        std::uint64_t frame = 0;
    };

    GlObject compile(Shader shader, std::uint32_t features);
    void set_frame_uniforms() const;
    GLint location(const char* name) const { return glGetUniformLocation(in_use_, name); }

    std::map<std::pair<Shader, std::uint32_t>, Entry> programs_;
    FrameUniforms uniforms_;
    std::uint64_t frame_ = 0;
    GLuint in_use_ = 0;
    std::string log_;
};

}  // namespace sunder
