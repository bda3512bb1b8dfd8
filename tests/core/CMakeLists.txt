sunder_test(Sunder::core)
