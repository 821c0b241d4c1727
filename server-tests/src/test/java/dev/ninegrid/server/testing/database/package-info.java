/** Temporary databases for tests, and ways to make them fail. */
package dev.ninegrid.server.testing.database;
