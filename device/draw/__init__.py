"""From a screen's description to pixels: the scene, the art, and the painters."""
