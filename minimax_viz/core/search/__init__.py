"""The one search, the record of its calls, and the steps that they make."""
