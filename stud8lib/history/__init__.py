"""Reading real hand histories, and replaying them through the engine."""
