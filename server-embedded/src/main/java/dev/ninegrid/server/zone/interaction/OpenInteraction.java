package dev.ninegrid.server.zone.interaction;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.zone.entity.Entity;
import org.jspecify.annotations.Nullable;

/** Something that one player has open. {@link OpenInteractions} does all that is common to its kinds. */
public interface OpenInteraction {
    /** The unit that the player must stay near, if any. */
    @Nullable
    Entity unit();

    /** Whether the player can neither close it nor walk away from it. */
    default boolean isRequired() {
        return false;
    }

    /** False closes it. It is asked in each frame, and before each request. */
    default boolean isValid() {
        return true;
    }

    /** Whether its view never changes, so that it needs to be described only once. */
    default boolean isConstant() {
        return false;
    }

    /** Sets the view's kind. Unless that is constant it is called in each frame, and the client is sent the view whenever it differs. */
    void describe(Wire.Interaction.Builder view);

    /**
     * Carries out a request whose serial number and range have been checked. It is called outside a transaction.
     *
     * @return false if the game's rules failed
     * @throws dev.ninegrid.server.game.rules.InvalidRequestException if the request is refused, as it must be if it is
     *     of another kind
     */
    boolean handle(Wire.InteractionRequest request);

    /** Called when it is closed or replaced. That may happen in a transaction, so log how to undo each change. */
    default void onClosed() {}

    /** Sets the kind of the state from which another node continues. */
    void encode(Nodes.ZoneState.Interaction.Builder state);
}
