package dev.ninegrid.api;

import java.util.Map;
import java.util.Optional;

/**
 * A player's unit in one zone. On another map, the same player is a different object with the same {@link #name}.
 *
 * <p>A handler may hold this object after the player has left the zone, for example across {@link Zone#async} work. It
 * then behaves as follows.
 *
 * <ul>
 *   <li>These changes still reach the player exactly once, as a {@linkplain Zone#send message} would: {@code give},
 *       {@code set}, {@code add}, timers, freezing, speed, teleports, moves to a map, {@code tell} and
 *       {@code showCard}.
 *   <li>Getters return the player's last state in this zone, and {@code take} takes nothing.
 *   <li>Orders to walk, turn, speak, show an effect, play a sound or ask are ignored.
 * </ul>
 */
public interface Player extends Unit {
    /**
     * Moves the player to a map's spawn area, after a short fade. On the same map it is a teleport.
     *
     * @throws IllegalArgumentException if the game has no such map
     */
    void moveTo(String map);

    /**
     * Moves the player to a point on a map, after a short fade. On the same map it is a teleport.
     *
     * @throws IllegalArgumentException if the game has no such map
     */
    void moveTo(String map, Point point);

    /**
     * Moves the player to the spawn area of a private instance of a map, after a short fade.
     *
     * <p>All players who come with the same key share the instance, and nobody else is ever placed there. It closes a
     * minute after the last player has left, and the key then leads to a fresh one.
     *
     * @param key 1 to 100 characters, such as the player's {@linkplain #party party} or name
     * @throws IllegalArgumentException if the game has no such map
     */
    void moveToInstance(String map, String key);

    /** An id that all members of the player's party share, and nobody else has. Empty if the player is in no party. */
    Optional<String> party();

    /**
     * False for a guest. Nothing of a guest is saved and anybody may use their name later, so do not record it as the
     * owner of something that lasts.
     */
    boolean hasAccount();

    /**
     * Shows a line of up to 4,000 characters in this player's chat panel. A player may get 1,000 lines and cards in one
     * frame.
     */
    void tell(String text);

    /**
     * Shows this player a card, which stays open until they close it.
     *
     * @param title 1 to 100 characters
     * @param text up to 4,000 characters. It may have several lines, and whatever follows a tab is aligned to the right
     */
    void showCard(String title, String text);

    /**
     * Plays one of the {@code "sounds"} in {@code game.json} for this player only, at its full volume. It counts as one of
     * the frame's {@linkplain #tell lines}. For a sound that everybody nearby hears, {@linkplain #show show} an effect
     * that has one.
     *
     * @throws IllegalArgumentException if the game has no such sound, or uses it only as a map's music
     */
    void playSound(String sound);

    /**
     * Shows this player a dialog, in place of whatever they have open. It survives a reload and a reconnect, and closes
     * when they leave the zone.
     *
     * @throws IllegalArgumentException if it has options but no {@linkplain Rules#onChoice handler}, or names a sprite
     *     that the game does not have
     */
    void ask(Dialog dialog);

    /** Closes this player's dialog without an answer, even a required one. */
    void closeDialog();

    /**
     * Opens one of the {@code "shops"} in {@code game.json}, in place of whatever the player has open. It closes when the
     * player walks away from the keeper.
     *
     * @throws IllegalArgumentException if there is no such shop, or its currency is neither an item nor a declared
     *     integer attribute
     */
    void openShop(Unit keeper, String shop);

    /**
     * Shows the player a unit's items, which they can take, in place of whatever they have open. They can also put
     * items in if the unit's kind is saved, except in a private instance.
     *
     * @throws IllegalArgumentException if the unit is a player
     */
    void openContainer(Unit container);

    /**
     * Opens the player's own storage at a unit, such as a bank's chest, in place of whatever they have open. It is the
     * same storage at every unit and on every map, and is saved with the player.
     */
    void openStorage(Unit at);

    /** An unmodifiable copy of the item counts in the player's own storage, in alphabetical order. */
    Map<String, Integer> storedItems();

    /** For a player who has left this zone, it returns the count at the time of leaving. */
    @Override
    int count(String item);

    /** The items also reach a player who has left this zone. */
    @Override
    void give(String item, int count);

    /** From a player who has left this zone, it takes nothing and returns false. */
    @Override
    boolean take(String item, int count);
}
