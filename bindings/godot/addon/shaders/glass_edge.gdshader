// The edges of shards, and cracks. Light that has travelled inside the glass comes out here, bright and green.
shader_type spatial;
render_mode blend_mix, depth_draw_never, cull_disabled;

uniform vec4 color : source_color = vec4(0.72, 0.93, 0.86, 0.8);
uniform float glow : hint_range(0.0, 1.0) = 0.12;

void fragment() {
	ALBEDO = color.rgb;
	ALPHA = color.a;
	EMISSION = color.rgb * glow;
	BACKLIGHT = color.rgb;
	ROUGHNESS = 0.2;
	SPECULAR = 1.0;
}
