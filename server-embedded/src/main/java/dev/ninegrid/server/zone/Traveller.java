package dev.ninegrid.server.zone;

import dev.ninegrid.move.Drive;
import dev.ninegrid.server.store.Claim;
import dev.ninegrid.server.store.SavedPlayer;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Position;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * A player who is in no zone: one who is logging in, or between two maps. There is only ever one copy.
 *
 * @param position null for the map's spawn area
 * @param from the map before; empty at a login
 * @param claim null if nothing is saved for this player
 */
public record Traveller(
        String map,
        @Nullable Position position,
        int facing,
        int stamina,
        Optional<String> from,
        Baggage baggage,
        @Nullable Claim claim) {
    static final String STAMINA = "stamina";

    /** What the rules have given a player. Timers and cooldowns are in frames to go. */
    public record Baggage(
            Map<String, Object> values,
            Map<String, Integer> items,
            Map<String, Long> timers,
            Map<String, Long> cooldowns,
            boolean frozen,
            OptionalDouble speed) {}

    public static Traveller loggingIn(Edition edition, @Nullable Claim claim) {
        SavedPlayer saved = claim == null ? null : claim.saved();
        Map<String, String> data = saved == null ? Map.of() : saved.data();
        Optional<SavedPlayer> placed =
                Optional.ofNullable(saved).filter(last -> edition.terrains().containsKey(last.map()));
        Map<String, Object> values = edition.save().attributesIn(data);
        edition.rules().attributes().stream()
                .filter(attribute -> !attribute.isSaved())
                .forEach(attribute -> values.remove(attribute.name()));
        String stamina = data.getOrDefault(STAMINA, "");
        return new Traveller(
                placed.map(SavedPlayer::map).orElse(edition.start()),
                placed.map(SavedPlayer::position).orElse(null),
                placed.map(last -> Facing.normal(last.facing())).orElse(Facing.SOUTH),
                stamina.matches("[0-9]{1,9}")
                        ? Math.min(Drive.FULL_STAMINA, Integer.parseInt(stamina))
                        : Drive.FULL_STAMINA,
                Optional.empty(),
                new Baggage(values, edition.save().itemsIn(data), Map.of(), Map.of(), false, OptionalDouble.empty()),
                claim);
    }

    public Traveller divertedTo(String other, @Nullable Position place) {
        return new Traveller(other, place, facing, stamina, from, baggage, claim);
    }
}
