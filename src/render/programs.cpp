#include "render/programs.h"

#include "core/errors.h"

namespace sunder {

void Programs::begin_frame(const FrameUniforms& frame) {
    uniforms_ = frame;
    in_use_ = 0;
    ++frame_;
}

void Programs::use(Shader shader, std::uint32_t features) {
    Entry& entry = programs_[{shader, features}];
    if (entry.program == 0) entry.program = compile(shader, features);
    if (in_use_ != entry.program) glUseProgram(in_use_ = entry.program);
    if (std::exchange(entry.frame, frame_) != frame_) set_frame_uniforms();
}

void Programs::set(const char* name, std::span<const Vec4> values) const {
    glUniform4fv(location(name), static_cast<GLsizei>(values.size()), &values[0].x);
}

void Programs::set(const char* name, std::span<const Mat4> values) const {
    glUniformMatrix4fv(location(name), static_cast<GLsizei>(values.size()), GL_FALSE, &values[0][0].x);
}

GlObject Programs::compile(Shader shader, std::uint32_t features) {
    std::string head = "#version 330 core\n";
    for (std::size_t i = 0; i < shader_features.size(); ++i) {
        head += text("#define ", shader_features[i], " ", (features >> i) & 1U, "\n");
    }
    GlObject program(GlObject::Kind::program);
    std::string complaints;
    std::array<char, 1024> message{};
    const ShaderSource source = shader_source(shader);
    for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
        const std::array parts{head.c_str(), common_glsl,
                               (stage == GL_VERTEX_SHADER ? source.vertex : source.fragment).c_str()};
        const GLuint object = glCreateShader(stage);
        glShaderSource(object, parts.size(), parts.data(), nullptr);
        glCompileShader(object);
        glGetShaderInfoLog(object, message.size(), nullptr, message.data());
        complaints += message.data();
        glAttachShader(program, object);
        glDeleteShader(object);
    }
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, message.size(), nullptr, message.data());
    if (linked == 0) log_ = complaints + message.data();
    return program;
}

void Programs::set_frame_uniforms() const {
    set("eye_to_clip", {&uniforms_.eye_to_clip, 1});
    set("eye_axes", {&uniforms_.eye_axes, 1});
    set("eye_to_shadow", uniforms_.eye_to_shadow);
    set("shadow_texels", uniforms_.shadow_texels);
    set("lens", uniforms_.lens);
    set("screen", uniforms_.screen);
    set("light", uniforms_.light);
    for (std::size_t unit = 0; unit < sampler_names.size(); ++unit) set(sampler_names[unit], static_cast<int>(unit));
}

}  // namespace sunder
