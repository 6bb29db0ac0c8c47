"""The mechanics, in plain Python. Frozen values and dice go in; a result or a refusal comes out."""
