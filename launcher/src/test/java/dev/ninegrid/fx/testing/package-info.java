/** Opens real game windows on a headless screen, and drives them. */
package dev.ninegrid.fx.testing;
