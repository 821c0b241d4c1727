/** Runs commands, server processes and clients on real sockets, with small games for them to play. */
package dev.ninegrid.launcher.testing;
