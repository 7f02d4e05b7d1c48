"""Classes and checks that are shared by Qwixx rules and Quixo rules."""
