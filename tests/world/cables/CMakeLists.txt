sunder_test(Sunder::world hwy::hwy)
