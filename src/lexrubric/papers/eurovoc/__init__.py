"""Bocchi and Palmero Aprosio (2024): which part of a long law should fill an encoder's 512 tokens.

`corpus` filters and splits, `analysis` finds sentences, `scores` and `inputs` order them, `grid` runs the cells
of an `experiment`, and `report` writes the table. `preparing`, `finetuning` and `running` are the commands' work.
"""
