"""Tools for maintainers. Run one from the top of the repository: python -m scripts.NAME"""
