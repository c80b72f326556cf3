"""The catalogue of event types: what each is, its schema, and what does not fit it."""
