"""The inquiry for each kind of lead. An inquiry asks questions and draws conclusions, and does no I/O."""
