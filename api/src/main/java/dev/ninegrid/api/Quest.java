package dev.ninegrid.api;

import dev.ninegrid.Internal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a player's quest list, as a function given to {@link Rules#quests} returns it. It is immutable.
 *
 * <pre>{@code
 * Quest.offer("Rats", "Talk to Marta").toName("Marta");
 * Quest.of("Rats", "Beat three rats (1/3)").toKind("rat").onMap("cellar");
 * }</pre>
 *
 * <p>A quest may have one goal. The player's client marks it, and points an arrow at it. If the goal is on another map,
 * the arrow points at the portal that leads there. A unit that is hidden from the player is never a goal.
 */
public final class Quest {
    private static final int MAX_TITLE_LENGTH = 100;
    private static final int MAX_STEP_LENGTH = 300;

    private final String title;
    private final String step;
    private final boolean offer;
    private final @Nullable Goal goal;
    private final String map;

    /** What a quest leads to. */
    @Internal
    public sealed interface Goal {
        /** One unit. */
        @Internal
        record OfUnit(Unit unit) implements Goal {}

        /** The nearest unit of a kind. */
        @Internal
        record OfKind(String kind) implements Goal {}

        /** The nearest unit or area with a name. */
        @Internal
        record OfName(String name) implements Goal {}

        /** A position. */
        @Internal
        record OfPoint(Point point) implements Goal {}
    }

    private Quest(String title, String step, boolean offer, @Nullable Goal goal, String map) {
        this.title = checked(title, "title", MAX_TITLE_LENGTH);
        this.step = checked(step, "step", MAX_STEP_LENGTH);
        this.offer = offer;
        this.goal = goal;
        this.map = map;
        if (title.isBlank()) {
            throw new IllegalArgumentException("A quest needs a title.");
        }
    }

    private static String checked(String text, String what, int maxLength) {
        if (Objects.requireNonNull(text, () -> "A quest's " + what + " cannot be null.")
                        .length()
                > maxLength) {
            throw new IllegalArgumentException("A quest's %s may have up to %d characters, and this has %d. Shorten it."
                    .formatted(what, maxLength, text.length()));
        }
        return text;
    }

    /**
     * A quest that the player is on.
     *
     * @param title 1 to 100 characters, which tell it from the player's other quests
     * @param step what to do now, in up to 300 characters
     */
    public static Quest of(String title, String step) {
        return new Quest(title, step, false, null, "");
    }

    /** A quest that the player could take. Its goal gets an exclamation mark. Otherwise it is like {@link #of}. */
    public static Quest offer(String title, String step) {
        return new Quest(title, step, true, null, "");
    }

    /** Returns a copy whose goal is a unit of the player's zone. */
    public Quest toUnit(Unit unit) {
        return with(new Goal.OfUnit(Objects.requireNonNull(unit, "A unit cannot be null.")));
    }

    /** Returns a copy whose goal is the nearest unit of one of the kinds in {@code game.json}. */
    public Quest toKind(String kind) {
        return with(new Goal.OfKind(Objects.requireNonNull(kind, "A kind cannot be null.")));
    }

    /** Returns a copy whose goal is the nearest unit with that name, or else such an area. Players do not count. */
    public Quest toName(String name) {
        return with(new Goal.OfName(Objects.requireNonNull(name, "A name cannot be null.")));
    }

    /** Returns a copy whose goal is a point. Unless {@link #onMap} is called too, it is on the player's present map. */
    public Quest toPoint(Point point) {
        return with(new Goal.OfPoint(Objects.requireNonNull(point, "A point cannot be null.")));
    }

    private Quest with(Goal next) {
        return new Quest(title, step, offer, next, map);
    }

    /**
     * Returns a copy whose goal is on that map. If it has no other goal, it leads to the map itself. A kind or a name
     * needs this only if no object in Tiled places it.
     */
    public Quest onMap(String name) {
        return new Quest(title, step, offer, goal, Objects.requireNonNull(name, "A map's name cannot be null."));
    }

    /** The quest's title. */
    public String title() {
        return title;
    }

    /** What the player has to do now. */
    public String step() {
        return step;
    }

    /** Whether it was made by {@link #offer}. */
    public boolean isOffer() {
        return offer;
    }

    /** Null if it has none. */
    @Internal
    public @Nullable Goal goal() {
        return goal;
    }

    /** Empty unless {@link #onMap} was called. */
    @Internal
    public String map() {
        return map;
    }

    @Override
    public String toString() {
        return title + ": " + step;
    }
}
