"""The committed files (`verified/`, `rejected/`), and the local database of replies and the audit trail."""
