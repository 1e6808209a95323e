"""What a user can do. The command line and the Python API are thin over these."""
