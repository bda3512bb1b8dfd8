sunder_benchmark(Sunder::structure)
