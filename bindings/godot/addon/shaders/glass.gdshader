// Thin glass. It tints what is behind it and adds its reflections at full strength, as alpha blending would not.
shader_type spatial;
render_mode blend_premul_alpha, depth_draw_never, cull_back;

/// The colour of the glass. Its alpha is how much it hides when it is seen from straight ahead.
uniform vec4 tint : source_color = vec4(0.6, 0.82, 0.8, 0.14);
uniform float roughness : hint_range(0.0, 1.0) = 0.04;
/// Multiplies what it reflects. Real glass has 1.
uniform float reflection : hint_range(0.0, 6.0) = 2.5;
/// Smudges, which show where the light falls.
uniform float dirt : hint_range(0.0, 1.0) = 0.15;

#include "noise.gdshaderinc"

void fragment() {
	float slant = pow(1.0 - abs(dot(NORMAL, VIEW)), 4.0);
	float smudge = dirt * smoothstep(0.35, 0.9, clouds(UV * 4.0));
	float cover = mix(tint.a, 0.75, slant) + 0.25 * smudge;
	ALBEDO = tint.rgb * cover * 0.7;
	ALPHA = cover;
	ROUGHNESS = roughness + 0.4 * smudge;
	SPECULAR = 0.5 * sqrt(reflection);
}
