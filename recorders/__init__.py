"""Experiments on real Redis and Valkey servers, which give the figures that the tests hold the simulation to."""
