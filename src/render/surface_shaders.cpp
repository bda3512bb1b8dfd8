// Shaders for meshes: glTF's metallic-roughness model, lit by a sun and a sky.
#include "render/shaders.h"

namespace sunder {
namespace {

constexpr const char* surface_vertex = R"(
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec4 vertex_uvs;
layout(location = 3) in vec4 vertex_color;
layout(location = 4) in uint vertex_tag;
uniform int first_instance;
uniform mat4 to_clip;
out vec3 position;
out vec3 smooth_normal;
out vec4 uvs;
centroid out vec4 color;
flat out float cut;

void main() {
    int record = 4 * (first_instance < 0 ? int(vertex_tag >> 1) : first_instance + gl_InstanceID);
    mat3x4 rows = mat3x4(texelFetch(records, record), texelFetch(records, record + 1), texelFetch(records, record + 2));
    position = vec4(vertex_position, 1.0) * rows;
    // The cofactors carry a normal through unequal scales. Its sign is settled for each pixel.
    vec3 x = rows[0].xyz, y = rows[1].xyz, z = rows[2].xyz;
    vec3 turned = vertex_normal * mat3(cross(y, z), cross(z, x), cross(x, y));
    smooth_normal = turned * inversesqrt(max(dot(turned, turned), 1e-36));
    uvs = vertex_uvs;
    color = vertex_color * texelFetch(records, record + 3);
    cut = float(vertex_tag & 1u);
    gl_Position = to_clip * vec4(OUTLINE == 1 ? 0.999 * position : position, 1.0);
}
)";

// Each texture has two rows that transform its UVs. The first also says which set it reads.
constexpr const char* material_glsl = R"(
uniform vec4 material[4];
uniform vec4 uv_rows[12];
uniform sampler2D base_map, metal_map, normal_map, occlusion_map, emissive_map, transmission_map;
in vec4 uvs;
centroid in vec4 color;

vec2 uv_of(int map) {
    vec3 uv = vec3(mix(uvs.xy, uvs.zw, uv_rows[2 * map].w), 1.0);
    return vec2(dot(uv_rows[2 * map].xyz, uv), dot(uv_rows[2 * map + 1].xyz, uv));
}

float transmission() {
#if TRANSMISSION_MAP
    return material[3].x * texture(transmission_map, uv_of(5)).r;
#else
    return material[3].x;
#endif
}

vec4 base_color() {
#if TRANSMISSION_MAP
    if ((transmission() > 0.1) != (GLASS == 1)) discard;
#endif
    vec4 base = material[0] * color;
#if BASE_MAP
    base *= texture(base_map, uv_of(0));
#endif
#if MASK
    if (base.a < material[2].w) discard;
#endif
    return base;
}
)";

constexpr const char* shadow_fragment = R"(
void main() {
    base_color();
}
)";

constexpr const char* surface_fragment = R"(
uniform mat4 eye_to_shadow[2];
uniform vec4 shadow_texels;
uniform sampler2DShadow shadow_map;
in vec3 position;
in vec3 smooth_normal;
flat in float cut;
out vec4 result;

// The two maps lie side by side in one texture.
float sunlit(vec3 facet) {
#if SHADOWS
    vec3 offset = facet * (1.0 + 2.2 * length(cross(facet, SUN_DIRECTION)));
    vec3 inner = (eye_to_shadow[0] * vec4(position + offset * shadow_texels.x, 1.0)).xyz;
    vec3 outer = (eye_to_shadow[1] * vec4(position + offset * shadow_texels.y, 1.0)).xyz;
    float limit = 0.5 - 4.0 / shadow_texels.z;
    bool is_far = shadow_texels.w > 0.0 && max(abs(inner.x - 0.5), abs(inner.y - 0.5)) > limit;
    vec3 place = is_far ? outer : inner;
    if (max(abs(place.x - 0.5), abs(place.y - 0.5)) > limit) return 1.0;
    float lit = 0.0;
    for (int i = 0; i < 8; ++i) {
        vec2 tap = place.xy + vec2(cos(2.4 * i), sin(2.4 * i)) * sqrt(0.6 * i + 0.3) / shadow_texels.z;
        lit += textureLod(shadow_map, vec3(0.5 * (tap.x + float(is_far)), tap.y, min(place.z, 1.0)), 0.0);
    }
    return lit / 8.0;
#else
    return 1.0;
#endif
}

// The tangent frame is solved from the slopes of position and UV across the screen.
vec3 bumped(vec3 normal) {
#if NORMAL_MAP
    vec2 uv = uv_of(2);
    vec3 across_y = cross(dFdy(position), normal) / lens.w;
    vec3 across_x = cross(normal, dFdx(position)) / lens.w;
    vec3 tangent = across_y * dFdx(uv.x) + across_x * dFdy(uv.x);
    vec3 bitangent = -(across_y * dFdx(uv.y) + across_x * dFdy(uv.y));
    float scale = material[1].z * inversesqrt(max(max(dot(tangent, tangent), dot(bitangent, bitangent)), 1e-30));
    vec3 bump = texture(normal_map, uv).xyz * 2.0 - 1.0;
    return normalize((tangent * bump.x + bitangent * bump.y) * scale + normal * max(bump.z, 0.01));
#else
    return normal;
#endif
}

