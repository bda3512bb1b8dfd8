sunder_test(Sunder::scene hwy::hwy)
