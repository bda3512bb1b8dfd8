sunder_test(Sunder::render)
