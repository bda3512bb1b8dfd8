sunder_benchmark(Sunder::fracture Sunder::io)
