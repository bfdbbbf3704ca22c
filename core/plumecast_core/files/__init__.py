"""Tables as people and agencies save them. What could be read two ways is refused, never guessed."""
