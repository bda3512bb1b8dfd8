sunder_test(Sunder::structure Sunder::fracture hwy::hwy)
