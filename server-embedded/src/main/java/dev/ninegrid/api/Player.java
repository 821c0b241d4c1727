package dev.ninegrid.api;

/** A player's unit in one zone. On another map the same player is another object, with the same name. */
public interface Player extends Unit {
    /** Fades out, and appears at another map's spawn area. */
    void moveTo(String map);

    /** Fades out, and appears at a point of another map. On the same map it is a teleport. */
    void moveTo(String map, Point point);

    /** Puts a line in this player's chat panel. */
    void tell(String text);

    /** Shows a card, which stays until it is closed. The text may have several lines; what follows a tab stands at the right. */
    void showCard(String title, String text);

    /** How many the player has of an item of {@code game.json}. Items are saved, and can be linked in chat. */
    int count(String item);

    void give(String item, int count);

    /** Takes that many and returns true, or takes none if the player has fewer. */
    boolean take(String item, int count);
}
