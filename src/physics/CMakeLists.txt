sunder_module(physics PUBLIC Sunder::mesh PRIVATE Jolt::Jolt)
