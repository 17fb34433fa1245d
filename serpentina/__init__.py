"""The product round `scoring` and `vision`. Nothing here is public but the command."""
