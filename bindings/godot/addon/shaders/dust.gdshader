// A puff of dust, which slows, swells and thins.
shader_type spatial;
render_mode skip_vertex_transform, depth_draw_never, cull_disabled, specular_disabled, shadows_disabled;

#include "noise.gdshaderinc"
#include "particle.gdshaderinc"

varying flat vec4 tone;
varying flat float seed;

void vertex() {
	Particle puff = unpack_particle(MODEL_MATRIX);
	vec3 place = puff.origin + puff.velocity * (1.0 - exp(-2.5 * puff.age)) / 2.5;
	vec3 center = (VIEW_MATRIX * vec4(place, 1.0)).xyz;
	VERTEX = center + vec3(VERTEX.xy * puff.size * (1.0 + 2.0 * sqrt(puff.spent)), 0.0);
	NORMAL = normalize(mat3(VIEW_MATRIX) * vec3(0.0, 1.0, 0.0) + vec3(0.0, 0.0, 0.5));
	TANGENT = vec3(1.0, 0.0, 0.0);
	BINORMAL = vec3(0.0, 1.0, 0.0);
	float strength = smoothstep(0.0, 0.06, puff.spent) * pow(1.0 - puff.spent, 1.5) * smoothstep(0.2, 1.5, -center.z);
	tone = vec4(mix(puff.color, vec3(0.4, 0.38, 0.3), 0.6), 0.55 * strength);
	seed = float(INSTANCE_ID % 64) * 7.0;
}

void fragment() {
	float reach = 2.0 * length(UV - 0.5);
	ALBEDO = as_albedo(tone.rgb, OUTPUT_IS_SRGB);
	BACKLIGHT = 0.3 * ALBEDO;
	ALPHA = tone.a * (1.0 - smoothstep(0.1, 1.0, reach)) * (0.3 + clouds(UV * 4.0 + seed));
	ROUGHNESS = 1.0;
}
