"""The locked sheets that Turnsheet alone owns, as named blocks on one grid."""
