"""`theseus bench`: each figure beside its baseline, in one run. docs/programmer/speed.md gives the method."""
