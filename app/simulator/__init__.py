"""Playing a scenario out many times, with the autopilot on every side."""
