"""Tools for instructors: papers, marking, the site, the course folder and the command."""
