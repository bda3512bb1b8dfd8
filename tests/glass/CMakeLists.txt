sunder_test(Sunder::glass)
