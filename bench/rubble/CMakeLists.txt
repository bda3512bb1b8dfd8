sunder_benchmark(Sunder::scene Sunder::io)
