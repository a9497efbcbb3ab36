"""All geometry: shapes, their looks, layouts, and the panels that are made of them."""
