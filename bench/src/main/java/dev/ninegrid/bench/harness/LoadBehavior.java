package dev.ninegrid.bench.harness;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;

/** How a puppet plays, and whom it tells what it sees. All is called on its target's thread. */
public interface LoadBehavior {
    /** If not, it reads once a second, since thousands who read each frame at once would fill a core. */
    default boolean readsAtOnce() {
        return true;
    }

    /** It is somewhere in this area. */
    default void appeared(Bounds area) {}

    Position nextGoal();

    long millisToNextClick();

    default void sawFrame(long number) {}

    default void sawCommand(long nanosSinceClick) {}

    default void gotBytes(int count) {}

    default void gotChatPass(Wire.ChatPass pass) {}
}
