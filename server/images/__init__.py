"""Pictures and maps that people upload. This module is empty, so that workers start quickly."""
