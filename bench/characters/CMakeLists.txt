sunder_benchmark(Sunder::world)
