"""The Company Scale System. The files follow the rulebooks' chapters; docs/css.md maps them."""
