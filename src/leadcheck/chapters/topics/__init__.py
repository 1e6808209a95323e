"""Which works are about which of the topics that a lead file asks for."""
