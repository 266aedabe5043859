"""Quality and speed beside the peers. Each benchmark is a module with `run() -> DataFrame`."""
