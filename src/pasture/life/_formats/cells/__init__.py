"""The kernels that turn runs and macrocell nodes into a quadtree, and back."""
