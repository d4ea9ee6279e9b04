"""Words for people: phrases that are translated when shown, refusals, and what a name may be."""
