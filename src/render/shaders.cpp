// Shaders for all but meshes. Colour targets hold tone-mapped light, and in alpha the share of it that came from the
// sky, which is what ambient occlusion may take away. Occlusion follows McGuire and others, "The Alchemy Screen-Space
// Ambient Obscurance Algorithm" (2011).
#include "render/shaders.h"

namespace sunder {

const char* const common_glsl = R"(
uniform mat4 eye_to_clip;
uniform mat4 eye_axes;
uniform vec4 lens;
uniform vec4 screen;
uniform vec4 light[5];
uniform samplerBuffer records;

#define SUN_DIRECTION light[0].xyz
#define SUN light[1].rgb
#define ZENITH light[2].rgb
#define HORIZON light[3].rgb
#define GROUND light[4].rgb

#if MULTISAMPLE
#define SceneSampler sampler2DMS
#else
#define SceneSampler sampler2D
#endif

vec3 sky(vec3 direction) {
    float low = 1.0 - clamp(direction.y, 0.0, 1.0);
    return mix(ZENITH, HORIZON, pow(low, 6.0));
}

// Straight up to the knee, so that colours stay as they were authored, and then a shoulder that fades to white.
vec3 tone_map(vec3 color) {
    color *= screen.w;
    float peak = max(color.r, max(color.g, color.b));
    float over = max(peak - 0.7, 0.0);
    float mapped = min(peak, 0.7) + 0.3 * over / (over + 0.3);
    return mix(color * (mapped / max(peak, 1e-6)), vec3(mapped), over / (over + 5.0));
}

// From -1 to 1, over two triangles.
vec2 quad_corner(int vertex) {
    int corner = vertex % 6;
    return vec2(corner == 1 || corner == 2 || corner == 4, corner == 2 || corner >= 4) * 2.0 - 1.0;
}
)";

namespace {

constexpr const char* screen_vertex = R"(
void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 1.0, 1.0);
}
)";

constexpr const char* sky_fragment = R"(
out vec4 result;
void main() {
    vec3 ray = mat3(eye_axes) * vec3((gl_FragCoord.xy / screen.xy * 2.0 - 1.0) * lens.xy, -1.0);
    result = vec4(tone_map(sky(normalize(ray))), 0.0);
}
)";

constexpr const char* line_vertex = R"(
flat out vec4 color;
void main() {
    int record = gl_VertexID / 6 * 3;
    // A little nearer than they are, so that a line on a surface shows.
    vec4 from = eye_to_clip * vec4(0.997 * texelFetch(records, record).xyz, 1.0);
    vec4 to = eye_to_clip * vec4(0.997 * texelFetch(records, record + 1).xyz, 1.0);
    color = texelFetch(records, record + 2);
    if (from.w < lens.z && to.w > lens.z) from = mix(from, to, (lens.z - from.w) / (to.w - from.w));
    if (to.w < lens.z && from.w > lens.z) to = mix(to, from, (lens.z - to.w) / (from.w - to.w));
    vec2 along = normalize((to.xy / to.w - from.xy / from.w) * screen.xy + vec2(1e-6, 0.0));
    vec2 corner = quad_corner(gl_VertexID);
    float width = max(1.3, screen.y / 500.0);
    gl_Position = corner.x < 0.0 ? from : to;
    gl_Position.xy += vec2(-along.y, along.x) * corner.y * width / screen.xy * gl_Position.w;
}
)";

constexpr const char* line_fragment = R"(
uniform vec4 tint;
flat in vec4 color;
out vec4 result;
void main() {
    result = vec4(color.rgb, 1.0) * color.a * tint.a;
}
)";

constexpr const char* puff_vertex = R"(
flat out vec4 color;
out vec2 corner;
void main() {
    vec4 ball = texelFetch(records, gl_VertexID / 6 * 2);
    color = texelFetch(records, gl_VertexID / 6 * 2 + 1);
    corner = quad_corner(gl_VertexID);
    // On the near side of its ball, so that the floor seldom cuts it off.
    gl_Position = eye_to_clip * vec4(ball.xyz + mat3(eye_axes) * vec3(corner, 0.7) * ball.w, 1.0);
}
)";

