"""SVG: outlines, terrain, the silhouettes of machines, and QR codes."""
