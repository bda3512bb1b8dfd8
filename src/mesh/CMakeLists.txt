sunder_module(mesh PUBLIC Sunder::core PRIVATE hwy::hwy)
