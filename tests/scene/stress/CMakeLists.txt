sunder_test(Sunder::scene)
