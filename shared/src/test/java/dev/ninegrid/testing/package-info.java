/** Finds the public test maps. */
package dev.ninegrid.testing;
