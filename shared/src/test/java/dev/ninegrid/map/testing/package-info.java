/** Builds small Tiled maps for tests. */
package dev.ninegrid.map.testing;
