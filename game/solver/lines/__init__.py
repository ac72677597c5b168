"""The search over pushes for lines of blocks, one-way floors, gates and portals."""
