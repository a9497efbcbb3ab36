"""Everything that has a position or a colour: shapes, their looks, layouts and panels."""
