package dev.ninegrid.client;

import dev.ninegrid.Internal;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.TintFade;
import dev.ninegrid.world.Unit;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What one player sees at the end of one frame. */
public abstract class View {
    @Internal
    protected View() {}

    public abstract long frame();

    /** The sync mode that produced this view. */
    public abstract SyncMode sync();

    public abstract MapInfo map();

    /** The middle one of the nine cells in view. */
    @Internal
    public abstract Cell centre();

    @Internal
    public abstract TintFade tint();

    /** The player's own unit. */
    public abstract Unit self();

    /** Every unit in view, the player's own too, in no fixed order. */
    public abstract Collection<Unit> units();

    public abstract Optional<Unit> unit(int id);

    /** The player's owner-only attributes that are set. {@link GameInfo#attribute} knows the defaults too. */
    public abstract Map<String, Object> ownAttributes();

    /** How many the player has of each item. */
    public abstract Map<String, Long> items();

    /** The player's quests, in the game's order. */
    public abstract List<QuestEntry> quests();

    /** The other members of the player's party, sorted by name. */
    public abstract List<PartyMember> party();

    /** The time until an action is allowed again. */
    public abstract Duration cooldown(String action);

    /** Whether the player is on the way to another map. {@link ClientEvent.MapChanged} follows. */
    public abstract boolean isLeaving();

    /** The number of the last input that the server has acted on; 0 before the first. */
    public abstract int lastInput();

    /** Whether that input's goal was out of reach, so that the unit walks to the nearest point instead. */
    public abstract boolean lastInputPartial();

    /** Whether that input was a walk that the server refused, because the unit was frozen or being knocked back. */
    public abstract boolean lastInputRefused();

    /** The interpolation progress from the previous frame to this one, from 0 to 1. */
    public abstract double progress(long clockNanos);

    /** Where to draw a unit at a time on the {@linkplain GameClient#clockNanos client's clock}. */
    public Position drawnAt(Unit unit, long clockNanos) {
        return drawnPosition(unit, progress(clockNanos));
    }

    /** Where to draw a unit, between its places in the previous frame and this one. */
    public abstract Position drawnPosition(Unit unit, double progress);
}
