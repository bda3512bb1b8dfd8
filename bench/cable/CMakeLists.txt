sunder_benchmark(Sunder::world Jolt::Jolt)