constexpr const char* puff_fragment = R"(
flat in vec4 color;
in vec2 corner;
out vec4 result;
void main() {
    float inside = max(1.0 - dot(corner, corner), 0.0);
    vec3 normal = mat3(eye_axes) * vec3(corner, sqrt(inside));
    vec3 lit = color.rgb * (0.6 * HORIZON + SUN * (0.2 + 0.1 * dot(normal, SUN_DIRECTION)));
    result = vec4(tone_map(lit), 1.0) * color.a * inside * inside;
}
)";

constexpr const char* occlusion_fragment = R"(
uniform SceneSampler scene_depth;
out vec4 result;

vec3 seen_at(vec2 place) {
    ivec2 pixel = ivec2(clamp(place, vec2(0.0), screen.xy - 1.0));
    float depth = lens.z / max(1.0 - texelFetch(scene_depth, pixel, 0).r, 1e-6);
    return vec3(((vec2(pixel) + 0.5) / screen.xy * 2.0 - 1.0) * lens.xy, -1.0) * depth;
}

// Taken on the side where the surface goes on.
vec3 slope(vec3 here, vec2 way) {
    vec3 after = seen_at(gl_FragCoord.xy + way) - here;
    vec3 before = here - seen_at(gl_FragCoord.xy - way);
    return abs(after.z) < abs(before.z) && after != vec3(0.0) || before == vec3(0.0) ? after : before;
}

void main() {
    vec3 here = seen_at(gl_FragCoord.xy);
    vec3 normal = normalize(cross(slope(here, vec2(1.0, 0.0)) / here.z, slope(here, vec2(0.0, 1.0)) / here.z));
    // Each pixel of a block of four by four looks in other directions, and the blocks are averaged later.
    ivec2 cell = ivec2(gl_FragCoord.xy) & 3;
    float phase = float((cell.x * 4 + cell.y) * 7 & 15) / 16.0;
    vec2 way = vec2(cos(6.2832 * phase), sin(6.2832 * phase));
    const float share = 0.06;
    float reach = 2.0 * share * lens.y * -here.z;
    float hidden = 0.0;
    for (int i = 0; i < 6; ++i) {
        float out_by = (float(i) + fract(phase * 5.0)) / 6.0;
        vec3 to = (seen_at(gl_FragCoord.xy + way * (2.0 + out_by * out_by * share * screen.y)) - here) / reach;
        float squared = dot(to, to) + 1e-6;
        hidden += max(dot(to, normal) * inversesqrt(squared) - 0.12, 0.0) / (1.0 + squared * squared);
        way = mat2(-0.7374, 0.6755, -0.6755, -0.7374) * way;
    }
    result = vec4(clamp(hidden * 0.55, 0.0, 0.9));
}
)";

constexpr const char* resolve_fragment = R"(
uniform SceneSampler scene_color;
uniform sampler2D scene_occlusion;
out vec4 result;
void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 color = texelFetch(scene_color, pixel, 0);
#if MULTISAMPLE
    for (int i = 1; i < 4; ++i) color += texelFetch(scene_color, pixel, i);
    color *= 0.25;
#endif
#if SHADOWS
    float hidden = 0.0;
    for (int i = 0; i < 4; ++i) {
        hidden += textureLod(scene_occlusion, vec2(pixel + 2 * ivec2(i & 1, i >> 1) - 1) / screen.xy, 0.0).r;
    }
    color.rgb *= 1.0 - 0.25 * hidden * color.a;
#endif
    vec3 curved = 1.055 * pow(color.rgb, vec3(1.0 / 2.4)) - 0.055;
    result = vec4(mix(curved, 12.92 * color.rgb, lessThan(color.rgb, vec3(0.0031308))), 1.0);
}
)";

}  // namespace

ShaderSource shader_source(Shader shader) {
    switch (shader) {
        case Shader::sky:
            return {screen_vertex, sky_fragment};
        case Shader::lines:
            return {line_vertex, line_fragment};
        case Shader::puffs:
            return {puff_vertex, puff_fragment};
        case Shader::occlusion:
            return {screen_vertex, occlusion_fragment};
        case Shader::resolve:
            return {screen_vertex, resolve_fragment};
        default:
            return surface_shader_source(shader == Shader::shadow);
    }
}

}  // namespace sunder
