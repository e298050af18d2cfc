"""The pages. They only read: every write is a form that is sent to the API."""
