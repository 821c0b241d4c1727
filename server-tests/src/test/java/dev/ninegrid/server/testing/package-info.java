/** Runs real servers and clients on a fake clock and fake connections. Tests start from {@link Scenario}. */
package dev.ninegrid.server.testing;
