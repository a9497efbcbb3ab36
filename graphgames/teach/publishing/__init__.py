"""Getting the course to a class: a folder of notebooks, a static site, and JupyterLite."""
