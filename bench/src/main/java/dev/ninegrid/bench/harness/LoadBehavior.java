package dev.ninegrid.bench.harness;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;

/**
 * Decides where and when a {@link LoadPlayer} clicks, and observes what it receives. All methods are called on the
 * player's event loop.
 */
public interface LoadBehavior {
    /** If false, the client reads once a second, since thousands that read each frame on arrival would fill a core. */
    default boolean readsAtOnce() {
        return true;
    }

    /** Called when the player has spawned somewhere in this area. */
    default void appeared(Bounds area) {}

    Position nextGoal();

    long millisToNextClick();

    default void sawFrame(long number) {}

    default void sawCommand(long nanosSinceClick) {}

    default void gotChatPass(Wire.ChatPass pass) {}
}
