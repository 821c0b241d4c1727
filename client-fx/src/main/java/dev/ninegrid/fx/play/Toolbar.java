package dev.ninegrid.fx.play;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.fx.widget.UiControls;
import dev.ninegrid.fx.workbench.Workbench;
import javafx.scene.layout.HBox;

/** The buttons over the map's top left corner. */
final class Toolbar extends HBox {
    private final PlaySession.SessionHost host;
    private final Workbench workbench;
    private final Runnable toggleKeyHelp;
    private final Runnable backToMap;

    Toolbar(PlaySession.SessionHost host, Workbench workbench, Runnable toggleKeyHelp, Runnable backToMap) {
        this.host = host;
        this.workbench = workbench;
        this.toggleKeyHelp = toggleKeyHelp;
        this.backToMap = backToMap;
        UiControls.floatOverMap(this, "toolbar");
        relabel();
    }

    void relabel() {
        getChildren().clear();
        add("open-workbench", tr("Workbench"), workbench::toggle);
        if (host.isHosting()) {
            add("invite", tr("Invite"), () -> host.invite(backToMap));
        }
        if (workbench.timeline().isEmpty()) {
            add("second-window", tr("Second window"), host::openSecondWindow);
        }
        add("keys", tr("Keys"), toggleKeyHelp);
        add("open-settings", tr("Settings"), () -> host.openSettings(backToMap));
        add("leave", host.isHosting() ? tr("Stop hosting") : tr("Leave"), host::leave);
    }

    private void add(String id, String text, Runnable action) {
        getChildren().add(UiControls.button(id, text, action));
    }
}
