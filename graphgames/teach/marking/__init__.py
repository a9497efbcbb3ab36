"""`graphgames mark`: checking each submission of a class, and reporting on them all."""
