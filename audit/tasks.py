"""The Celery jobs. Each only calls the module that does the work."""
