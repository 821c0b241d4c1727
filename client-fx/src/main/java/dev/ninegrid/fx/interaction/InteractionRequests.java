package dev.ninegrid.fx.interaction;

import dev.ninegrid.client.GameClient;
import java.util.concurrent.CompletableFuture;

/** How an {@link InteractionPanel} reaches the server. */
public interface InteractionRequests {
    GameClient client();

    /**
     * False while a request is under way, and just after something has opened, when a click or a key was meant for
     * what was there before.
     */
    boolean acceptsInput();

    /** Waits for a request's answer, and shows a refusal below the panel. */
    void send(CompletableFuture<Void> request);

    /** Closes what is open. */
    void dismiss();

    /** Whether the keys go to the map or the panel, and not to the chat or another control. */
    boolean hasKeyboard();
}
