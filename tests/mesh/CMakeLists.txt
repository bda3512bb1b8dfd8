sunder_test(Sunder::mesh hwy::hwy)
