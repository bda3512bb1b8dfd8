// Three twisted strands. U is metres along the cable, and V runs round it.
shader_type spatial;

uniform vec3 color : source_color = vec3(0.66, 0.53, 0.35);
/// Turns in a metre.
uniform float twist = 9.0;

void fragment() {
	float strand = 3.0 * (UV.y + UV.x * twist);
	float ridge = mix(abs(sin(PI * strand)), 0.65, min(fwidth(strand) * 1.5, 1.0));
	ALBEDO = color * (0.45 + 0.65 * ridge);
	ROUGHNESS = 0.9;
}
