/** The seeded simulation of crashes and database faults that checks that no item is lost or duplicated. */
package dev.ninegrid.server.testing.crash;
