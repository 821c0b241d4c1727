package dev.ninegrid.api;

/**
 * A player's answer to a {@link Dialog}, as passed to its {@linkplain Rules#onChoice handler}.
 *
 * <p>The dialog is closed when the handler runs. If the handler throws a {@link Refusal}, it stays open, and the player
 * can answer again.
 */
public interface Choice {
    /** The player who has answered. */
    Player player();

    /** The id of the chosen option. It is always one that this player was offered. */
    String option();

    /**
     * What the player typed in the text field: one printable line, within the field's length. It is empty if they typed
     * nothing, or there is no field.
     */
    String text();

    /**
     * The unit that the dialog is about. It still exists.
     *
     * @throws IllegalStateException if the dialog is {@linkplain Dialog#about about} no unit
     */
    Unit unit();
}
