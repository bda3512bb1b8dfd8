sunder_benchmark(Sunder::glass)
