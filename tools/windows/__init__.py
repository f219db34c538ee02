"""The download for Windows: built, and tried under Wine, on Debian."""
