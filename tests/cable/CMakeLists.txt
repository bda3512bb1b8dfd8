sunder_test(Sunder::cable hwy::hwy)
