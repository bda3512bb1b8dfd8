sunder_test(Sunder::fracture hwy::hwy)
