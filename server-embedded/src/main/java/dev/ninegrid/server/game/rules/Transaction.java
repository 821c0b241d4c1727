package dev.ninegrid.server.game.rules;

import java.util.ArrayList;
import java.util.List;

/**
 * The undo log of the running handler.
 *
 * <p>Each change is made at once, so that the handler sees it, and is logged together with a step that undoes it.
 * Effects that would reach players or other threads wait until the handler has returned. Outside a handler nothing is
 * logged, and effects run at once.
 */
public final class Transaction {
    private static final int MAX_CHANGES = 5_000_000;

    /** If a handler has logged more steps than this, the lists are shrunk afterwards. */
    private static final int USUAL_CHANGES = 10_000;

    private final ArrayList<Runnable> undo = new ArrayList<>();
    private final ArrayList<Runnable> effects = new ArrayList<>();
    private boolean open;

    /** Call just before the change, so that a throw leaves nothing half done. */
    public void onRollback(Runnable step) {
        if (open) {
            log(undo, step);
        }
    }

    public void onCommit(Runnable effect) {
        if (open) {
            log(effects, effect);
        } else {
            effect.run();
        }
    }

    private void log(List<Runnable> steps, Runnable step) {
        if (undo.size() + effects.size() >= MAX_CHANGES) {
            throw new TooManyChangesError(MAX_CHANGES);
        }
        steps.add(step);
    }

    /** Whether a handler is running. */
    public boolean isOpen() {
        return open;
    }

    /** Whether the running handler has changed anything, or ordered any effect. */
    public boolean hasChanges() {
        return !undo.isEmpty() || !effects.isEmpty();
    }

    /** Whether an engine bug has left a transaction neither committed nor rolled back. Ask outside a handler. */
    public boolean isBroken() {
        return hasChanges();
    }

    void begin() {
        open = true;
    }

    void commit() {
        open = false;
        for (int index = 0; index < effects.size(); index++) {
            effects.get(index).run();
        }
        end();
    }

    void rollBack() {
        open = false;
        for (int index = undo.size() - 1; index >= 0; index--) {
            undo.get(index).run();
        }
        end();
    }

    private void end() {
        boolean wasLarge = undo.size() + effects.size() > USUAL_CHANGES;
        undo.clear();
        effects.clear();
        if (wasLarge) {
            undo.trimToSize();
            effects.trimToSize();
        }
    }

    /** It is an {@link Error}, since a game that caught it could commit an API call that is half done. */
    private static final class TooManyChangesError extends Error {
        private static final long serialVersionUID = 1;

        TooManyChangesError(int limit) {
            super("One call of a handler may make " + limit
                    + " changes. Look for an endless loop, or spread the work over frames.");
        }
    }
}
