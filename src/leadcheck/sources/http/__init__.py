"""The gateway through which every request leaves."""
