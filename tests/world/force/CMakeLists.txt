sunder_test(Sunder::world)
