from hypothesis.internal.conjecture import providers

# Hypothesis reads every loaded module of ours for constants to try. That takes 15 seconds, and
# makes a seeded test depend on which tests ran before it. It has no setting for this.
providers.is_local_module_file = lambda _: False
