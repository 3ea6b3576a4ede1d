raise SystemExit("this generator is broken")
