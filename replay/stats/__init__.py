"""Answers from one game or many: fair dice, luck, losses and balance."""
