sunder_module(mesh PUBLIC Sunder::core)
