// The inside of something that has broken. UVs are in metres.
shader_type spatial;

uniform vec3 color : source_color = vec3(0.72, 0.66, 0.57);
/// From 0, which is grit, to 1, which is the grain of wood.
uniform float streaks : hint_range(0.0, 1.0) = 0.0;

#include "noise.gdshaderinc"

void fragment() {
	vec2 place = UV * vec2(1.0, mix(1.0, 0.06, streaks));
	// Grit that is finer than a pixel would shimmer.
	float grit = mix(speckle(place * 70.0), 0.5, min(length(fwidth(UV)) * 50.0, 1.0));
	ALBEDO = color * (0.55 + 0.4 * clouds(place * 9.0) + 0.4 * grit);
	ROUGHNESS = 0.95;
	SPECULAR = 0.2;
}
