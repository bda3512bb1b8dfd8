sunder_module(cable PUBLIC Sunder::mesh PRIVATE hwy::hwy)
