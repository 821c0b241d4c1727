package dev.ninegrid.api;

import java.util.Optional;

/** A player's unit in one zone. On another map the same player is another object, with the same name.
 *
 * <p>If the player has left this zone, as they may during {@link Zone#async} work, changes still reach them, once, as a
 * {@linkplain Zone#send message} would: {@code give}, {@code set}, {@code add}, timers, freezing, speed, teleports, moves to a map, lines
 * and cards. What is read is then their last state here, {@code take} takes nothing, and orders to walk, turn, speak or show an effect there are ignored.
 */
public interface Player extends Unit {
    /** Fades out, and appears at another map's spawn area. */
    void moveTo(String map);

    /** Fades out, and appears at a point of another map. On the same map it is a teleport. */
    void moveTo(String map, Point point);

    /**
     * Fades out, and appears at the spawn area of a private copy of a map. All who come with the same key share it, and nobody
     * else is ever placed there. It closes a minute after the last has left, and the key then gives a fresh one.
     *
     * @param key 1 to 100 characters, such as the player's {@linkplain #party party} or name
     */
    void moveToInstance(String map, String key);

    /** The same for all members of the player's party, and for nobody else. Empty if they are in none. */
    Optional<String> party();

    /** Puts a line of up to 4,000 characters in this player's chat panel. */
    void tell(String text);

    /** Shows a card, which stays until it is closed. The text may have several lines; what follows a tab stands at the right. */
    void showCard(String title, String text);

    /** For one who has left, as it was then. */
    @Override
    int count(String item);

    /** It reaches one who has left too. */
    @Override
    void give(String item, int count);

    /** From one who has left it takes nothing, and returns false. */
    @Override
    boolean take(String item, int count);
}
