// Value noise from 0 to 1.

float corner_value(vec2 corner) {
	uvec2 whole = uvec2(ivec2(corner) + 65536);
	uint bits = whole.x * 374761393u + whole.y * 668265263u;
	bits = (bits ^ (bits >> 13u)) * 1274126177u;
	return float(bits >> 16u) / 65535.0;
}

float speckle(vec2 place) {
	vec2 cell = floor(place);
	vec2 share = smoothstep(0.0, 1.0, place - cell);
	float below = mix(corner_value(cell), corner_value(cell + vec2(1.0, 0.0)), share.x);
	float above = mix(corner_value(cell + vec2(0.0, 1.0)), corner_value(cell + 1.0), share.x);
	return mix(below, above, share.y);
}

float clouds(vec2 place) {
	return 0.6 * speckle(place) + 0.4 * speckle(place * 2.7);
}
