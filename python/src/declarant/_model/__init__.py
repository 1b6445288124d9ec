"""Formats from pydantic models. Nothing else imports pydantic."""
