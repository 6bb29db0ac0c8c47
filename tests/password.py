"""Apart from the factories, so that a script can use it without Django's settings."""

PASSWORD = "a lantern in the fog"
