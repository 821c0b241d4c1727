/**
 * The API that a game's rules are written against. Start at {@link dev.ninegrid.api.Game}, and test with
 * {@code dev.ninegrid.testkit.TestWorld}.
 *
 * <h2>State</h2>
 *
 * <p>Rules must keep no state in their own fields: one {@code Game} object serves all zones at once, and a reload
 * replaces it. Keep state in {@linkplain dev.ninegrid.api.Attribute attributes}, items and named timers instead.
 *
 * <h2>Threads</h2>
 *
 * <p>Each zone calls its handlers on its own thread, one at a time and between frames. Use a zone and its units only
 * from that zone's handlers. Handlers must not block; give slow work to {@link dev.ninegrid.api.Zone#async}.
 *
 * <h2>Transactions</h2>
 *
 * <p>Each call of a handler is a transaction. The handler sees its own changes at once, and players see them in the
 * next frame. If it throws, all its changes are undone, and none of its messages, effects or events go out.
 *
 * <h2>Conventions</h2>
 *
 * <p>Distances are in tiles, and angles are in degrees clockwise from east. No parameter may be null, and no method
 * returns null. A call with an invalid argument throws, and changes nothing.
 *
 * <p>Implement only {@code Game}. The engine implements the other interfaces, and they may gain methods.
 */
@NullMarked
package dev.ninegrid.api;

import org.jspecify.annotations.NullMarked;
