sunder_test(Sunder::fracture)
