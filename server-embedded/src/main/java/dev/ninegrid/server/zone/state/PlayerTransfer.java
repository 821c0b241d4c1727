package dev.ninegrid.server.zone.state;

import dev.ninegrid.move.MovementState;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.saving.PlayerLocation;
import dev.ninegrid.server.store.world.PlayerClaim;
import dev.ninegrid.server.store.world.SavedPlayer;
import dev.ninegrid.world.Facing;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * A player who is in no zone, because they are logging in or moving between two zones. Only one copy exists at a time.
 *
 * @param entrance where they left a public map, if they are going to a private instance
 * @param from the previous map; empty at a login
 * @param carried null at a login, when the claim holds all their state
 * @param claim null if nothing is saved for this player
 * @param party the party's id; empty for none
 */
public record PlayerTransfer(
        PlayerLocation to,
        @Nullable PlayerLocation entrance,
        int stamina,
        Optional<String> from,
        @Nullable CarriedState carried,
        @Nullable PlayerClaim claim,
        String party) {
    public static final String STAMINA = "stamina";

    /**
     * The state that a player takes to the next zone, whether or not it is saved. Timers and cooldowns are in frames
     * left.
     *
     * @param savedValues the attributes that the previous zone's rules save, since the next zone may run another game
     *     version
     */
    public record CarriedState(
            Map<String, Object> values,
            Map<String, Object> savedValues,
            Map<String, Integer> items,
            Map<String, Integer> storedItems,
            Map<String, Long> timers,
            Map<String, Long> cooldowns,
            boolean frozen,
            OptionalDouble speed,
            List<String> inbox,
            long lastMessage) {
        /** Whether any of it could have come from another player. */
        public boolean hasPossessions() {
            return !items.isEmpty() || !storedItems.isEmpty() || !savedValues.isEmpty();
        }
    }

    public static PlayerTransfer loggingIn(GameVersion gameVersion, @Nullable PlayerClaim claim) {
        SavedPlayer saved = claim == null ? null : claim.saved();
        if (claim == null || saved == null) {
            return new PlayerTransfer(
                    startOf(gameVersion), null, MovementState.FULL_STAMINA, Optional.empty(), null, claim, "");
        }
        SavedLocations.LoginLocation place = SavedLocations.atLogin(gameVersion, saved);
        String stamina = saved.data().getOrDefault(STAMINA, "");
        return new PlayerTransfer(
                place.to(),
                place.entrance(),
                stamina.matches("[0-9]{1,9}")
                        ? Math.min(MovementState.FULL_STAMINA, Integer.parseInt(stamina))
                        : MovementState.FULL_STAMINA,
                Optional.empty(),
                null,
                new PlayerClaim(
                        claim.fencingToken(),
                        new SavedPlayer(saved.map(), saved.position(), saved.facing(), place.data())),
                "");
    }

    static PlayerLocation startOf(GameVersion gameVersion) {
        return PlayerLocation.on(gameVersion.start(), null, Facing.SOUTH);
    }

    public PlayerTransfer divertedTo(PlayerLocation other) {
        return new PlayerTransfer(other, entrance, stamina, from, carried, claim, party);
    }

    /** For a player whose destination is unavailable. It leads back to their entrance, or else to the game's start. */
    public PlayerTransfer turnedBack(GameVersion gameVersion) {
        PlayerLocation back =
                entrance != null && gameVersion.map(entrance.map()).isPresent() ? entrance : startOf(gameVersion);
        return new PlayerTransfer(back, null, stamina, from, carried, claim, party);
    }

    public PlayerTransfer inParty(String id) {
        return new PlayerTransfer(to, entrance, stamina, from, carried, claim, id);
    }
}
