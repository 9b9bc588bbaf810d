"""The web edition: a static site whose labs and checks run `course_utils` in the browser."""
