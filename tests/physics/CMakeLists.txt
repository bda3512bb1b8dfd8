sunder_test(Sunder::physics)
