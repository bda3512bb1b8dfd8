sunder_benchmark(Sunder::asset Sunder::io)
