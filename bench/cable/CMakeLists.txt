sunder_benchmark(Sunder::scene Sunder::io Jolt::Jolt)
