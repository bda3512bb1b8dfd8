sunder_test(Sunder::structure)
