sunder_module(fracture PUBLIC Sunder::mesh PRIVATE hwy::hwy)
