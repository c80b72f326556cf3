"""Telling merchants, and the platform's own code, what happens to endpoints."""
