package dev.ninegrid.fx.chat;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.status.ChatStatus;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;

/** Says that the chat is unavailable while the game is not. */
final class ChatOutageLabel extends Label {
    private ChatOutageTracker tracker = new ChatOutageTracker();
    private boolean unavailable;

    ChatOutageLabel() {
        setId("chat-outage");
        setWrapText(true);
        setMaxWidth(Double.MAX_VALUE);
        setVisible(false);
        managedProperty().bind(visibleProperty());
    }

    /** Returns whether this ends an outage that the player has been told of. */
    boolean setStatus(ChatStatus status) {
        unavailable = status.state() == ChatStatus.State.UNAVAILABLE;
        setTooltip(new Tooltip(tr(status.problem())));
        boolean ended = isVisible() && !unavailable;
        if (ended) {
            restart();
        }
        return ended;
    }

    void update(long frame, long nowNanos) {
        setVisible(tracker.isDown(unavailable, frame, nowNanos));
    }

    /** Hides the label until the chat has been down for a while longer. */
    void restart() {
        tracker = new ChatOutageTracker();
        setVisible(false);
    }
}
