"""Terms as typeset mathematics, and worked solutions made of them."""
