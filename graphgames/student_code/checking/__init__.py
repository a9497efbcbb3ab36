"""Checking a student's function against an algorithm of the course."""
