package dev.ninegrid.fx.play;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.fx.widget.UiControls;
import dev.ninegrid.fx.workbench.Workbench;
import javafx.scene.layout.HBox;

/** The buttons over the map's top left corner. */
final class Toolbar extends HBox {
    /** Decides the first buttons. Beside an open dock there is room for only one. */
    enum ToolbarMode {
        PLAYING,
        DOCK_OPEN,
        /** The game's panels have given way to the workbench. */
        PANELS_AWAY,
        /** They would give way, but the player has brought them back. */
        PANELS_BACK
    }

    private final PlaySession.SessionHost host;
    private final Workbench workbench;
    private final Runnable toggleKeyHelp;
    private final Runnable backToMap;
    private final Runnable togglePanels;
    private ToolbarMode mode = ToolbarMode.PLAYING;

    Toolbar(
            PlaySession.SessionHost host,
            Workbench workbench,
            Runnable toggleKeyHelp,
            Runnable togglePanels,
            Runnable backToMap) {
        this.togglePanels = togglePanels;
        this.host = host;
        this.workbench = workbench;
        this.toggleKeyHelp = toggleKeyHelp;
        this.backToMap = backToMap;
        UiControls.floatOverMap(this, "toolbar");
        relabel();
    }

    void setMode(ToolbarMode next) {
        if (next != mode) {
            mode = next;
            relabel();
        }
    }

    void relabel() {
        boolean hadFocus = UiControls.containsFocusOwner(this);
        getChildren().clear();
        switch (mode) {
            case PLAYING, DOCK_OPEN -> {
                if (host.offersWorkbench()) {
                    add("open-workbench", tr("Workbench"), workbench::toggle);
                }
            }
            case PANELS_AWAY -> add("toggle-panels", tr("Show HUD"), togglePanels);
            case PANELS_BACK -> add("toggle-panels", tr("Hide HUD"), togglePanels);
        }
        boolean liveTools = host.offersWorkbench() && workbench.timeline().isEmpty();
        if (mode == ToolbarMode.PLAYING && liveTools) {
            add("start-tour", tr("Tour"), workbench.tour()::start);
        }
        if (host.isHosting()) {
            add("invite", tr("Invite"), () -> host.invite(backToMap));
        }
        if (liveTools) {
            add("second-window", tr("Second window"), host::openSecondWindow);
        }
        add("keys", tr("Keys"), toggleKeyHelp);
        add("open-settings", tr("Settings"), () -> host.openSettings(backToMap));
        add("leave", host.isHosting() ? tr("Stop hosting") : tr("Leave"), host::leave);
        if (hadFocus) {
            getChildren().get(0).requestFocus();
        }
    }

    private void add(String id, String text, Runnable action) {
        getChildren().add(UiControls.button(id, text, action));
    }
}
