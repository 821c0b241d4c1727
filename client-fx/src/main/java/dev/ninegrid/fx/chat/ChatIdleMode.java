package dev.ninegrid.fx.chat;

import java.util.List;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.layout.Region;

/**
 * Shrinks the chat to its recent lines and a prompt while nobody uses it, and lets clicks through to the map. The
 * controls that it puts away are transparent, not invisible, so that Tab still reaches them and opens the chat.
 */
final class ChatIdleMode {
    private static final PseudoClass IDLE = PseudoClass.getPseudoClass("idle");

    private final Region panel;
    private final Region entry;
    private final Node tabBar;
    private final ChatLogView log;
    private final List<Node> controls;
    private boolean idle;

    ChatIdleMode(Region panel, Region entry, Node tabBar, ChatLogView log, List<Node> controls) {
        this.panel = panel;
        this.entry = entry;
        this.tabBar = tabBar;
        this.log = log;
        this.controls = controls;
    }

    /** The tabs stay while they count unread lines, which would otherwise go unnoticed. */
    void update(boolean inUse, boolean hasUnread) {
        putAway(tabBar, !inUse && !hasUnread);
        if (idle == inUse) {
            idle = !inUse;
            panel.pseudoClassStateChanged(IDLE, idle);
            panel.setPickOnBounds(inUse);
            entry.setPickOnBounds(inUse);
            tabBar.setPickOnBounds(inUse);
            controls.forEach(control -> putAway(control, idle));
            log.setIdle(idle);
        }
        log.fadeLines();
    }

    private static void putAway(Node control, boolean away) {
        control.setOpacity(away ? 0 : 1);
        control.setManaged(!away);
        control.setMouseTransparent(away);
    }
}
