"""The card in which a node's table and states are edited."""
