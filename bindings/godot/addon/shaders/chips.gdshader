// A chip, which tumbles as it falls, and shrinks away.
shader_type spatial;
render_mode skip_vertex_transform;

#include "particle.gdshaderinc"

varying flat vec3 tone;

vec3 turned(vec3 point, vec3 axis, float angle) {
	return mix(dot(axis, point) * axis, point, cos(angle)) + cross(axis, point) * sin(angle);
}

void vertex() {
	Particle chip = unpack_particle(MODEL_MATRIX);
	vec3 axis = normalize(sin(chip.velocity * 37.0) + 0.01);
	float angle = 14.0 * chip.age + float(INSTANCE_ID);
	vec3 place = chip.origin + chip.velocity * chip.age + vec3(0.0, -4.9, 0.0) * chip.age * chip.age;
	float size = chip.size * (1.0 - smoothstep(0.7, 1.0, chip.spent));
	VERTEX = (VIEW_MATRIX * vec4(place + turned(VERTEX * vec3(1.5, 2.0, 0.7) * size, axis, angle), 1.0)).xyz;
	NORMAL = mat3(VIEW_MATRIX) * turned(NORMAL, axis, angle);
	TANGENT = vec3(1.0, 0.0, 0.0);
	BINORMAL = vec3(0.0, 1.0, 0.0);
	tone = chip.color;
}

void fragment() {
	// The colour of a chip that glitters has had two added to it.
	float glitter = step(1.5, tone.g);
	ALBEDO = as_albedo(tone - 2.0 * glitter, OUTPUT_IS_SRGB);
	EMISSION = glitter * ALBEDO * pow(abs(NORMAL.y), 8.0);
	ROUGHNESS = 1.0 - 0.85 * glitter;
}
