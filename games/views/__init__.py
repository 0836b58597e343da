"""From the state to what one seat is sent: sections and offers."""
