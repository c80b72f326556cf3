"""Recoveries: replaying everything that matches a filter, as a background job."""
