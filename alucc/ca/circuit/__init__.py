"""From a checked automaton to few gates on bit planes."""
