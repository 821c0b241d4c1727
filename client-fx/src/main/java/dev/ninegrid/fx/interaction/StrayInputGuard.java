package dev.ninegrid.fx.interaction;

import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.LongSupplier;
import javafx.scene.input.KeyCode;

/**
 * Recognizes input that was meant for whatever was on screen a moment ago. The server opens, replaces and closes panels
 * without warning, while the player may be holding a key, hammering one, or typing.
 */
final class StrayInputGuard {
    /** About the time that it takes to notice a change. */
    static final Duration REACTION_TIME = Duration.ofMillis(350);

    static final Duration TIME_TO_STOP_TYPING = Duration.ofMillis(800);

    private final LongSupplier nanoClock;
    private final Set<KeyCode> down = EnumSet.noneOf(KeyCode.class);
    private final Set<KeyCode> heldOver = EnumSet.noneOf(KeyCode.class);
    private long settledNanos;
    private long typingEndsNanos;
    private KeyCode lastPressed = KeyCode.UNDEFINED;

    StrayInputGuard(LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
        settledNanos = nanoClock.getAsLong();
        typingEndsNanos = settledNanos;
    }

    /** Call when something new has opened. */
    void opened() {
        heldOver.addAll(down);
        restart();
    }

    /** Call for a key that came too early, so that one that is being hammered never gets through. */
    void restart() {
        settledNanos = nanoClock.getAsLong() + REACTION_TIME.toNanos();
    }

    /** Call when the server has taken away a text field that had the focus. */
    void typingInterrupted() {
        typingEndsNanos = nanoClock.getAsLong() + TIME_TO_STOP_TYPING.toNanos();
    }

    void pressed(KeyCode key) {
        down.add(key);
        lastPressed = key;
    }

    void released(KeyCode key) {
        down.remove(key);
        heldOver.remove(key);
    }

    /** Call when the window loses the focus, since the keys' releases go elsewhere. */
    void releaseAll() {
        down.clear();
        heldOver.clear();
    }

    boolean isSettled() {
        return nanoClock.getAsLong() - settledNanos >= 0;
    }

    boolean isTypingInterrupted() {
        return nanoClock.getAsLong() - typingEndsNanos < 0;
    }

    /** Whether the last key press only repeated a key that has been down since before the panel opened. */
    boolean isHeldOver() {
        return heldOver.contains(lastPressed);
    }
}
