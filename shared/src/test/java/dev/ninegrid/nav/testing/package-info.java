/** Builds navmeshes for tests, and checks routes with code that shares nothing with the navmesh. */
package dev.ninegrid.nav.testing;
