package dev.ninegrid.server.link;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.text.UserMessage;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A gate's requests that concern all players, including those of other gates. Call it on the control thread. */
public interface WorldLink {
    int MAX_MEMBERS_LISTED = 200;

    /** What the lobby shows: the maps with their player counts, and the first players online. */
    Wire.Welcome.Builder describe();

    /** See {@link GateAdmissionLink#holderOf}. */
    CompletableFuture<Optional<Identity>> holderOf(String name);

    /** See {@link GateAdmissionLink#kick}. */
    CompletableFuture<List<String>> kick(KickFilter filter, Code code, UserMessage reason);

    /** Applies a mute that has changed in the database to the chat. The result is whether that player is online. */
    CompletableFuture<Boolean> muteChanged(String name);
}
