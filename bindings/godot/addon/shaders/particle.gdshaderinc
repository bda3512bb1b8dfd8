// The add-on writes a particle into the columns of its instance's transform, once.

/// Seconds, on the clock of the particles' births.
uniform float now = 0.0;

struct Particle {
	vec3 origin;
	vec3 velocity;
	vec3 color;
	float age;
	float size; // Zero before its birth and after its death.
	float spent; // The share of its life that is over.
};

Particle unpack_particle(mat4 columns) {
	float age = now - columns[1].x;
	float spent = age / max(columns[1].y, 0.001);
	float size = spent >= 0.0 && spent < 1.0 ? columns[1].z : 0.0;
	return Particle(columns[3].xyz, columns[0].xyz, columns[2].xyz, max(age, 0.0), size, clamp(spent, 0.0, 1.0));
}

// The Compatibility renderer takes its albedo in sRGB.
vec3 as_albedo(vec3 linear, bool in_srgb) {
	return in_srgb ? pow(linear, vec3(1.0 / 2.2)) : linear;
}
