package dev.ninegrid.server.zone;

import dev.ninegrid.move.Drive;
import dev.ninegrid.server.saving.Location;
import dev.ninegrid.server.store.Claim;
import dev.ninegrid.server.store.SavedPlayer;
import dev.ninegrid.world.Facing;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * A player who is in no zone: one who is logging in, or between two maps. There is only ever one copy.
 *
 * @param entrance where they came from on a public map, if they go to a private instance
 * @param from the map before; empty at a login
 * @param baggage null at a login, when the claim has all that they have
 * @param claim null if nothing is saved for this player
 * @param party empty for none
 */
public record Traveller(
        Location to,
        @Nullable Location entrance,
        int stamina,
        Optional<String> from,
        @Nullable Baggage baggage,
        @Nullable Claim claim,
        String party) {
    static final String STAMINA = "stamina";

    /**
     * What the rules have given a player. Timers and cooldowns are in frames to go.
     *
     * @param savedValues the attributes that the last zone's rules save, since the next zone's may be of another version
     */
    public record Baggage(
            Map<String, Object> values,
            Map<String, Object> savedValues,
            Map<String, Integer> items,
            Map<String, Long> timers,
            Map<String, Long> cooldowns,
            boolean frozen,
            OptionalDouble speed,
            List<String> inbox,
            long lastMessage) {}

    public static Traveller loggingIn(Edition edition, @Nullable Claim claim) {
        SavedPlayer saved = claim == null ? null : claim.saved();
        if (claim == null || saved == null) {
            return new Traveller(startOf(edition), null, Drive.FULL_STAMINA, Optional.empty(), null, claim, "");
        }
        SavedPlaces.Found place = SavedPlaces.atLogin(edition, saved);
        String stamina = saved.data().getOrDefault(STAMINA, "");
        return new Traveller(
                place.to(),
                place.entrance(),
                stamina.matches("[0-9]{1,9}")
                        ? Math.min(Drive.FULL_STAMINA, Integer.parseInt(stamina))
                        : Drive.FULL_STAMINA,
                Optional.empty(),
                null,
                new Claim(claim.epoch(), new SavedPlayer(saved.map(), saved.position(), saved.facing(), place.data())),
                "");
    }

    static Location startOf(Edition edition) {
        return Location.on(edition.start(), null, Facing.SOUTH);
    }

    public Traveller divertedTo(Location other) {
        return new Traveller(other, entrance, stamina, from, baggage, claim, party);
    }

    /** For one whose destination is not to be had: back to their entrance, or else to the start. */
    public Traveller turnedBack(Edition edition) {
        Location back = entrance != null && edition.terrain(entrance.map()).isPresent() ? entrance : startOf(edition);
        return new Traveller(back, null, stamina, from, baggage, claim, party);
    }

    public Traveller inParty(String id) {
        return new Traveller(to, entrance, stamina, from, baggage, claim, id);
    }
}
