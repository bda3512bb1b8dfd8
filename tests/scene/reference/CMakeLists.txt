sunder_test(Sunder::scene Sunder::io)
