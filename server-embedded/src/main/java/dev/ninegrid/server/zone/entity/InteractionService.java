package dev.ninegrid.server.zone.entity;

import dev.ninegrid.api.Dialog;
import dev.ninegrid.api.Unit;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire;
import java.util.List;
import java.util.Optional;

/** What a zone's players have open, such as a dialog. The package {@code server.zone.interaction} implements it. */
public interface InteractionService {
    void ask(PlayerEntity player, Dialog dialog);

    /** Closes the player's dialog, and a required one that is waiting. */
    void closeDialog(PlayerEntity player);

    Optional<Dialog> dialogOf(PlayerEntity player);

    void openShop(PlayerEntity player, Unit keeper, String shop);

    void openContainer(PlayerEntity player, Unit container);

    void openStorage(PlayerEntity player, Unit at);

    /** Asks the player of that name to trade, or accepts their request. Throws if it is refused. */
    void requestTrade(PlayerEntity player, String other);

    void declineTrade(PlayerEntity player, String other);

    /** What the player's client is to show. It has no kind if nothing is open. */
    Wire.Interaction viewOf(PlayerEntity player);

    /** Checks and carries out a client's request. Returns false if the rules failed, and throws if it is refused. */
    boolean handle(PlayerEntity player, Wire.InteractionRequest request);

    /** Closes whatever may no longer be open. Call outside a handler, before the players are sent their messages. */
    void closeInvalid();

    List<Nodes.ZoneState.Interaction> encode(PlayerEntity player);

    /** Call once all the zone's entities are restored. */
    void restore(PlayerEntity player, List<Nodes.ZoneState.Interaction> encoded);
}
