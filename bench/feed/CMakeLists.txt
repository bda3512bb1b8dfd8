sunder_benchmark(Sunder::world Sunder::io)
