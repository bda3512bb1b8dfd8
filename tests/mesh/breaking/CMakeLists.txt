sunder_test(Sunder::fracture Sunder::io)
