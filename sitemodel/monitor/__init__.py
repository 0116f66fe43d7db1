"""Many portals on their schedules, on one machine or several, and into a triple store."""