vec3 ground_light() {
    return GROUND * (0.3 * SUN * max(SUN_DIRECTION.y, 0.0) + 0.3 * (ZENITH + HORIZON));
}

vec3 surroundings(vec3 direction, float blur) {
    vec3 above = mix(sky(direction), mix(ZENITH, HORIZON, 0.65), blur);
    return mix(ground_light(), above, smoothstep(-0.02 - blur, 0.02 + blur, direction.y));
}

// GGX, with Kelemen and Szirmay-Kalos's visibility.
float highlight(vec3 normal, vec3 to_eye, float roughness) {
    vec3 between = normalize(SUN_DIRECTION + to_eye);
    float width = roughness * roughness * roughness * roughness;
    float facing = max(dot(normal, between), 0.0);
    float spread = facing * facing * (width - 1.0) + 1.0;
    float turn = max(dot(SUN_DIRECTION, between), 0.3);
    return min(width / (12.566 * spread * spread * turn * turn), 200.0);
}

void main() {
#if OUTLINE
    result = vec4(0.86, 0.97, 0.94, 1.0) * 0.6 * color.a;
#else
    vec4 base = base_color();
    float metallic = material[1].x;
    float roughness = material[1].y;
    vec3 emissive = material[2].rgb;
    float open = 1.0;
#if METAL_MAP
    vec4 texel = texture(metal_map, uv_of(1));
    roughness *= texel.g;
    metallic *= texel.b;
#endif
#if OCCLUSION_MAP
    open = mix(1.0, texture(occlusion_map, uv_of(3)).r, material[1].w);
#endif
#if EMISSIVE_MAP
    emissive *= texture(emissive_map, uv_of(4)).rgb;
#endif
    roughness = clamp(roughness, 0.08, 1.0);

    vec3 to_eye = -normalize(position);
    vec3 facet = normalize(cross(normalize(dFdx(position)), normalize(dFdy(position))));
    vec3 normal = dot(smooth_normal, smooth_normal) > 1e-4 ? normalize(smooth_normal) : facet;
    normal = bumped(dot(normal, facet) < 0.0 ? -normal : normal);

    float grazing = pow(1.0 - clamp(dot(normal, to_eye), 0.0, 0.999), 5.0);
    vec3 head_on = mix(vec3(GLASS == 1 ? 0.08 : 0.04), base.rgb, metallic);
    vec3 fresnel = head_on + (max(vec3(1.0 - roughness), head_on) - head_on) * grazing;
    vec3 diffuse = base.rgb * (1.0 - metallic) * (1.0 - fresnel);
    vec3 sun = SUN * max(dot(normal, SUN_DIRECTION), 0.0) * sunlit(facet);
    // A little light from the eye tells apart faces that the sun does not reach.
    vec3 ambient = diffuse * (0.6 * surroundings(normal, 1.0) + 0.12 * HORIZON * max(dot(normal, to_eye), 0.0)) * open;
    vec3 mirrored = fresnel * surroundings(reflect(-to_eye, normal), roughness) * open;
    vec3 glint = sun * head_on * highlight(normal, to_eye, roughness);
    vec3 body = ambient + diffuse * sun / 3.1416 + emissive;

#if GLASS
    // Blending cannot tint what is behind, so darker and rougher glass hides more of it.
    float clear = (1.0 - metallic) * mix(0.45, 0.9, min(base.r, min(base.g, base.b))) * (1.0 - 0.5 * roughness);
    base.a *= 1.0 - transmission() * clear;
    // Light that is trapped in the glass leaves through its cracks.
    vec4 glass = vec4(tone_map(body * base.a + (mirrored + glint) * color.a), mix(base.a, color.a, fresnel.g));
    vec3 glow = vec3(0.62, 0.86, 0.78) * (0.6 * HORIZON + SUN * (0.08 + 0.25 * abs(dot(normal, SUN_DIRECTION))));
    result = mix(glass, vec4(tone_map(glow), 1.0) * 0.6 * color.a, cut);
#else
    vec3 total = body + mirrored + glint;
    float haze = smoothstep(0.0, 1.0, (length(position) - lens.w) / screen.z);
    haze *= 2.0 - haze;
    float from_sky = mix(0.35, 1.0, (ambient.g + mirrored.g) / max(total.g, 1e-6)) * (1.0 - haze);
    vec3 shown = UNLIT == 1 ? base.rgb : tone_map(mix(total, HORIZON, haze));
    result = BLEND == 1 ? vec4(shown, 1.0) * base.a : vec4(shown, UNLIT == 1 ? 0.0 : from_sky);
#endif
#endif
}
)";

}  // namespace

ShaderSource surface_shader_source(bool depth_only) {
    return {surface_vertex, std::string(material_glsl) + (depth_only ? shadow_fragment : surface_fragment)};
}

}  // namespace sunder
