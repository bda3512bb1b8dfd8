sunder_module(structure PUBLIC Sunder::mesh PRIVATE hwy::hwy)
