sunder_benchmark(Sunder::physics Sunder::fracture)
