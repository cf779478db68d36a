"""Reading and checking YAML configs."""
